package dev.whet.target.x64.select;

import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.List;

/// Tells whether selection will leave zeros above a value in its register, which makes extending it free.
final class UpperBits {
    private static final int MAX_PHIS = 8;

    private UpperBits() {}

    static boolean areZero(Value value) {
        return value instanceof Register && areZero(value, new ArrayList<>());
    }

    /// @param assumed the phis met so far, which hold zeros if everything else that reaches them does
    private static boolean areZero(Value value, List<Instruction> assumed) {
        Instruction definition = value.definition();
        if (definition == null) return value instanceof Constant;
        return switch (definition.op()) {
            case PHI -> assumed.contains(definition) || allIncomingAreZero(definition, assumed);
            case LOAD, ZEXT -> true;
            // A copy that widens was an extension with zeros.
            case COPY -> definition.operand(0).type().bits() < value.type().bits();
            case TRUNC -> fitsIn(definition.operand(0), value.type());
            case BITCAST, OPAQUE, ASM_OUTPUT, CALL, EXTRA_RESULT, ATOMIC_ADD, ATOMIC_SWAP, ATOMIC_CAS -> false;
            default -> value.type() == Type.I32;
        };
    }

    /// Whether a whole register's worth of value has no bits beyond a narrower type.
    private static boolean fitsIn(Value wide, Type narrow) {
        Instruction definition = wide.definition();
        if (definition == null || wide.type().bits() < Integer.SIZE || definition.operandCount() != 2) return false;
        if (!(definition.operand(1) instanceof Constant constant)) return false;
        int bits = wide.type().bits();
        return switch (definition.op()) {
            case LSHR -> bits - (constant.low() & (bits - 1)) <= narrow.bits();
            case AND -> (constant.unsigned() & ~narrow.mask()) == 0;
            default -> false;
        };
    }

    private static boolean allIncomingAreZero(Instruction phi, List<Instruction> assumed) {
        if (assumed.size() == MAX_PHIS || phi.operandCount() > MAX_PHIS) return false;
        assumed.add(phi);
        for (int i = 0; i < phi.operandCount(); i++) {
            if (!areZero(phi.operand(i), assumed)) return false;
        }
        return true;
    }
}
