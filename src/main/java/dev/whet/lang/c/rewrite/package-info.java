/// The C tree as patterns and rules see it, and the checks that keep a rewritten tree well typed.
@NullMarked
package dev.whet.lang.c.rewrite;

import org.jspecify.annotations.NullMarked;
