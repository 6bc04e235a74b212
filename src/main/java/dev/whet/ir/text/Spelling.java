package dev.whet.ir.text;

import dev.whet.ir.Flag;
import dev.whet.ir.Op;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// How keywords, names and strings are written.
final class Spelling {
    /// The characters that have a short escape, and their letters.
    static final String ESCAPED = "\n\t\0\"\\";

    static final String ESCAPE_LETTERS = "nt0\"\\";

    private Spelling() {}

    static String keyword(Enum<?> constant) {
        return switch (constant) {
            case Type type -> type.toString();
            case Op op -> op.mnemonic();
            case Flag flag when flag == Flag.NO_SIGNED_WRAP -> "nsw";
            default -> constant.name().toLowerCase(Locale.ROOT);
        };
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    static boolean startsWord(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }

    static boolean continuesWord(int c) {
        return startsWord(c) || isDigit(c) || c == '.' || c == '$';
    }

    static String symbol(Symbol symbol) {
        return "@" + (isPlain(symbol.name()) ? symbol.name() : quote(symbol.name()));
    }

    /// The user's name for a register, slot or block, in quotes if it would otherwise read as another.
    ///
    /// @param numberPrefix what comes before the number of a thing that has no name
    static String local(String name, String numberPrefix) {
        boolean plain = isPlain(name) && startsWord(name.charAt(0)) && name.equals(userName(name, numberPrefix));
        return plain ? name : quote(name);
    }

    /// As [#local], with a suffix if the name has been seen before.
    ///
    /// @param namesakes how often each name has been seen
    static String unique(String name, String numberPrefix, Map<String, Integer> namesakes) {
        int earlier = namesakes.merge(name, 1, Integer::sum) - 1;
        return local(name, numberPrefix) + (earlier == 0 ? "" : "." + earlier);
    }

    /// The name in an unquoted word: null for a mere number, and without the `.n` that tells namesakes apart.
    static @Nullable String userName(String word, String numberPrefix) {
        int digits = word.length();
        while (digits > 0 && isDigit(word.charAt(digits - 1))) digits--;
        if (digits == word.length()) return word;
        if (digits == numberPrefix.length() && word.startsWith(numberPrefix)) return null;
        return digits > 1 && word.charAt(digits - 1) == '.' ? word.substring(0, digits - 1) : word;
    }

    private static boolean isPlain(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (!continuesWord(name.charAt(i))) return false;
        }
        return !name.isEmpty();
    }

    static String quote(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return quote(bytes, 0, bytes.length);
    }

    static String quote(byte[] bytes, int from, int to) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = from; i < to; i++) {
            int known = ESCAPED.indexOf(bytes[i]);
            if (known >= 0) out.append('\\').append(ESCAPE_LETTERS.charAt(known));
            else if (isPrintable(bytes[i])) out.append((char) bytes[i]);
            else out.append("\\x").append(HexFormat.of().toHexDigits(bytes[i]));
        }
        return out.append('"').toString();
    }

    static boolean isPrintable(byte b) {
        return b >= ' ' && b <= '~';
    }

    static String offset(long bytes) {
        if (bytes == 0) return "";
        return bytes > 0 ? "+" + bytes : Long.toString(bytes);
    }
}
