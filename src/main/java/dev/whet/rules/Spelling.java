package dev.whet.rules;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A word taken apart: `name.flag.flag:type`.
record Spelling(String name, List<String> flags, @Nullable String type) {
    private static final Pattern AROUND_SEPARATORS = Pattern.compile("(?=[.:])|(?<=[.:])");
    private static final Pattern NUMBER = Pattern.compile("-?[0-9].*");

    static Spelling of(String word) {
        int colon = word.indexOf(':');
        String untyped = colon < 0 ? word : word.substring(0, colon);
        List<String> pieces = isNumber(word) ? List.of(untyped) : List.of(untyped.split("\\.", -1));
        return new Spelling(
                pieces.getFirst(), pieces.subList(1, pieces.size()), colon < 0 ? null : word.substring(colon + 1));
    }

    /// The pieces of a word that can be abbreviated, with the separators between them.
    static List<String> parts(String word) {
        return isNumber(word) ? List.of(word) : List.of(AROUND_SEPARATORS.split(word));
    }

    static boolean isNumber(String word) {
        return NUMBER.matcher(word).matches();
    }

    static String takes(String name, int count) {
        return "'" + name + "' takes " + count + (count == 1 ? " operand" : " operands");
    }
}
