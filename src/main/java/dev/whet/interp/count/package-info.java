/// A fast interpreter for the IR of the teaching languages, which counts evaluations and needs no C library.
@NullMarked
package dev.whet.interp.count;

import org.jspecify.annotations.NullMarked;
