package dev.whet.target.x64.select;

import dev.whet.ir.Constant;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// An operand on its way into a machine instruction: a value itself, or the memory that it is the base of.
///
/// @param scale of the index; 0 if there is none
record Input(Value value, boolean isMemory, @Nullable Value index, int scale, int displacement) {
    static Input of(Value value) {
        return new Input(value, false, null, 0, 0);
    }

    static Input immediate(long value) {
        return of(Constant.i64(value));
    }

    static Input memory(Value base, int displacement) {
        return new Input(base, true, null, 0, displacement);
    }
}
