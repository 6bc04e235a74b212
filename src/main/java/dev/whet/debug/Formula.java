package dev.whet.debug;

import dev.whet.ir.Slot;

/// An address or a number that the debugger computes: a DWARF expression.
public sealed interface Formula extends Datum {
    /// The canonical frame address, which the unwind tables give at every instruction.
    record FrameAddress() implements Formula {}

    record SlotAddress(Subprogram owner, Slot slot) implements Formula {}

    /// The address of a variable with static storage, which the optimizer may yet delete.
    record SymbolAddress(String name) implements Formula {}

    /// The word at an address.
    record Contents(Formula address) implements Formula {}

    record Literal(long value) implements Formula {}

    record Quotient(Formula dividend, Formula divisor) implements Formula {}
}
