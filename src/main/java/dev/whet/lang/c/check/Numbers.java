package dev.whet.lang.c.check;

import dev.whet.ir.Constant;
import dev.whet.ir.eval.FloatLiterals;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.ComplexType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.Warning;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Turns preprocessing numbers into integer and floating constants (C17 6.4.4.1 and 6.4.4.2).
public final class Numbers {
    private final Checker checker;

    Numbers(Checker checker) {
        this.checker = checker;
    }

    /// `true`, `false` or `nullptr`.
    public Expr predefined(Token keyword) {
        CType type = keyword.is(TokenKind.NULLPTR) ? PointerType.NULL : BasicType.BOOL;
        return Synthesis.integer(keyword.is(TokenKind.TRUE) ? 1 : 0, type, keyword.position());
    }

    /// Decodes a number with C23's digit separators, each of which must lie between two digits.
    private Expr decodeSeparated(Token token) {
        String text = token.spelling();
        int radix = Math.max(radixOf(text), 10);
        for (int at = text.indexOf('\''); at >= 0; at = text.indexOf('\'', at + 1)) {
            if (skipDigits(text, at - 1, radix) != at || skipDigits(text, at + 1, radix) == at + 1)
                return malformed(token);
        }
        return decode(new Token(TokenKind.NUMBER, token.position(), text.replace("'", ""), token.flags()));
    }

    public Expr decode(Token token) {
        String text = token.spelling();
        if (text.indexOf('\'') >= 0) return decodeSeparated(token);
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
        String suffix = withoutImaginaryUnit(text.substring(end));
        BasicType least = suffix.isEmpty() ? BasicType.INT : typeOfSuffix(suffix);
        if (least == null) return badSuffix(token, end);
        if (overflow) checker.warn(token.position(), "%s does not fit in 64 bits, and is cut short", token);
        if (value < 0 && radix == 10 && least.isSigned()) {
            // As in gcc, a decimal constant stays signed even if only the extended type can hold it.
            var bits = new Expr.IntegerConstant(value, BasicType.UNSIGNED_LONG, token.position());
            return Conversions.convert(bits, BasicType.INT128);
        }
        var constant = new Expr.IntegerConstant(value, smallestType(value, least, radix != 10), token.position());
        return end + suffix.length() < text.length() ? imaginary(constant) : constant;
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
        BasicType type = switch (withoutImaginaryUnit(suffix)) {
            case "", "f64", "f32x" -> BasicType.DOUBLE;
            case "f", "f32" -> BasicType.FLOAT;
            case "l", "f64x", "w" -> BasicType.LONG_DOUBLE;
            case "q", "f128" -> BasicType.FLOAT128;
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
        if (!FloatLiterals.isFinite(value))
            checker.warn(Warning.OVERFLOW, position, "%s is too large for '%s'", token, type);
        var constant = new Expr.FloatingConstant(value, type, position);
        return imaginary ? imaginary(constant) : constant;
    }

    /// A suffix without the `i` or `j` that GNU C lets it start or end with.
    private static String withoutImaginaryUnit(String suffix) {
        if (suffix.isEmpty()) return suffix;
        if ("ijIJ".indexOf(suffix.charAt(0)) >= 0) return suffix.substring(1);
        return "ijIJ".indexOf(suffix.charAt(suffix.length() - 1)) >= 0
                ? suffix.substring(0, suffix.length() - 1)
                : suffix;
    }

    private static Expr imaginary(Expr size) {
        List<Expr> parts = List.of(Synthesis.integer(0, size.type(), size.position()), size);
        return new Expr.BuiltinCall(
                Builtin.MAKE_COMPLEX, parts, new ComplexType(Types.realPart(size.type())), size.position());
    }

    private Expr badSuffix(Token token, int start) {
        String suffix = token.toString().substring(start);
        return checker.error(token.position(), "the suffix '%s' is not supported on this number", suffix);
    }

    private Expr malformed(Token token) {
        return checker.error(token.position(), "'%s' is not a number", token);
    }
}
