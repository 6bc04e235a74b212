/// Classical bit-vector dataflow analysis: one solver, and the textbook problems that are stated for it.
///
/// It may use `ir` and `analysis`, and changes no code.
@NullMarked
package dev.whet.analysis.dataflow;

import org.jspecify.annotations.NullMarked;
