package dev.whet.ir.eval;

import dev.whet.ir.Constant;
import dev.whet.ir.Module.Rounding;
import java.math.BigInteger;

/// Divides complex floating-point constants exactly and rounds each part once, so nothing overflows on the way.
public final class ComplexDivision {
    private static final Real ZERO = Real.of(BigInteger.ZERO);

    private ComplexDivision() {}

    /// The real part of `(a + bi) / (c + di)`, for a divisor other than zero.
    public static Constant realPart(Constant a, Constant b, Constant c, Constant d) {
        return round(part(SoftFloat.decode(a), SoftFloat.decode(b), SoftFloat.decode(c), SoftFloat.decode(d)), a);
    }

    /// The imaginary part of the same.
    public static Constant imaginaryPart(Constant a, Constant b, Constant c, Constant d) {
        Real negated = SoftFloat.decode(a).negate();
        return round(part(SoftFloat.decode(b), negated, SoftFloat.decode(c), SoftFloat.decode(d)), a);
    }

    private static Constant round(Real value, Constant like) {
        return FloatFormat.of(like.type()).encode(value, Rounding.NEAREST);
    }

    /// `(ac + bd) / (cc + dd)`, with the infinities of C17 G.5.1p4.
    private static Real part(Real a, Real b, Real c, Real d) {
        if (isInfinite(a, b) && isFinite(c, d))
            return dot(direction(a), direction(b), c, d).divide(ZERO);
        if (isFinite(a, b) && isInfinite(c, d))
            return dot(a, b, direction(c), direction(d)).multiply(ZERO);
        return isFinite(a, b) && isFinite(c, d) ? dot(a, b, c, d).divide(dot(c, d, c, d)) : Real.DEFAULT_NAN;
    }

    private static Real dot(Real a, Real b, Real c, Real d) {
        return a.multiply(c).add(b.multiply(d));
    }

    /// One for an infinity and zero for anything else, with the same sign.
    private static Real direction(Real part) {
        return Real.finite(part.negative(), part.isInfinite() ? BigInteger.ONE : BigInteger.ZERO, 0);
    }

    private static boolean isInfinite(Real real, Real imaginary) {
        return real.isInfinite() || imaginary.isInfinite();
    }

    private static boolean isFinite(Real real, Real imaginary) {
        return real.kind() == Real.Kind.FINITE && imaginary.kind() == Real.Kind.FINITE;
    }
}
