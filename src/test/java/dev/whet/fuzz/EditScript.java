package dev.whet.fuzz;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// Reads the fuzzer's bytes as edits to the tokens of a seed.
///
/// A changed byte mostly ends in a syntax error. A token that is swapped for another of its kind often leaves a
/// program that parses, and so tries the checks and the translation behind the parser.
final class EditScript {
    /// An input that starts with this byte is a script. Then come the seed's number, and three numbers for each edit.
    static final byte MARK = 0;

    static final int LENGTH_WITH_ONE_EDIT = 1 + 4 * Character.BYTES;

    private static final int MOST_EDITS = 4;
    private static final Pattern TOKEN = Pattern.compile("(?s)\"[^\"\n]*\"|[\\w.]+|[-+*/%<>=!&|^]+|\\s+|.");
    private static final List<String> EDGES =
            List.of("0", "1", "-1", "7", "32", "64", "128", "65536", "2147483647", "4294967296", "9223372036854775807");

    private final List<List<String>> seeds = new ArrayList<>();

    /// Every seed's tokens, by [#kindOf].
    private final Map<Integer, List<String>> vocabulary = new HashMap<>();

    EditScript(List<byte[]> texts) {
        Set<String> distinct = new LinkedHashSet<>();
        for (byte[] text : texts) {
            var seed = new String(text, StandardCharsets.ISO_8859_1);
            seeds.add(TOKEN.matcher(seed).results().map(MatchResult::group).toList());
            distinct.addAll(seeds.getLast());
        }
        seeds.removeIf(List::isEmpty);
        for (String token : distinct)
            vocabulary.computeIfAbsent(kindOf(token), _ -> new ArrayList<>()).add(token);
    }

    /// The text that a script stands for. Any other input stands for itself.
    byte[] apply(byte[] input) {
        if (input.length < LENGTH_WITH_ONE_EDIT || input[0] != MARK) return input;
        CharBuffer numbers = ByteBuffer.wrap(input, 1, input.length - 1).asCharBuffer();
        List<String> tokens = new ArrayList<>(pick(seeds, numbers.get()));
        for (int i = 0; i < MOST_EDITS && numbers.remaining() >= 3; i++) {
            edit(tokens, numbers.get(), numbers.get() % tokens.size(), numbers.get());
        }
        return String.join("", tokens).getBytes(StandardCharsets.ISO_8859_1);
    }

    private void edit(List<String> tokens, int action, int place, int choice) {
        int at = place + 1 < tokens.size() && tokens.get(place).isBlank() ? place + 1 : place;
        String old = tokens.get(at);
        int kind = kindOf(old);
        List<String> alike =
                tokens.stream().filter(token -> kindOf(token) == kind).toList();
        String foreign = pick(vocabulary.getOrDefault(kind, alike), choice);
        tokens.set(
                at,
                switch (action % 8) {
                    case 0 -> " ";
                    case 1 -> pick(EDGES, choice);
                    case 2 -> pick(tokens, choice) + " " + old;
                    case 3 -> foreign + " " + old;
                    case 4 -> foreign;
                    case 5 -> old + lineAfter(tokens, choice % tokens.size());
                    default -> pick(alike, choice);
                });
    }

    private static String lineAfter(List<String> tokens, int index) {
        String[] lines = String.join("", tokens.subList(index, tokens.size())).split("\n", 3);
        return "\n" + lines[Math.min(1, lines.length - 1)] + "\n";
    }

    /// Words, numbers and operators are a kind each; any other token is known by its first character.
    private static int kindOf(String token) {
        char first = token.charAt(0);
        if (Character.isDigit(first)) return '0';
        if (Character.isJavaIdentifierStart(first)) return 'a';
        return "-+*/%<>=!&|^".indexOf(first) >= 0 ? '+' : first;
    }

    private static <T> T pick(List<T> choices, int number) {
        return choices.get(number % choices.size());
    }
}
