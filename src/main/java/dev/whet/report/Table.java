package dev.whet.report;

import java.util.ArrayList;
import java.util.List;

/// Rows of text in aligned columns.
final class Table {
    /// One long cell does not push its whole column out further than this.
    private static final int MAX_WIDTH = 72;

    private final List<List<String>> rows = new ArrayList<>();
    private final List<Integer> rightAligned;

    Table(Integer... rightAligned) {
        this.rightAligned = List.of(rightAligned);
    }

    void add(String... cells) {
        add(List.of(cells));
    }

    void add(List<String> cells) {
        rows.add(cells);
    }

    @Override
    public String toString() {
        int[] widths = new int[rows.getFirst().size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], Math.min(MAX_WIDTH, row.get(i).length()));
            }
        }
        var text = new StringBuilder();
        for (List<String> row : rows) {
            var line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(Math.max(0, widths[i] - row.get(i).length()));
                line.append(rightAligned.contains(i) ? padding + row.get(i) : row.get(i) + padding)
                        .append("  ");
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
