/// Passes over one function's whole control-flow graph. All but `BuildSsa`, `SimplifyControlFlow` and
/// `EliminateDeadCode` need SSA form.
///
/// They may use `ir`, `analysis`, `opt` and `opt.local`.
@NullMarked
package dev.whet.opt.global;

import org.jspecify.annotations.NullMarked;
