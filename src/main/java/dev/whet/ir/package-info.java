/// The one intermediate representation: typed virtual registers and three-address instructions, in basic blocks, in a
/// control-flow graph. SSA is a property that a [Function] has or lacks. After instruction selection the same
/// structures hold a target's opcodes.
///
/// It may use `source`, and knows no analysis, pass or language.
@NullMarked
package dev.whet.ir;

import org.jspecify.annotations.NullMarked;
