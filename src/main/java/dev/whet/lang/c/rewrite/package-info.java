/// The C tree as patterns and rules see it, and the checks that keep a rewritten tree well typed.
///
/// It may use C's tree and types, `dev.whet.tree` and `rules`.
@NullMarked
package dev.whet.lang.c.rewrite;

import org.jspecify.annotations.NullMarked;
