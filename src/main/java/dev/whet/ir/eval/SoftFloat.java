package dev.whet.ir.eval;

import dev.whet.ir.Constant;
import dev.whet.ir.Module.Rounding;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import java.math.BigInteger;

/// Floating point in software, for what the JVM lacks: `f80`, conversions with `i128`, and rounding toward zero. Each
/// operation computes its result as a [Real] and rounds it once.
final class SoftFloat {
    private SoftFloat() {}

    static Constant evaluate(Op op, Type type, Rounding rounding, Constant left, Constant right) {
        if (op.isComparison()) return Constant.of(type, compare(op, decode(left), decode(right)) ? 1 : 0);
        return switch (op) {
            case FNEG -> withSign(left, !isNegative(left));
            case FABS -> withSign(left, false);
            case FTOSI, FTOUI -> truncate(type, decode(left), op == Op.FTOSI);
            case FCONVERT -> left.type() == type ? left : FloatFormat.of(type).encode(decode(left), rounding);
            default -> FloatFormat.of(type).encode(unrounded(op, left, right), rounding);
        };
    }

    static Real decode(Constant constant) {
        return FloatFormat.of(constant.type()).decode(constant);
    }

    private static Real unrounded(Op op, Constant left, Constant right) {
        if (op == Op.SITOF) return Real.of(WideIntegers.signed(left));
        if (op == Op.UITOF) return Real.of(WideIntegers.unsigned(left));
        Real a = decode(left);
        Real b = op == Op.FSQRT ? a : decode(right);
        if (a.isNan() && b.isNan() && left.type() == Type.F80) return x87Choice(a, b);
        if (a.isNan()) return a;
        if (b.isNan()) return b;
        return switch (op) {
            case FADD -> a.add(b);
            case FSUB -> a.add(b.negate());
            case FMUL -> a.multiply(b);
            case FDIV -> a.divide(b);
            case FSQRT -> a.squareRoot();
            default -> throw new IllegalArgumentException(op.mnemonic() + " does not apply to " + left.type());
        };
    }

    /// Of two NaNs, SSE gives the first, but the x87 gives the one with the greater payload.
    private static Real x87Choice(Real a, Real b) {
        if (a.kind() == Real.Kind.UNSUPPORTED || b.kind() == Real.Kind.UNSUPPORTED) return Real.DEFAULT_NAN;
        if (a.payload() == b.payload()) return a.negative() ? b : a;
        return a.payload() > b.payload() ? a : b;
    }

    private static boolean compare(Op op, Real left, Real right) {
        return HardFloat.compare(op, left.isNan() || right.isNan() ? Double.NaN : left.order(right), 0);
    }

    /// Out of range, x86 gives the least integer.
    private static Constant truncate(Type type, Real value, boolean signed) {
        BigInteger least = BigInteger.ONE.shiftLeft(type.bits() - 1);
        if (value.isNan() || value.isInfinite()) return WideIntegers.wrap(type, least);
        BigInteger integer = value.inUnitsOf(0);
        return WideIntegers.wrap(type, integer.bitLength() <= type.bits() - (signed ? 1 : 0) ? integer : least);
    }

    static boolean isNegative(Constant constant) {
        return WideIntegers.signed(constant).testBit(constant.type().bits() - 1);
    }

    static Constant withSign(Constant constant, boolean negative) {
        BigInteger bits = WideIntegers.signed(constant);
        int sign = constant.type().bits() - 1;
        return WideIntegers.wrap(constant.type(), negative ? bits.setBit(sign) : bits.clearBit(sign));
    }
}
