/// Rewrites, from IR to IR, of what no processor does directly: sparse switches and 128-bit integers.
///
/// It may use `ir`, `analysis`, `opt` and `source`, and knows no machine opcode.
@NullMarked
package dev.whet.codegen.lower;

import org.jspecify.annotations.NullMarked;
