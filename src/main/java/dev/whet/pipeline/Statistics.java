package dev.whet.pipeline;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/// The time spent in each stage and the size of what it left, summed over functions and threads, for `--stats`.
final class Statistics {
    private static final class Row {
        long nanoseconds;
        long instructions;
    }

    private final Map<String, Row> rows = new LinkedHashMap<>();
    private final long start = System.nanoTime();

    synchronized void add(String stage, long nanoseconds, long instructions) {
        Row row = rows.computeIfAbsent(stage, _ -> new Row());
        row.nanoseconds += nanoseconds;
        row.instructions += instructions;
    }

    synchronized String table() {
        long total = Math.max(
                1, rows.values().stream().mapToLong(row -> row.nanoseconds).sum());
        var text = new StringBuilder(format("%-24s %10s %7s %13s\n", "stage", "ms", "share", "instructions"));
        rows.forEach((stage, row) -> {
            text.append(format("%-24s %10.1f %6.1f%%", stage, row.nanoseconds / 1e6, 100.0 * row.nanoseconds / total));
            text.append(row.instructions == 0 ? "\n" : format(" %13d\n", row.instructions));
        });
        text.append(format("%-24s %10.1f\n", "all threads", total / 1e6));
        return text.append(format("%-24s %10.1f\n", "wall clock", (System.nanoTime() - start) / 1e6))
                .toString();
    }

    private static String format(String format, Object... arguments) {
        return String.format(Locale.ROOT, format, arguments);
    }
}
