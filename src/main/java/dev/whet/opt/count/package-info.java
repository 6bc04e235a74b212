/// Passes for programs whose cost is the number of evaluations, and which are written back in their own language.
@NullMarked
package dev.whet.opt.count;

import org.jspecify.annotations.NullMarked;
