/// Passes that look across the functions and globals of a module, and the merging of modules. All the passes but
/// `RemoveDeadSymbols` need SSA form.
///
/// They may use `ir`, `analysis`, `debug`, `opt` and the global passes.
@NullMarked
package dev.whet.opt.ipo;

import org.jspecify.annotations.NullMarked;
