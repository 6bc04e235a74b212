package dev.whet.pipeline;

import dev.whet.source.Suggestions;
import java.util.List;

/// The request is wrong, whatever the program: an unknown option, pass or language (exit status 2).
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UsageException(String message) {
        super(message);
    }

    /// Says that there is no `kind` of that name, and offers the nearest one or else all of them.
    public static UsageException unknown(String kind, String name, List<String> known) {
        String nearest = Suggestions.nearest(name, known);
        String advice = nearest == null ? "choose from " + String.join(", ", known) : "did you mean '" + nearest + "'?";
        return new UsageException("there is no " + kind + " '" + name + "'; " + advice);
    }
}
