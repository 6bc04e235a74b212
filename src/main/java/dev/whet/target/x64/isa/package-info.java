/// The vocabulary of x86-64 machine code: registers, condition codes and the opcode tables.
///
/// It may use only `ir` and `codegen`.
@NullMarked
package dev.whet.target.x64.isa;

import org.jspecify.annotations.NullMarked;
