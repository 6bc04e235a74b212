package dev.whet.ir.eval;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/// Integer operations that read or make an `i128`, and integer constants as [BigInteger]s.
public final class WideIntegers {
    private static final int BITS = 128;

    private WideIntegers() {}

    public static BigInteger signed(Constant integer) {
        BigInteger low = BigInteger.valueOf(integer.low());
        return BigInteger.valueOf(integer.high()).shiftLeft(Long.SIZE).or(lowBits(low, Long.SIZE));
    }

    public static BigInteger unsigned(Constant integer) {
        return lowBits(signed(integer), integer.type().bits());
    }

    /// The number, wrapped to the type's width.
    public static Constant wrap(Type type, BigInteger value) {
        return Constant.ofBits(
                type, value.longValue(), value.shiftRight(Long.SIZE).longValue());
    }

    static BigInteger lowBits(BigInteger value, int count) {
        return value.and(BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE));
    }

    static @Nullable Constant evaluate(Op op, Type resultType, Constant left, Constant right) {
        if (op.isComparison()) return Constant.of(resultType, compare(op, left, right) ? 1 : 0);
        if (op.mayTrap() && divisionTraps(op, left, right)) return null;
        return wrap(resultType, arithmetic(op, left, right));
    }

    private static boolean compare(Op op, Constant left, Constant right) {
        return left.high() != right.high()
                ? Scalars.compare(op, left.high(), right.high())
                : Scalars.compare(op, Long.compareUnsigned(left.low(), right.low()) + 1L, 1);
    }

    private static boolean divisionTraps(Op op, Constant dividend, Constant divisor) {
        boolean least = dividend.low() == 0 && dividend.high() == Long.MIN_VALUE;
        return divisor.isZero() || (least && divisor.is(-1) && (op == Op.SDIV || op == Op.SREM));
    }

    private static BigInteger arithmetic(Op op, Constant left, Constant right) {
        BigInteger a = signed(left);
        BigInteger b = signed(right);
        int count = (int) right.low() & (BITS - 1);
        return switch (op) {
            case SEXT, TRUNC -> a;
            case ZEXT -> unsigned(left);
            case ADD -> a.add(b);
            case SUB -> a.subtract(b);
            case MUL -> a.multiply(b);
            case SDIV -> a.divide(b);
            case SREM -> a.remainder(b);
            case UDIV -> unsigned(left).divide(unsigned(right));
            case UREM -> unsigned(left).remainder(unsigned(right));
            case SMULH -> a.multiply(b).shiftRight(BITS);
            case UMULH -> unsigned(left).multiply(unsigned(right)).shiftRight(BITS);
            case AND -> a.and(b);
            case OR -> a.or(b);
            case XOR -> a.xor(b);
            case SHL -> a.shiftLeft(count);
            case LSHR -> unsigned(left).shiftRight(count);
            case ASHR -> a.shiftRight(count);
            case ROTL -> a.shiftLeft(count).or(unsigned(left).shiftRight(BITS - count));
            case ROTR -> a.shiftLeft(BITS - count).or(unsigned(left).shiftRight(count));
            case NEG -> a.negate();
            case NOT -> a.not();
            case CLZ -> BigInteger.valueOf((long) BITS - unsigned(left).bitLength());
            case CTZ -> BigInteger.valueOf(left.isZero() ? BITS : a.getLowestSetBit());
            case POPCOUNT -> BigInteger.valueOf(unsigned(left).bitCount());
            case BSWAP ->
                signed(Constant.ofBits(Type.I128, Long.reverseBytes(left.high()), Long.reverseBytes(left.low())));
            default -> throw new IllegalArgumentException(op.mnemonic() + " does not apply to " + left.type());
        };
    }
}
