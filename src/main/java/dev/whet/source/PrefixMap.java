package dev.whet.source;

import java.util.ArrayList;
import java.util.List;

/// Rewrites the start of a path, so that what is built does not depend on the folder that it was built in.
public final class PrefixMap {
    private record Entry(String from, String to) {}

    private final List<Entry> entries = new ArrayList<>();

    public PrefixMap() {}

    public void add(String from, String to) {
        entries.add(new Entry(from, to));
    }

    /// Of the prefixes that match, the one that was added last is replaced.
    public String apply(String path) {
        for (Entry entry : entries.reversed()) {
            if (path.startsWith(entry.from)) return entry.to + path.substring(entry.from.length());
        }
        return path;
    }
}
