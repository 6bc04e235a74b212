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
    EXTENDED(Type.F80, 64, 15),
    QUADRUPLE(Float128.CARRIER, 113, 15);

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
            case I64X2 -> QUADRUPLE;
            default -> throw new IllegalArgumentException(type + " is not a floating-point type");
        };
    }

    Real decode(Constant constant) {
        BigInteger bits = WideIntegers.unsigned(constant);
        int top = bits.shiftRight(storedBits()).intValue();
        boolean negative = top >>> exponentBits != 0;
        int biased = top & specialExponent();
        BigInteger fraction = WideIntegers.lowBits(bits, precision - 1);
        boolean hasIntegerBit = this == EXTENDED ? bits.testBit(precision - 1) : biased != 0;
        // The x87 treats a non-zero exponent without the integer bit as an invalid operand.
        if (biased != 0 && !hasIntegerBit) return Real.UNSUPPORTED;
        if (biased == specialExponent()) {
            return fraction.signum() == 0
                    ? Real.infinity(negative)
                    : Real.nan(
                            negative, fraction.shiftLeft(Long.SIZE - precision).longValue());
        }
        BigInteger significand = hasIntegerBit ? fraction.or(integerBit()) : fraction;
        return Real.finite(negative, significand, Math.max(biased, 1) - 1 + leastExponent());
    }

    /// Rounds to this format. A NaN comes out quiet.
    Constant encode(Real value, Rounding rounding) {
        if (value.isNan()) {
            BigInteger fraction =
                    BigInteger.valueOf(value.payload() | Real.QUIET).shiftRight(Long.SIZE - precision);
            return pack(value.negative(), specialExponent(), integerBit().or(fraction));
        }
        if (value.isInfinite()) return pack(value.negative(), specialExponent(), integerBit());
        if (value.isZero()) return pack(value.negative(), 0, BigInteger.ZERO);
        int exponent = Math.max(value.exponent() + value.magnitude().bitLength() - precision, leastExponent());
        BigInteger significand = shiftRounding(value.magnitude(), exponent - value.exponent(), rounding);
        if (significand.bitLength() > precision) {
            significand = significand.shiftRight(1);
            exponent++;
        }
        int biased = significand.bitLength() < precision ? 0 : exponent - leastExponent() + 1;
        if (biased < specialExponent()) return pack(value.negative(), biased, significand);
        return rounding == Rounding.NEAREST
                ? pack(value.negative(), specialExponent(), integerBit())
                : pack(value.negative(), specialExponent() - 1, BigInteger.ONE.negate());
    }

    private static BigInteger shiftRounding(BigInteger magnitude, int dropped, Rounding rounding) {
        BigInteger kept = magnitude.shiftRight(dropped);
        if (dropped <= 0 || rounding == Rounding.TOWARD_ZERO || !magnitude.testBit(dropped - 1)) return kept;
        boolean tie = magnitude.getLowestSetBit() == dropped - 1;
        return tie && !kept.testBit(0) ? kept : kept.add(BigInteger.ONE);
    }

    private Constant pack(boolean negative, int biased, BigInteger significand) {
        BigInteger top = BigInteger.valueOf((negative ? 1L << exponentBits : 0) | biased);
        return WideIntegers.wrap(type, top.shiftLeft(storedBits()).or(WideIntegers.lowBits(significand, storedBits())));
    }

    /// How many bits of the significand are stored.
    private int storedBits() {
        return this == EXTENDED ? precision : precision - 1;
    }

    private BigInteger integerBit() {
        return BigInteger.ONE.shiftLeft(precision - 1);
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
