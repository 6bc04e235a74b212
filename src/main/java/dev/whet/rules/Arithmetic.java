package dev.whet.rules;

/// The [Primitive]s that are not Java operators. Each is defined for all arguments, so a guard never fails.
public final class Arithmetic {
    private Arithmetic() {}

    /// Computes a common primitive, for rules that are interpreted. Arguments that it lacks are ignored.
    public static long apply(String primitive, long a, long b, long c) {
        return switch (primitive) {
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "&" -> a & b;
            case "|" -> a | b;
            case "^" -> a ^ b;
            case "~" -> ~a;
            case "/" -> quotient(a, b);
            case "%" -> remainder(a, b);
            case "<<" -> a << b;
            case ">>" -> a >> b;
            case ">>>" -> a >>> b;
            case "min" -> Math.min(a, b);
            case "max" -> Math.max(a, b);
            case "mask" -> mask(a);
            case "wrap" -> wrap(a, b);
            case "trailing-zeros" -> trailingZeros(a);
            case "bit-length" -> bitLength(a);
            case "bit-count" -> bitCount(a);
            case "if" -> choose(a != 0, b, c);
            case "=" -> truth(a == b);
            case "!=" -> truth(a != b);
            case "<" -> truth(a < b);
            case "<=" -> truth(a <= b);
            case ">" -> truth(a > b);
            case ">=" -> truth(a >= b);
            case "u<" -> truth(below(a, b));
            case "u<=" -> truth(belowOrEqual(a, b));
            case "sum-fits" -> truth(sumFits(a, b, c));
            case "difference-fits" -> truth(differenceFits(a, b, c));
            case "product-fits" -> truth(productFits(a, b, c));
            case "&&" -> truth(a != 0 && b != 0);
            case "||" -> truth(a != 0 || b != 0);
            case "!" -> truth(a == 0);
            default -> throw new IllegalArgumentException("no primitive '" + primitive + "'");
        };
    }

    /// A condition as interpreted rules hold it.
    public static long truth(boolean condition) {
        return condition ? 1 : 0;
    }

    /// Rounds toward zero; 0 if the divisor is.
    public static long quotient(long dividend, long divisor) {
        return divisor == 0 ? 0 : dividend / divisor;
    }

    public static long remainder(long dividend, long divisor) {
        return dividend - quotient(dividend, divisor) * divisor;
    }

    /// Ones in the low `bits` bits.
    public static long mask(long bits) {
        return bits >= Long.SIZE ? -1 : (1L << Math.max(bits, 0)) - 1;
    }

    /// The low `bits` bits, read as a signed number.
    public static long wrap(long value, long bits) {
        int unused = Long.SIZE - Math.clamp(bits, 1, Long.SIZE);
        return value << unused >> unused;
    }

    public static long trailingZeros(long value) {
        return Long.numberOfTrailingZeros(value);
    }

    /// The number of bits up to and including the highest one.
    public static long bitLength(long value) {
        return (long) Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    public static long bitCount(long value) {
        return Long.bitCount(value);
    }

    public static boolean below(long left, long right) {
        return Long.compareUnsigned(left, right) < 0;
    }

    public static boolean belowOrEqual(long left, long right) {
        return Long.compareUnsigned(left, right) <= 0;
    }

    /// Whether the true sum is a signed number of `bits` bits.
    public static boolean sumFits(long left, long right, long bits) {
        long sum = left + right;
        return ((left ^ sum) & (right ^ sum)) >= 0 && wrap(sum, bits) == sum;
    }

    public static boolean differenceFits(long left, long right, long bits) {
        long difference = left - right;
        return ((left ^ right) & (left ^ difference)) >= 0 && wrap(difference, bits) == difference;
    }

    public static boolean productFits(long left, long right, long bits) {
        long product = left * right;
        return Math.multiplyHigh(left, right) == product >> 63 && wrap(product, bits) == product;
    }

    public static long choose(boolean condition, long ifTrue, long ifFalse) {
        return condition ? ifTrue : ifFalse;
    }
}
