/// Rewrites adjacent instructions once they have registers, by the rules in `peepholes.rules`.
///
/// It may use `rules`, and of this target's packages only `isa`.
@NullMarked
package dev.whet.target.x64.peephole;

import org.jspecify.annotations.NullMarked;
