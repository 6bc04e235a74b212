/// Optimizations that look at one instruction or one block at a time, and the [Simplifier] that the global ones share.
@NullMarked
package dev.whet.opt.local;

import org.jspecify.annotations.NullMarked;
