/// A fast interpreter for the IR of the teaching languages, which counts evaluations and needs no C library.
///
/// It may use `ir` and `analysis`.
@NullMarked
package dev.whet.interp.count;

import org.jspecify.annotations.NullMarked;
