/// Lowering of the teaching languages' operations to plain IR and calls of the C library.
@NullMarked
package dev.whet.opt.lower;

import org.jspecify.annotations.NullMarked;
