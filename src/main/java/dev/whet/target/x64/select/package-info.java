/// Instruction selection: from SSA to machine opcodes over virtual registers.
@NullMarked
package dev.whet.target.x64.select;

import org.jspecify.annotations.NullMarked;
