/// The stack frame: where its slots lie, and which paths through a function need one at all.
///
/// Of this target's packages, it may use only `isa`.
@NullMarked
package dev.whet.target.x64.frame;

import org.jspecify.annotations.NullMarked;
