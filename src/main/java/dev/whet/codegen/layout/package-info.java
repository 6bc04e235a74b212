/// The order of the blocks in memory.
///
/// It may use `ir`, `analysis`, `opt` and `codegen`, and knows no target.
@NullMarked
package dev.whet.codegen.layout;

import org.jspecify.annotations.NullMarked;
