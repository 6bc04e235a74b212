package dev.whet.target.x64.isa;

import dev.whet.codegen.MachineOpcode;

/// An opcode of x86-64 machine code: one real instruction or a sequence of them.
public sealed interface X64Opcode extends MachineOpcode permits X64, Pseudo, InlineCode {
    /// Whether the operation may change the condition codes.
    boolean writesFlags();
}
