package dev.whet.pipeline;

import dev.whet.opt.Remarks;
import dev.whet.source.Sources;
import java.util.Locale;
import java.util.function.Consumer;

/// Holds the remarks on one function until its turn comes, so that their order does not depend on threads.
final class RemarkLog {
    private final Sources sources;
    private final StringBuilder text = new StringBuilder();

    RemarkLog(Sources sources) {
        this.sources = sources;
    }

    /// A listener that files what it hears under the name of `stage`.
    Remarks listener(String stage) {
        return (applied, position, format, arguments) -> {
            text.append(sources.contains(position) ? sources.locate(position) : "whet");
            text.append(applied ? ": optimized: " : ": missed: ");
            text.append(fillIn(format, arguments));
            text.append(" [").append(stage).append("]\n");
        };
    }

    static String fillIn(String format, Object[] arguments) {
        return arguments.length == 0 ? format : String.format(Locale.ROOT, format, arguments);
    }

    void printTo(Consumer<String> messages) {
        if (!text.isEmpty()) messages.accept(text.toString());
    }
}
