/// Rewrites adjacent instructions once they have registers, by the rules in `peepholes.rules`.
@NullMarked
package dev.whet.target.x64.peephole;

import org.jspecify.annotations.NullMarked;
