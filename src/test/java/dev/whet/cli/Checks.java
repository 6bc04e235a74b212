package dev.whet.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The `CHECK` lines of a test file, after LLVM's FileCheck. A pattern matches part of one line; any run of blanks in
/// it matches any other, and `{{...}}` holds a regular expression.
///
/// - `CHECK:` matches on some line after the last match.
/// - `CHECK-NEXT:` matches on the very next line.
/// - `CHECK-NOT:` matches nowhere between the matches around it.
final class Checks {
    private static final Pattern DIRECTIVE = Pattern.compile("(?:;|//)\\s*CHECK(-\\w+)?:(.*)");
    private static final Pattern PIECE = Pattern.compile("\\{\\{(.*?)}}(?!})|(\\s+)|.");

    private record Check(int line, String kind, String text, Pattern pattern) {
        String failure(String problem) {
            return "line " + line + ": CHECK" + kind + ": " + text + " " + problem;
        }
    }

    private final List<Check> checks = new ArrayList<>();

    Checks(List<String> lines) {
        for (int i = 0; i < lines.size(); i++) {
            Matcher directive = DIRECTIVE.matcher(lines.get(i));
            if (!directive.find()) continue;
            String kind = Objects.requireNonNullElse(directive.group(1), "");
            String text = directive.group(2).strip();
            if (text.isEmpty() || !Set.of("", "-NEXT", "-NOT").contains(kind)) {
                throw new IllegalArgumentException("line " + (i + 1) + " is not a valid check");
            }
            checks.add(new Check(i + 1, kind, text, compile(text)));
        }
    }

    private static Pattern compile(String text) {
        return Pattern.compile(PIECE.matcher(text).replaceAll(piece -> {
            if (piece.group(1) != null) return Matcher.quoteReplacement("(?:" + piece.group(1) + ")");
            return Matcher.quoteReplacement(piece.group(2) != null ? "\\s+" : Pattern.quote(piece.group()));
        }));
    }

    boolean isEmpty() {
        return checks.isEmpty();
    }

    /// Says how the output fails the checks, if it does.
    Optional<String> firstFailure(List<String> output) {
        List<Check> forbidden = new ArrayList<>();
        int next = 0;
        for (Check check : checks) {
            if (check.kind().equals("-NOT")) {
                forbidden.add(check);
                continue;
            }
            int end = check.kind().equals("-NEXT") ? Math.min(next + 1, output.size()) : output.size();
            int found = find(check, output.subList(next, end));
            if (found < 0) return Optional.of(check.failure("has no match"));
            Optional<String> failure = firstMatch(forbidden, output.subList(next, next + found));
            if (failure.isPresent()) return failure;
            forbidden.clear();
            next += found + 1;
        }
        return firstMatch(forbidden, output.subList(next, output.size()));
    }

    private static Optional<String> firstMatch(List<Check> forbidden, List<String> lines) {
        for (Check check : forbidden) {
            int found = find(check, lines);
            if (found >= 0)
                return Optional.of(check.failure("matches '" + lines.get(found).strip() + "'"));
        }
        return Optional.empty();
    }

    private static int find(Check check, List<String> lines) {
        for (int i = 0; i < lines.size(); i++) {
            if (check.pattern().matcher(lines.get(i)).find()) return i;
        }
        return -1;
    }
}
