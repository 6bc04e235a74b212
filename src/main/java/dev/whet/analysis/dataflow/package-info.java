/// Classical bit-vector dataflow analysis: one solver, and the textbook problems that are stated for it.
@NullMarked
package dev.whet.analysis.dataflow;

import org.jspecify.annotations.NullMarked;
