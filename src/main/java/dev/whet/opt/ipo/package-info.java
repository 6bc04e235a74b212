/// Passes that look across the functions and globals of a module, and the merging of modules. All the passes but
/// `RemoveDeadSymbols` need SSA form.
@NullMarked
package dev.whet.opt.ipo;

import org.jspecify.annotations.NullMarked;
