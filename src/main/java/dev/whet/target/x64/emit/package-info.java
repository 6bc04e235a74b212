/// Walks a finished function and hands its instructions to an assembler.
///
/// It may use `isa`, `asm` and `frame`, and the block order of `codegen.layout`.
@NullMarked
package dev.whet.target.x64.emit;

import org.jspecify.annotations.NullMarked;
