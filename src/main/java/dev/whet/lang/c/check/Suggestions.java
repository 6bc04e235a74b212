package dev.whet.lang.c.check;

import dev.whet.source.Diagnostic;
import java.util.Collection;

/// Finds the name that a misspelling was probably meant to be.
final class Suggestions {
    private static final int LONGEST_NAME = 64;

    private Suggestions() {}

    /// Adds "did you mean" to `error` if one of `candidates` is close to `written`.
    static void offer(Diagnostic error, String written, Collection<String> candidates) {
        if (written.length() > LONGEST_NAME) return;
        String best = null;
        int bestDistance = written.length() / 3 + 1;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - written.length()) >= bestDistance) continue;
            int distance = distance(written, candidate);
            if (distance < bestDistance) {
                best = candidate;
                bestDistance = distance;
            }
        }
        if (best != null) error.help("did you mean '%s'?", best);
    }

    /// The number of insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
