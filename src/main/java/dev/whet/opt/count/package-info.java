/// Passes for programs whose cost is the number of evaluations, and which are written back in their own language.
///
/// They may use `ir`, `analysis`, `opt`, `opt.global` and `opt.lower`, but not the languages themselves.
@NullMarked
package dev.whet.opt.count;

import org.jspecify.annotations.NullMarked;
