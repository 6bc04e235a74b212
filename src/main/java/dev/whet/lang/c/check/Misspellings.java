package dev.whet.lang.c.check;

import dev.whet.source.Diagnostic;
import dev.whet.source.Suggestions;
import java.util.Collection;

/// Help for a name that is not declared.
final class Misspellings {
    private Misspellings() {}

    /// Adds "did you mean" to `error` if one of `candidates` is close to `written`. The bound rounds down, since C's
    /// short names are close to each other by chance.
    static void offer(Diagnostic error, String written, Collection<String> candidates) {
        String nearest = Suggestions.nearest(written, candidates, written.length() / 3);
        if (nearest != null) error.help("did you mean '%s'?", nearest);
    }
}
