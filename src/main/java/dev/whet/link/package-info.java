/// From [dev.whet.codegen.object.ObjectCode] to a program: ELF object files, and the calls to the system's linker and
/// assembler.
///
/// It may use `codegen.object`, `ir` and `source`, and knows no instruction.
@NullMarked
package dev.whet.link;

import org.jspecify.annotations.NullMarked;
