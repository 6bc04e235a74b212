/// The IR interpreter: the reference meaning of every opcode, in or out of SSA. Start at [Interpreter].
///
/// A [Decoder] turns each function, on its first call, into a graph of [Step]s over an array of words, and one
/// [Executor] for each thread runs them. Pointers are real addresses, so the program shares its [Memory] with the real
/// C library: [NativeCalls] go out to it, [Callbacks] come back, and [Builtins] stand in for the functions that would
/// harm the JVM.
///
/// It may use `ir`, `analysis` and `source`, and knows no language, pass or target.
@NullMarked
package dev.whet.interp;

import org.jspecify.annotations.NullMarked;
