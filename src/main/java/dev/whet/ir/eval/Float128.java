package dev.whet.ir.eval;

import dev.whet.ir.Constant;
import dev.whet.ir.Module.Rounding;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import org.jspecify.annotations.Nullable;

/// Constants in IEEE binary128. IR has no such type: the bits travel in a vector, as the x86-64 ABI has it, and the
/// run-time library computes with them. So only front ends give them this meaning.
public final class Float128 {
    public static final Type CARRIER = Type.I64X2;

    private Float128() {}

    /// Whether a front end's scalar constant of this type is a floating-point number.
    public static boolean isFloating(Type type) {
        return type.isFloat() || type == CARRIER;
    }

    /// As [Evaluator#evaluate], on scalars that may be binary128 numbers.
    public static @Nullable Constant evaluate(Op op, Type result, Constant... operands) {
        if (result != CARRIER && operands[0].type() != CARRIER)
            return Evaluator.evaluate(op, result, 0, Rounding.NEAREST, operands);
        return SoftFloat.evaluate(op, result, Rounding.NEAREST, operands[0], operands[operands.length - 1]);
    }
}
