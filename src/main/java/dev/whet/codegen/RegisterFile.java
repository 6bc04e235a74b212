package dev.whet.codegen;

import dev.whet.ir.Function;
import dev.whet.ir.Type;

/// A target's physical registers. They are numbered from 0 to at most 63, so a set of them is the bits of a `long`.
public interface RegisterFile {
    /// The class of registers that can hold a type, best first. Two classes are the same or disjoint.
    ///
    /// If there are none, as for `f80` on x86-64, every operand and result of that type is given a spill slot.
    int[] classOf(Type type);

    /// The registers that this function must leave alone, such as a frame pointer.
    long reserved(Function function);

    /// The registers that a function has to save before it may use them.
    long calleeSaved();

    String name(int register);
}
