package dev.whet.ir.eval;

import dev.whet.ir.Op;
import dev.whet.ir.Type;

/// `f32` and `f64` operations that round to nearest, on the JVM's own arithmetic. The JVM does not say which NaN it
/// gives, so those results are rebuilt by the rules of SSE.
public final class HardFloat {
    private static final long DEFAULT_NAN_32 = 0xFFC0_0000L;
    private static final long DEFAULT_NAN_64 = 0xFFF8_0000_0000_0000L;
    private static final long QUIET_32 = 1L << 22;
    private static final long QUIET_64 = 1L << 51;
    private static final int EXTRA_FRACTION_BITS = 29;
    private static final double TWO_TO_THE_63 = 0x1p63;

    private HardFloat() {}

    public static float toFloat(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    public static double toDouble(long bits) {
        return Double.longBitsToDouble(bits);
    }

    /// The bits of a result that was computed from the given operands.
    public static long result(float value, long left, long right) {
        if (!Float.isNaN(value)) return bitsOf(value);
        if (Float.isNaN(toFloat(left))) return left | QUIET_32;
        return Float.isNaN(toFloat(right)) ? right | QUIET_32 : DEFAULT_NAN_32;
    }

    /// The bits of a result that was computed from the given operands.
    public static long result(double value, long left, long right) {
        if (!Double.isNaN(value)) return Double.doubleToRawLongBits(value);
        if (Double.isNaN(toDouble(left))) return left | QUIET_64;
        return Double.isNaN(toDouble(right)) ? right | QUIET_64 : DEFAULT_NAN_64;
    }

    static long evaluate(Op op, Type resultType, Type type, long left, long right) {
        if (op.isComparison()) return compare(op, widen(type, left), widen(type, right)) ? 1 : 0;
        return switch (op) {
            case FNEG -> left ^ (1L << (type.bits() - 1));
            case FABS -> left & (type.mask() >>> 1);
            case FCONVERT -> resultType == type ? left : convert(type, left);
            case SITOF -> fromSigned(resultType, left, 1);
            case UITOF -> fromUnsigned(resultType, left & type.mask());
            case FTOSI -> truncate(resultType, widen(type, left));
            case FTOUI -> Scalars.normalize(resultType, truncateUnsigned(widen(type, left)));
            default -> arithmetic(op, type, left, op == Op.FSQRT ? left : right);
        };
    }

    /// A `double` has more than twice the precision of a `float`, so rounding twice does no harm (Figueroa, 1995).
    private static long arithmetic(Op op, Type type, long leftBits, long rightBits) {
        double left = widen(type, leftBits);
        double right = widen(type, rightBits);
        double value = switch (op) {
            case FADD -> left + right;
            case FSUB -> left - right;
            case FMUL -> left * right;
            case FDIV -> left / right;
            case FSQRT -> Math.sqrt(left);
            default -> throw new IllegalArgumentException(op.mnemonic() + " does not apply to " + type);
        };
        return type == Type.F32 ? result((float) value, leftBits, rightBits) : result(value, leftBits, rightBits);
    }

    static boolean compare(Op op, double left, double right) {
        return switch (op) {
            case FEQ -> left == right;
            case FNE -> left != right;
            case FLT -> left < right;
            case FLE -> left <= right;
            case FGT -> left > right;
            case FGE -> left >= right;
            case FUNORDERED -> Double.isNaN(left) || Double.isNaN(right);
            default -> throw new IllegalArgumentException(op.mnemonic() + " does not compare floating-point numbers");
        };
    }

    /// Converts to the other type. A NaN keeps its sign and the top of its payload.
    private static long convert(Type from, long bits) {
        double value = widen(from, bits);
        if (!Double.isNaN(value)) return from == Type.F32 ? Double.doubleToRawLongBits(value) : bitsOf((float) value);
        if (from == Type.F32) return (bits >>> 31 << 63) | (DEFAULT_NAN_64 << 1 >>> 1) | (bits << EXTRA_FRACTION_BITS);
        return (bits >>> 63 << 31) | ((DEFAULT_NAN_32 | (bits >>> EXTRA_FRACTION_BITS)) & Integer.MAX_VALUE);
    }

    private static long fromSigned(Type type, long value, int scale) {
        return type == Type.F32 ? bitsOf((float) value * scale) : Double.doubleToRawLongBits((double) value * scale);
    }

    /// Halving keeps the lost bit as a sticky one, so that the result is rounded as the whole number would be.
    private static long fromUnsigned(Type type, long value) {
        return value >= 0 ? fromSigned(type, value, 1) : fromSigned(type, (value >>> 1) | (value & 1), 2);
    }

    /// Out of range, x86 gives the least integer.
    private static long truncate(Type type, double value) {
        long least = -1L << (type.bits() - 1);
        return Math.abs(value) < -(double) least ? (long) value : least;
    }

    private static long truncateUnsigned(double value) {
        return value >= TWO_TO_THE_63
                ? truncate(Type.I64, value - TWO_TO_THE_63) ^ Long.MIN_VALUE
                : truncate(Type.I64, value);
    }

    private static double widen(Type type, long bits) {
        return type == Type.F32 ? toFloat(bits) : toDouble(bits);
    }

    private static long bitsOf(float value) {
        return Integer.toUnsignedLong(Float.floatToRawIntBits(value));
    }
}
