package dev.whet.ir.eval;

import java.math.BigInteger;

/// A floating-point number of no particular format: `magnitude * 2^exponent` with a sign, an infinity or a NaN.
///
/// Sums and products are exact. Quotients and roots keep more bits than any format has and set the last if anything
/// was lost, so rounding them gives what rounding the true result would. Arithmetic expects no NaN operand.
record Real(Kind kind, boolean negative, BigInteger magnitude, int exponent) {
    enum Kind {
        FINITE,
        INFINITE,
        /// The magnitude is the payload, aligned to 63 bits.
        NAN,
        /// An `f80` encoding that stands for nothing. It acts as the default NaN.
        UNSUPPORTED
    }

    /// The bit of a payload that makes a NaN quiet.
    static final long QUIET = 1L << 62;

    /// What x86 gives for an invalid operation.
    static final Real DEFAULT_NAN = nan(true, QUIET);

    static final Real UNSUPPORTED = new Real(Kind.UNSUPPORTED, true, DEFAULT_NAN.magnitude, 0);

    private static final int INEXACT_PRECISION = 116;

    static Real finite(boolean negative, BigInteger magnitude, int exponent) {
        return new Real(Kind.FINITE, negative, magnitude, exponent);
    }

    static Real of(BigInteger integer) {
        return finite(integer.signum() < 0, integer.abs(), 0);
    }

    static Real infinity(boolean negative) {
        return new Real(Kind.INFINITE, negative, BigInteger.ONE, 0);
    }

    static Real nan(boolean negative, long payload) {
        return new Real(Kind.NAN, negative, BigInteger.valueOf(payload), 0);
    }

    boolean isNan() {
        return kind == Kind.NAN || kind == Kind.UNSUPPORTED;
    }

    boolean isInfinite() {
        return kind == Kind.INFINITE;
    }

    boolean isZero() {
        return magnitude.signum() == 0;
    }

    long payload() {
        return magnitude.longValue();
    }

    Real negate() {
        return new Real(kind, !negative, magnitude, exponent);
    }

    Real add(Real other) {
        if (isInfinite()) return other.isInfinite() && negative != other.negative ? DEFAULT_NAN : this;
        if (other.isInfinite()) return other;
        if (isZero() != other.isZero()) return isZero() ? other : this;
        int least = Math.min(exponent, other.exponent);
        BigInteger sum = inUnitsOf(least).add(other.inUnitsOf(least));
        return finite(sum.signum() == 0 ? negative && other.negative : sum.signum() < 0, sum.abs(), least);
    }

    Real multiply(Real other) {
        boolean sign = negative != other.negative;
        if (isInfinite() || other.isInfinite()) return isZero() || other.isZero() ? DEFAULT_NAN : infinity(sign);
        return finite(sign, magnitude.multiply(other.magnitude), exponent + other.exponent);
    }

    Real divide(Real other) {
        boolean sign = negative != other.negative;
        if (isInfinite()) return other.isInfinite() ? DEFAULT_NAN : infinity(sign);
        if (other.isInfinite()) return finite(sign, BigInteger.ZERO, 0);
        if (other.isZero()) return isZero() ? DEFAULT_NAN : infinity(sign);
        int scale = Math.max(0, INEXACT_PRECISION + other.magnitude.bitLength() - magnitude.bitLength());
        BigInteger[] quotient = magnitude.shiftLeft(scale).divideAndRemainder(other.magnitude);
        return finite(sign, withStickyBit(quotient), exponent - other.exponent - scale);
    }

    Real squareRoot() {
        if (isZero()) return this;
        if (negative) return DEFAULT_NAN;
        if (isInfinite()) return this;
        int scale = 2 * INEXACT_PRECISION + (exponent & 1);
        return finite(false, withStickyBit(magnitude.shiftLeft(scale).sqrtAndRemainder()), (exponent - scale) / 2);
    }

    /// The sign of `this - other`.
    int order(Real other) {
        if (isInfinite() && other.isInfinite() && negative == other.negative) return 0;
        Real difference = add(other.negate());
        if (difference.isZero()) return 0;
        return difference.negative ? -1 : 1;
    }

    /// A finite number as a multiple of `2^unit`, rounded toward zero.
    BigInteger inUnitsOf(int unit) {
        BigInteger count = magnitude.shiftLeft(exponent - unit);
        return negative ? count.negate() : count;
    }

    private static BigInteger withStickyBit(BigInteger[] resultAndRemainder) {
        return resultAndRemainder[1].signum() == 0 ? resultAndRemainder[0] : resultAndRemainder[0].setBit(0);
    }
}
