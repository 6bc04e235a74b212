/// Lowering of the teaching languages' operations to plain IR and calls of the C library.
///
/// It may use `ir` and `source`.
@NullMarked
package dev.whet.opt.lower;

import org.jspecify.annotations.NullMarked;
