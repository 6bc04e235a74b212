package dev.whet.ir.eval;

import dev.whet.ir.Constant;
import dev.whet.ir.Module.Rounding;
import dev.whet.ir.Type;
import java.math.BigInteger;

/// The encodings of the floating-point types, and rounding to them. Significands here include the integer bit, which
/// only `f80` stores.
enum FloatFormat {
    SINGLE(Type.F32, 24, 8),
    DOUBLE(Type.F64, 53, 11),
    EXTENDED(Type.F80, 64, 15);

    private final Type type;
    private final int precision;
    private final int exponentBits;

    FloatFormat(Type type, int precision, int exponentBits) {
        this.type = type;
        this.precision = precision;
        this.exponentBits = exponentBits;
    }

    static FloatFormat of(Type type) {
        return switch (type) {
            case F32 -> SINGLE;
            case F64 -> DOUBLE;
            case F80 -> EXTENDED;
            default -> throw new IllegalArgumentException(type + " is not a floating-point type");
        };
    }

    Real decode(Constant constant) {
        long top = this == EXTENDED ? constant.high() : constant.low() >>> (precision - 1);
        boolean negative = top >>> exponentBits != 0;
        int biased = (int) top & specialExponent();
        long fraction = constant.low() & (integerBit() - 1);
        boolean hasIntegerBit = this == EXTENDED ? constant.low() < 0 : biased != 0;
        // The x87 treats a non-zero exponent without the integer bit as an invalid operand.
        if (biased != 0 && !hasIntegerBit) return Real.UNSUPPORTED;
        if (biased == specialExponent()) {
            return fraction == 0 ? Real.infinity(negative) : Real.nan(negative, fraction << (Long.SIZE - precision));
        }
        long significand = hasIntegerBit ? fraction | integerBit() : fraction;
        return Real.finite(
                negative, WideIntegers.unsigned(Constant.i64(significand)), Math.max(biased, 1) - 1 + leastExponent());
    }

    /// Rounds to this format. A NaN comes out quiet.
    Constant encode(Real value, Rounding rounding) {
        if (value.isNan()) {
            long fraction = (value.payload() | Real.QUIET) >>> (Long.SIZE - precision);
            return pack(value.negative(), specialExponent(), integerBit() | fraction);
        }
        if (value.isInfinite()) return pack(value.negative(), specialExponent(), integerBit());
        if (value.isZero()) return pack(value.negative(), 0, 0);
        int exponent = Math.max(value.exponent() + value.magnitude().bitLength() - precision, leastExponent());
        BigInteger significand = shiftRounding(value.magnitude(), exponent - value.exponent(), rounding);
        if (significand.bitLength() > precision) {
            significand = significand.shiftRight(1);
            exponent++;
        }
        int biased = significand.bitLength() < precision ? 0 : exponent - leastExponent() + 1;
        if (biased < specialExponent()) return pack(value.negative(), biased, significand.longValue());
        return rounding == Rounding.NEAREST
                ? pack(value.negative(), specialExponent(), integerBit())
                : pack(value.negative(), specialExponent() - 1, -1L);
    }

    private static BigInteger shiftRounding(BigInteger magnitude, int dropped, Rounding rounding) {
        BigInteger kept = magnitude.shiftRight(dropped);
        if (dropped <= 0 || rounding == Rounding.TOWARD_ZERO || !magnitude.testBit(dropped - 1)) return kept;
        boolean tie = magnitude.getLowestSetBit() == dropped - 1;
        return tie && !kept.testBit(0) ? kept : kept.add(BigInteger.ONE);
    }

    private Constant pack(boolean negative, int biased, long significand) {
        long top = (negative ? 1L << exponentBits : 0) | biased;
        return this == EXTENDED
                ? Constant.ofBits(type, significand, top)
                : Constant.ofBits(type, (top << (precision - 1)) | (significand & (integerBit() - 1)), 0);
    }

    private long integerBit() {
        return 1L << (precision - 1);
    }

    /// The biased exponent of infinities and NaNs.
    private int specialExponent() {
        return (1 << exponentBits) - 1;
    }

    /// The power of two that is the smallest subnormal number.
    private int leastExponent() {
        return 3 - (1 << (exponentBits - 1)) - precision;
    }
}
