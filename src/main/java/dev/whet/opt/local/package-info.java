/// Optimizations that look at one instruction or one block at a time, and the [Simplifier] that the global ones share.
///
/// They may use `ir`, `analysis`, `opt` and `rules`, but no other package of passes.
@NullMarked
package dev.whet.opt.local;

import org.jspecify.annotations.NullMarked;
