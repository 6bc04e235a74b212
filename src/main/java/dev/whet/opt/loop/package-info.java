/// Passes that reshape and thin out the natural loops of a function in SSA form.
@NullMarked
package dev.whet.opt.loop;

import org.jspecify.annotations.NullMarked;
