package dev.whet.ir.eval;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;

/// Converts floating constants to integers as gcc does where a program writes the conversion out. A number that is out
/// of range, which C leaves undefined, gives the nearest integer, and a NaN gives zero.
public final class Saturation {
    private Saturation() {}

    public static Constant toInteger(Constant number, Type type, boolean signed) {
        if (holds(Op.FNE, number, number)) return Constant.zero(type);
        Constant ones = Constant.of(Type.I128, -1);
        Constant greatest =
                apply(Op.LSHR, Type.I128, ones, Constant.of(Type.I128, 128 - type.bits() + (signed ? 1 : 0)));
        Constant least = signed ? apply(Op.NOT, Type.I128, greatest) : Constant.zero(Type.I128);
        Constant result;
        if (holds(Op.FGE, number, apply(Op.UITOF, number.type(), greatest))) result = greatest;
        else if (holds(Op.FLE, number, apply(Op.SITOF, number.type(), least))) result = least;
        else result = apply(signed ? Op.FTOSI : Op.FTOUI, Type.I128, number);
        return Constant.ofBits(type, result.low(), result.high());
    }

    private static boolean holds(Op comparison, Constant left, Constant right) {
        return !apply(comparison, Type.I32, left, right).isZero();
    }

    private static Constant apply(Op op, Type result, Constant... operands) {
        return requireNonNull(Float128.evaluate(op, result, operands));
    }
}
