package dev.whet.report;

import dev.whet.pipeline.UsageException;
import java.util.Locale;
import java.util.stream.Stream;

/// What `whet analyze` can show.
public enum Analysis {
    CFG("control-flow graph"),
    DOMINATORS("dominator tree"),
    LIVE("live variables: backward, union"),
    REACHING("reaching definitions: forward, union"),
    AVAILABLE("available expressions: forward, intersection"),
    DOWN_SAFE("down-safe expressions: backward, intersection"),
    EARLIEST("earliestness: forward, union"),
    LATEST("latestness, from how long an evaluation can be delayed: forward, intersection");

    final String title;

    Analysis(String title) {
        this.title = title;
    }

    public static Analysis named(String id) {
        for (Analysis analysis : values()) {
            if (analysis.id().equals(id)) return analysis;
        }
        throw UsageException.unknown(
                "analysis", id, Stream.of(values()).map(Analysis::id).toList());
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
