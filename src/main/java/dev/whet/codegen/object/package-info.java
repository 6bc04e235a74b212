/// Machine code and data on their way to an object file, in a form tied to no file format and no processor.
///
/// A target encodes each function on its own, into a [FunctionCode], so that functions can be compiled in parallel.
/// [ObjectLayout] then places those, and the module's variables, in the [Section]s of one [ObjectCode].
/// [FunctionAssembly] and [AssemblyLayout] do the same in text. A target therefore encodes and prints only functions:
/// their sections, their symbols and all variables are handled here.
///
/// It may use `ir`, `debug` and `source`.
@NullMarked
package dev.whet.codegen.object;

import org.jspecify.annotations.NullMarked;
