/// The one meaning of every pure opcode, shared by constant folding and the interpreter. [Evaluator] works on
/// constants of any type; [Scalars] does the same on plain `long`s.
///
/// It may use only `ir`.
@NullMarked
package dev.whet.ir.eval;

import org.jspecify.annotations.NullMarked;
