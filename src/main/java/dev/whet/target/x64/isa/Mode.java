package dev.whet.target.x64.isa;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Detail;
import dev.whet.ir.Instruction;
import dev.whet.ir.Type;
import org.jspecify.annotations.Nullable;

/// How a machine instruction works on its operands.
///
/// One operand may stand for the memory at `base + index * scale + displacement`. The operand itself is the base: a
/// register, a slot, a symbol's address, or a zero constant for none. The index is an extra, last operand, and the
/// displacement is the instruction's immediate.
///
/// @param type the width of the operation, which may differ from its operands': a narrow value is computed in 32 bits
/// @param memory which operand is in memory, or [#NO_MEMORY]
/// @param scale 1, 2, 4 or 8; or 0 if there is no index
/// @param condition what a conditional instruction tests
public record Mode(
        Type type, int memory, int scale, @Nullable Condition condition) implements Detail {
    public static final int NO_MEMORY = -1;

    public static Mode of(Instruction instruction) {
        return (Mode) requireNonNull(instruction.detail());
    }

    /// The mode of an unconditional instruction that leaves memory alone.
    public static Mode plain(Type type) {
        return new Mode(type, NO_MEMORY, 0, null);
    }

    /// The number of operands, not counting an index.
    public static int operandCount(Instruction instruction) {
        return instruction.operandCount() - (of(instruction).scale == 0 ? 0 : 1);
    }

    public boolean hasMemory() {
        return memory != NO_MEMORY;
    }

    public Condition requiredCondition() {
        return requireNonNull(condition);
    }

    @Override
    public String toString() {
        var text = new StringBuilder().append(type);
        if (condition != null) text.append(" if ").append(condition);
        if (hasMemory()) text.append(" memory ").append(memory);
        if (scale != 0) text.append(" scale ").append(scale);
        return text.toString();
    }
}
