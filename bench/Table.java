import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// One quantity for each workload: the first compiler's figure, and the others' ratios to it.
final class Table {
    private final String title;
    private final String unit;
    private final double unitSize;
    private final List<String> compilers;
    private final Map<String, Map<String, Double>> rows = new LinkedHashMap<>();

    Table(String title, String unit, double unitSize, List<String> compilers) {
        this.title = title;
        this.unit = unit;
        this.unitSize = unitSize;
        this.compilers = compilers;
    }

    /// Keeps the least figure, since noise only adds.
    void record(String workload, String compiler, double figure) {
        rows.computeIfAbsent(workload, _ -> new LinkedHashMap<>()).merge(compiler, figure, Math::min);
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    void print() {
        String baseline = compilers.getFirst();
        List<String> others = compilers.subList(1, compilers.size());
        printRow(title, baseline + ", " + unit, others);
        rows.forEach((workload, figures) -> printRow(
                "  " + workload,
                String.format(Locale.ROOT, "%.1f", figures.getOrDefault(baseline, Double.NaN) / unitSize),
                others.stream()
                        .map(compiler -> format(ratio(figures, compiler)))
                        .toList()));
        printRow(
                "  geometric mean",
                "",
                others.stream().map(compiler -> format(mean(compiler))).toList());
        System.out.println();
    }

    /// Not a number if either figure is missing.
    private double ratio(Map<String, Double> figures, String compiler) {
        return figures.getOrDefault(compiler, Double.NaN) / figures.getOrDefault(compilers.getFirst(), Double.NaN);
    }

    /// A compiler that failed on any workload gets no mean.
    private double mean(String compiler) {
        return Math.exp(rows.values().stream()
                .mapToDouble(figures -> Math.log(ratio(figures, compiler)))
                .average()
                .orElse(Double.NaN));
    }

    private static String format(double ratio) {
        return Double.isNaN(ratio) ? "-" : String.format(Locale.ROOT, "%.2fx", ratio);
    }

    private static void printRow(String name, String baseline, List<String> ratios) {
        List<String> cells = new ArrayList<>(List.of(baseline));
        cells.addAll(ratios);
        System.out.printf("%-24s", name);
        cells.forEach(cell -> System.out.printf("%12s", cell));
        System.out.println();
    }
}
