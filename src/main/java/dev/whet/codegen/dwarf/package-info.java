/// Encodes debugging information as the sections of DWARF 4. Addresses are left to labels, so the same bytes serve an
/// object file and the assembler.
///
/// It may use `debug`, `ir` and `codegen.object`.
@NullMarked
package dev.whet.codegen.dwarf;

import org.jspecify.annotations.NullMarked;
