/// Instruction selection: from SSA to machine opcodes over virtual registers.
///
/// Of this target's packages, it may use `cpu`, `isa` and `frame`.
@NullMarked
package dev.whet.target.x64.select;

import org.jspecify.annotations.NullMarked;
