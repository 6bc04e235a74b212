package dev.whet.lang.c.check;

import dev.whet.ir.Constant;
import dev.whet.ir.eval.FloatLiterals;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.ComplexType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Turns preprocessing numbers into integer and floating constants (C17 6.4.4.1 and 6.4.4.2).
public final class Numbers {
    private final Checker checker;

    Numbers(Checker checker) {
        this.checker = checker;
    }

    public Expr decode(Token token) {
        String text = token.spelling();
        int radix = radixOf(text);
        int start = radix == 16 || radix == 2 ? 2 : 0;
        int end = skipDigits(text, start, Math.max(radix, 10));
        char next = end < text.length() ? Character.toLowerCase(text.charAt(end)) : ' ';
        if (radix != 2 && (next == '.' || next == (radix == 16 ? 'p' : 'e'))) return floating(token, radix == 16, end);
        return end == start ? malformed(token) : integer(token, radix, start, end);
    }

    private static int radixOf(String text) {
        if (text.charAt(0) != '0' || text.length() == 1) return 10;
        return switch (text.charAt(1)) {
            case 'x', 'X' -> 16;
            case 'b', 'B' -> 2;
            default -> 8;
        };
    }

    private static int skipDigits(String text, int from, int radix) {
        int end = from;
        while (end < text.length() && Character.digit(text.charAt(end), radix) >= 0) end++;
        return end;
    }

    private Expr integer(Token token, int radix, int start, int end) {
        String text = token.spelling();
        long value = 0;
        boolean overflow = false;
        for (int i = start; i < end; i++) {
            int digit = Character.digit(text.charAt(i), radix);
            if (digit < 0) {
                String base = radix == 8 ? "an octal" : "a binary";
                return checker.error(token.position(), "'%s' is not %s digit", text.charAt(i), base);
            }
            overflow |= Math.unsignedMultiplyHigh(value, radix) != 0;
            value = value * radix + digit;
            overflow |= value >= 0 && value < digit;
        }
        BasicType least = end == text.length() ? BasicType.INT : typeOfSuffix(text.substring(end));
        if (least == null) return badSuffix(token, end);
        if (overflow) checker.warn(token.position(), "%s does not fit in 64 bits, and is cut short", token);
        if (value < 0 && radix == 10 && least.isSigned()) {
            // As in gcc, a decimal constant stays signed even if only the extended type can hold it.
            var bits = new Expr.IntegerConstant(value, BasicType.UNSIGNED_LONG, token.position());
            return Conversions.convert(bits, BasicType.INT128);
        }
        return new Expr.IntegerConstant(value, smallestType(value, least, radix != 10), token.position());
    }

    private static @Nullable BasicType typeOfSuffix(String suffix) {
        return switch (suffix.replace('U', 'u')) {
            case "u" -> BasicType.UNSIGNED_INT;
            case "l", "L" -> BasicType.LONG;
            case "ul", "uL", "lu", "Lu" -> BasicType.UNSIGNED_LONG;
            case "ll", "LL" -> BasicType.LONG_LONG;
            case "ull", "uLL", "llu", "LLu" -> BasicType.UNSIGNED_LONG_LONG;
            default -> null;
        };
    }

    private static BasicType smallestType(long value, BasicType least, boolean mayBeUnsigned) {
        if (least.size() == 8) return value < 0 ? least.toUnsigned() : least;
        if (value >>> 31 == 0) return least;
        if (value >>> 32 == 0 && (mayBeUnsigned || !least.isSigned())) return BasicType.UNSIGNED_INT;
        return value < 0 || !least.isSigned() ? BasicType.UNSIGNED_LONG : BasicType.LONG;
    }

    private Expr floating(Token token, boolean hexadecimal, int wholeEnd) {
        String text = token.spelling();
        int end = text.charAt(wholeEnd) == '.' ? skipDigits(text, wholeEnd + 1, hexadecimal ? 16 : 10) : wholeEnd;
        if (end < text.length() && Character.toLowerCase(text.charAt(end)) == (hexadecimal ? 'p' : 'e')) {
            int digits = text.startsWith("+", end + 1) || text.startsWith("-", end + 1) ? end + 2 : end + 1;
            end = skipDigits(text, digits, 10);
            if (end == digits) return checker.error(token.position(), "the exponent of '%s' has no digits", token);
        } else if (hexadecimal) {
            return checker.error(token.position(), "a hexadecimal floating constant needs an exponent, such as 'p0'");
        }
        String suffix = text.substring(end).toLowerCase(Locale.ROOT).replace('j', 'i');
        BasicType type = switch (suffix) {
            case "", "i" -> BasicType.DOUBLE;
            case "f", "fi", "if" -> BasicType.FLOAT;
            case "l", "li", "il" -> BasicType.LONG_DOUBLE;
            default -> null;
        };
        if (type == null) return badSuffix(token, end);
        return floating(token, text.substring(0, end), type, suffix.contains("i"));
    }

    private Expr floating(Token token, String number, BasicType type, boolean imaginary) {
        int position = token.position();
        Constant value;
        try {
            value = FloatLiterals.parse(Arithmetic.irType(type), number);
        } catch (NumberFormatException _) {
            return malformed(token);
        }
        if (!FloatLiterals.isFinite(value)) checker.warn(position, "%s is too large for '%s'", token, type);
        var constant = new Expr.FloatingConstant(value, type, position);
        if (!imaginary) return constant;
        var zero = new Expr.FloatingConstant(Constant.zero(value.type()), type, position);
        return new Expr.BuiltinCall(Builtin.MAKE_COMPLEX, List.of(zero, constant), new ComplexType(type), position);
    }

    private Expr badSuffix(Token token, int start) {
        String suffix = token.toString().substring(start);
        return checker.error(token.position(), "the suffix '%s' is not supported on this number", suffix);
    }

    private Expr malformed(Token token) {
        return checker.error(token.position(), "'%s' is not a number", token);
    }
}
