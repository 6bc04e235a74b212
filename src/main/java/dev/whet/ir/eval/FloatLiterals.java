package dev.whet.ir.eval;

import dev.whet.ir.Constant;
import dev.whet.ir.Module.Rounding;
import dev.whet.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/// Floating-point constants of any type to and from text.
public final class FloatLiterals {
    /// No number halfway between two of any type has this many digits, so of the rest it matters only whether all are
    /// zero.
    private static final int SIGNIFICANT_DIGITS = 11_600;

    /// A number beyond ten, or two, to the power of this overflows every type, and its reciprocal underflows.
    private static final int DECIMAL_RANGE = 5_000;

    private static final int BINARY_RANGE = 17_000;
    private static final long EXPONENT_LIMIT = 1L << 40;
    private static final int F80_DIGITS = 21;
    private static final int MOST_DIGITS = 36;

    private FloatLiterals() {}

    /// The nearest value to a decimal or hexadecimal number as C writes it, with an optional sign and no suffix.
    ///
    /// @throws NumberFormatException if the text is no such number
    public static Constant parse(Type type, String text) {
        boolean negative = text.startsWith("-");
        int start = negative || text.startsWith("+") ? 1 : 0;
        boolean hexadecimal = text.regionMatches(true, start, "0x", 0, 2);
        Real magnitude = hexadecimal ? read(text, start + 2, 16, 'p') : read(text, start, 10, 'e');
        return FloatFormat.of(type).encode(negative ? magnitude.negate() : magnitude, Rounding.NEAREST);
    }

    public static boolean isFinite(Constant constant) {
        return SoftFloat.decode(constant).kind() == Real.Kind.FINITE;
    }

    public static Constant infinity(Type type) {
        return FloatFormat.of(type).encode(Real.infinity(false), Rounding.NEAREST);
    }

    /// The positive quiet NaN with no payload.
    public static Constant nan(Type type) {
        return FloatFormat.of(type).encode(Real.nan(false, Real.QUIET), Rounding.NEAREST);
    }

    /// A short decimal number that [#parse] reads as the same finite value.
    public static String format(Constant constant) {
        String text = switch (constant.type()) {
            case F32 -> Float.toString(HardFloat.toFloat(constant.low()));
            case F64 -> Double.toString(constant.toDouble());
            default -> formatExtended(constant);
        };
        return text.replace('E', 'e');
    }

    private static String formatExtended(Constant constant) {
        Real value = SoftFloat.decode(constant);
        if (value.isZero()) return value.negative() ? "-0.0" : "0.0";
        BigDecimal power = BigDecimal.TWO.pow(value.exponent(), new MathContext(2 * MOST_DIGITS));
        BigDecimal number = new BigDecimal(value.inUnitsOf(value.exponent())).multiply(power);
        for (int digits = 1; ; digits++) {
            BigDecimal rounded = number.round(new MathContext(digits));
            boolean whole = rounded.scale() <= 0 && rounded.scale() > -F80_DIGITS;
            String text = whole ? rounded.toPlainString() + ".0" : rounded.toString();
            if (digits == (constant.type() == Type.F80 ? F80_DIGITS : MOST_DIGITS)
                    || parse(constant.type(), text).equals(constant)) return text;
        }
    }

    private static Real read(String text, int start, int radix, char exponentLetter) {
        StringBuilder digits = new StringBuilder();
        long places = 0;
        boolean afterPoint = false;
        boolean lostDigits = false;
        int end = start;
        for (; end < text.length() && Character.toLowerCase(text.charAt(end)) != exponentLetter; end++) {
            char c = text.charAt(end);
            if (c == '.' && !afterPoint) {
                afterPoint = true;
                continue;
            }
            if (c > 'f' || Character.digit(c, radix) < 0) throw new NumberFormatException(text);
            if (afterPoint) places--;
            if (digits.length() == SIGNIFICANT_DIGITS) {
                places++;
                lostDigits |= c != '0';
            } else if (c != '0' || !digits.isEmpty()) {
                digits.append(c);
            }
        }
        if (end - start == (afterPoint ? 1 : 0)) throw new NumberFormatException(text);
        long exponent = end == text.length() ? 0 : readExponent(text, end + 1);
        if (digits.isEmpty()) return Real.of(BigInteger.ZERO);
        if (lostDigits) {
            digits.append('1');
            places--;
        }
        BigInteger significand = new BigInteger(digits.toString(), radix);
        return radix == 10
                ? timesPowerOfTen(significand, digits.length(), exponent + places)
                : timesPowerOfTwo(significand, exponent + 4 * places);
    }

    private static long readExponent(String text, int start) {
        boolean negative = text.startsWith("-", start);
        int first = negative || text.startsWith("+", start) ? start + 1 : start;
        if (first == text.length()) throw new NumberFormatException(text);
        long exponent = 0;
        for (int i = first; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < '0' || c > '9') throw new NumberFormatException(text);
            exponent = Math.min(exponent * 10 + (c - '0'), EXPONENT_LIMIT);
        }
        return negative ? -exponent : exponent;
    }

    private static Real timesPowerOfTwo(BigInteger significand, long exponent) {
        return Real.finite(
                false, significand, Math.clamp(exponent, -BINARY_RANGE - significand.bitLength(), BINARY_RANGE));
    }

    private static Real timesPowerOfTen(BigInteger significand, int digitCount, long exponent) {
        int clamped = Math.clamp(exponent, -DECIMAL_RANGE - digitCount, DECIMAL_RANGE);
        Real power = Real.of(BigInteger.TEN.pow(Math.abs(clamped)));
        return clamped >= 0
                ? Real.of(significand).multiply(power)
                : Real.of(significand).divide(power);
    }
}
