package dev.whet.source;

import org.jspecify.annotations.Nullable;

/// Finds the name that a mistyped one was probably meant to be.
public final class Suggestions {
    private static final int MAX_LENGTH = 64;

    private Suggestions() {}

    /// The first of the closest candidates, or null if it would take changing more than about a third of `typed`.
    public static @Nullable String nearest(String typed, Iterable<String> candidates) {
        return nearest(typed, candidates, (typed.length() + 1) / 3);
    }

    /// The first of the closest candidates, or null if it would take more than `maxChanges`.
    public static @Nullable String nearest(String typed, Iterable<String> candidates, int maxChanges) {
        if (typed.length() > MAX_LENGTH) return null;
        String best = null;
        int bound = maxChanges + 1;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - typed.length()) >= bound) continue;
            int distance = distance(typed, candidate);
            if (distance < bound) {
                best = candidate;
                bound = distance;
            }
        }
        return best;
    }

    /// The fewest insertions, deletions, replacements and swaps of neighbours that turn one text into the other.
    private static int distance(String from, String to) {
        int[][] cost = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[from.length()][to.length()];
    }
}
