/// The one intermediate representation: typed virtual registers and three-address instructions, in basic blocks, in a
/// control-flow graph. SSA is a property that a [Function] has or lacks. After instruction selection the same
/// structures hold a target's opcodes.
@NullMarked
package dev.whet.ir;

import org.jspecify.annotations.NullMarked;
