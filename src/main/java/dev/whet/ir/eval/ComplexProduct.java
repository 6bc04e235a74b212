package dev.whet.ir.eval;

import dev.whet.ir.Constant;
import dev.whet.ir.Module.Rounding;
import java.math.BigInteger;

/// Multiplies complex floating-point constants exactly and rounds each part once, so nothing overflows on the way.
public record ComplexProduct(Constant real, Constant imaginary) {
    /// `(a + bi) * (c + di)`
    public static ComplexProduct of(Constant a, Constant b, Constant c, Constant d) {
        var left = new Parts(SoftFloat.decode(a), SoftFloat.decode(b));
        var right = new Parts(SoftFloat.decode(c), SoftFloat.decode(d));
        Parts product = left.times(right);
        // C17 G.5.1p4: an infinity times anything but zero is an infinity, even if a NaN stands beside it.
        if (product.x.isNan() && product.y.isNan() && (left.isInfinite() || right.isInfinite())) {
            Parts direction = left.direction().times(right.direction());
            Real infinity = Real.infinity(false);
            product = new Parts(multiply(direction.x, infinity), multiply(direction.y, infinity));
        }
        FloatFormat format = FloatFormat.of(a.type());
        return new ComplexProduct(
                format.encode(product.x, Rounding.NEAREST), format.encode(product.y, Rounding.NEAREST));
    }

    /// `x + yi`
    private record Parts(Real x, Real y) {
        boolean isInfinite() {
            return x.isInfinite() || y.isInfinite();
        }

        Parts times(Parts other) {
            return new Parts(
                    add(multiply(x, other.x), multiply(y, other.y).negate()),
                    add(multiply(x, other.y), multiply(y, other.x)));
        }

        /// A finite number that points the same way. A NaN counts as zero.
        Parts direction() {
            return new Parts(directionOf(x), directionOf(y));
        }

        private Real directionOf(Real part) {
            if (!isInfinite() && !part.isNan()) return part;
            return Real.finite(part.negative(), part.isInfinite() ? BigInteger.ONE : BigInteger.ZERO, 0);
        }
    }

    private static Real add(Real a, Real b) {
        return a.isNan() ? a : b.isNan() ? b : a.add(b);
    }

    private static Real multiply(Real a, Real b) {
        return a.isNan() ? a : b.isNan() ? b : a.multiply(b);
    }
}
