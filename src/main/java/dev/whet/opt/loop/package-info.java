/// Passes that reshape and thin out the natural loops of a function in SSA form.
///
/// They may use `ir`, `analysis`, `opt` and the local and global passes.
@NullMarked
package dev.whet.opt.loop;

import org.jspecify.annotations.NullMarked;
