package dev.whet.prove;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// A parsed piece of SMT-LIB: a word with no parts, or a list of parts with an empty word.
record Sexp(String word, List<Sexp> parts) {
    private static final Pattern TOKEN = Pattern.compile("[()]|[^\\s()]+");

    /// The items of a well-formed script or answer.
    static List<Sexp> parse(String text) {
        return readList(TOKEN.matcher(text).results().map(MatchResult::group).iterator());
    }

    private static List<Sexp> readList(Iterator<String> tokens) {
        List<Sexp> items = new ArrayList<>();
        while (tokens.hasNext()) {
            String token = tokens.next();
            if (token.equals(")")) break;
            items.add(token.equals("(") ? new Sexp("", readList(tokens)) : new Sexp(token, List.of()));
        }
        return items;
    }

    boolean isWord() {
        return !word.isEmpty();
    }

    Sexp part(int index) {
        return parts.get(index);
    }

    String wordAt(int index) {
        return part(index).word;
    }

    int numberAt(int index) {
        return Integer.parseInt(wordAt(index));
    }

    List<Sexp> arguments() {
        return parts.subList(1, parts.size());
    }
}
