/// Three-address code as lecture notes write it, whole programs and fragments: text to IR and back.
///
/// It may use `lang`, `ir`, `analysis` and `source`.
@NullMarked
package dev.whet.lang.tac;

import org.jspecify.annotations.NullMarked;
