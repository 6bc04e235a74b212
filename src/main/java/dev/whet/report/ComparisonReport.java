package dev.whet.report;

import dev.whet.pipeline.CountedRun;
import dev.whet.report.Comparison.Cell;
import dev.whet.report.Comparison.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// The results of [Comparison]s, for a person, a spreadsheet or a program.
public record ComparisonReport(List<Row> rows) {
    private static final int BAR_WIDTH = 30;

    public enum Format {
        TABLE,
        CSV,
        JSON
    }

    public String render(Format format) {
        return switch (format) {
            case TABLE -> table();
            case CSV -> csv();
            case JSON ->
                Json.write(Map.of(
                        "programs", rows.stream().map(ComparisonReport::json).toList()));
        };
    }

    private String table() {
        Table table = new Table(2, 3);
        table.add("program", "pipeline", "evaluations", "saved", "");
        for (Row row : rows) {
            for (int i = 0; i < row.cells().size(); i++) {
                Cell cell = row.cells().get(i);
                String remark = status(cell).equals("ok") ? bar(row.ratio(i)) : status(cell);
                table.add(
                        i == 0 ? row.file() : "",
                        cell.pipeline(),
                        String.valueOf(cell.run().evaluations()),
                        i == 0 ? "" : percent(row.ratio(i)) + "%",
                        remark);
            }
        }
        List<Row> clean = rows.stream().filter(Row::isClean).toList();
        for (int i = 1; clean.size() > 1 && i < clean.getFirst().cells().size(); i++) {
            double mean = geometricMean(clean, i);
            table.add(
                    i == 1 ? "geometric mean" : "",
                    clean.getFirst().cells().get(i).pipeline(),
                    "",
                    percent(mean) + "%",
                    bar(mean));
        }
        return table.toString();
    }

    /// A program that is optimized away entirely counts as one evaluation, or it would make every mean zero.
    private static double geometricMean(List<Row> rows, int column) {
        double logarithms = 0;
        for (Row row : rows) {
            logarithms += Math.log(Math.max(
                    row.ratio(column),
                    1.0 / Math.max(1, row.cells().getFirst().run().evaluations())));
        }
        return Math.exp(logarithms / rows.size());
    }

    private static String bar(double ratio) {
        return "#".repeat((int) Math.round(Math.min(ratio, 2) * BAR_WIDTH));
    }

    private static String percent(double ratio) {
        return String.format(Locale.ROOT, "%.1f", 100 * (1 - ratio));
    }

    private static String status(Cell cell) {
        CountedRun run = cell.run();
        if (!run.ended()) return "stopped at the step limit; --max-steps raises it";
        if (!cell.agrees()) return "OUTPUT DIFFERS from the original's";
        return run.error().isEmpty() ? "ok" : run.place() + ": error: " + run.error();
    }

    private String csv() {
        var text = new StringBuilder("program,pipeline,evaluations,saved_percent,status\n");
        for (Row row : rows) {
            for (int i = 0; i < row.cells().size(); i++) {
                Cell cell = row.cells().get(i);
                text.append(String.join(
                                ",",
                                field(row.file()),
                                field(cell.pipeline()),
                                String.valueOf(cell.run().evaluations()),
                                percent(row.ratio(i)),
                                field(status(cell))))
                        .append('\n');
            }
        }
        return text.toString();
    }

    /// Quotes as RFC 4180 asks.
    private static String field(String text) {
        return text.matches("[^,\"\r\n]*") ? text : '"' + text.replace("\"", "\"\"") + '"';
    }

    private static Map<String, Object> json(Row row) {
        List<Object> runs = new ArrayList<>();
        for (int i = 0; i < row.cells().size(); i++) {
            Cell cell = row.cells().get(i);
            runs.add(Json.object(
                    "pipeline",
                    cell.pipeline(),
                    "evaluations",
                    cell.run().evaluations(),
                    "saved_percent",
                    Double.valueOf(percent(row.ratio(i))),
                    "steps",
                    cell.run().steps(),
                    "agrees",
                    cell.agrees(),
                    "status",
                    status(cell)));
        }
        return Json.object("program", row.file(), "runs", runs);
    }
}
