/// Proves rewrite rules: each becomes SMT-LIB queries, one for each way to give it types, which a solver must find
/// unsatisfiable. The method is that of Alive (Lopes, Menendez, Nagarakatte and Regehr, 2015).
///
/// It may use `rules`, `ir` and the two built-in rule sets. No compilation depends on it.
@NullMarked
package dev.whet.prove;

import org.jspecify.annotations.NullMarked;
