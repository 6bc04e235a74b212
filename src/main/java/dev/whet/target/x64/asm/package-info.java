/// Turns single x86-64 instructions into bytes or into text. Nothing here knows about functions or blocks.
///
/// It may use `isa`, and writes the forms of `codegen.object`.
@NullMarked
package dev.whet.target.x64.asm;

import org.jspecify.annotations.NullMarked;
