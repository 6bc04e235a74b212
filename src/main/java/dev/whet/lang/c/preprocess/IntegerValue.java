package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Token;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A value in `#if`, where every integer is an `intmax_t` or a `uintmax_t` (C17 6.10.1p4).
record IntegerValue(long bits, boolean unsigned) {
    private static final Set<String> SUFFIXES = Set.of("", "u", "l", "ul", "lu", "ll", "ull", "llu");
    private static final String ESCAPES = "abefnrtv";
    private static final String ESCAPE_MEANINGS = "\007\b\033\f\n\r\t\013";

    static IntegerValue of(boolean truth) {
        return new IntegerValue(truth ? 1 : 0, false);
    }

    /// The value of a preprocessing number, or null unless it is an integer constant that fits in 64 bits.
    static @Nullable IntegerValue ofNumber(String spelling) {
        String text = spelling.toLowerCase(Locale.ROOT).replace("'", "");
        int radix = text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : text.startsWith("0") ? 8 : 10;
        int start = radix == 16 || radix == 2 ? 2 : 0;
        int end = digitsEnd(text, start, text.length(), radix);
        String suffix = text.substring(end);
        if (!SUFFIXES.contains(suffix)) return null;
        try {
            long bits = Long.parseUnsignedLong(text, start, end, radix);
            return new IntegerValue(bits, bits < 0 || suffix.contains("u"));
        } catch (NumberFormatException _) {
            return null;
        }
    }

    /// The value of a character constant, or null if it is empty.
    static @Nullable IntegerValue ofCharacter(Token constant, Dialect dialect) {
        char prefix = constant.spelling().charAt(0);
        String text = prefix == '\''
                ? constant.spelling()
                : constant.toString().substring(constant.spelling().indexOf('\''));
        int last = text.length() - 1;
        int packed = 0;
        int count = 0;
        for (int at = 1; at < last; count++) {
            int character = text.codePointAt(at);
            int end = character == '\\' ? escapeEnd(text, at + 1, last) : at + Character.charCount(character);
            if (character == '\\') character = escapeValue(text, at + 1, end);
            packed = prefix == '\'' ? packed << 8 | (character & 0xFF) : character;
            at = end;
        }
        if (count == 0) return null;
        if (prefix == 'u' || prefix == 'U') return new IntegerValue(Integer.toUnsignedLong(packed), true);
        boolean signedByte = prefix == '\'' && count == 1 && !dialect.has(Dialect.Variant.UNSIGNED_CHAR);
        return new IntegerValue(signedByte ? (byte) packed : packed, false);
    }

    boolean isTrue() {
        return bits != 0;
    }

    private static int escapeEnd(String text, int from, int limit) {
        return switch (text.charAt(from)) {
            case 'x', 'U' -> digitsEnd(text, from + 1, Math.min(limit, from + 9), 16);
            case 'u' -> digitsEnd(text, from + 1, Math.min(limit, from + 5), 16);
            default -> Math.max(from + 1, digitsEnd(text, from, Math.min(limit, from + 3), 8));
        };
    }

    private static int escapeValue(String text, int from, int end) {
        char first = text.charAt(from);
        if (Character.digit(first, 8) >= 0) return Integer.parseInt(text, from, end, 8);
        if (end > from + 1) return Integer.parseUnsignedInt(text, from + 1, end, 16);
        return ESCAPES.indexOf(first) >= 0 ? ESCAPE_MEANINGS.charAt(ESCAPES.indexOf(first)) : first;
    }

    private static int digitsEnd(String text, int from, int limit, int radix) {
        int end = from;
        while (end < limit && Character.digit(text.charAt(end), radix) >= 0) end++;
        return end;
    }
}
