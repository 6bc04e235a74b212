/// Rewrites IR into IR that the selector can match: stack arguments become memory accesses, and operations that x86-64
/// lacks become ones that it has.
///
/// Of this target's packages, it may use `cpu`, `isa` and `frame`.
@NullMarked
package dev.whet.target.x64.lower;

import org.jspecify.annotations.NullMarked;
