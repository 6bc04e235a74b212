import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/// Measures how `pre` scales, and how fast the counting interpreter runs. Each time includes the start of the JVM.
final class MilBenchmark {
    private static final String USAGE = """
            usage: bench/mil [--whet COMMAND] [--keep FOLDER]

              --whet COMMAND  measure this launcher instead of ./whet
              --keep FOLDER   leave the generated programs in this folder
            """;

    private static final Path ROOT = Path.of(System.getProperty("bench"));
    private static final Pattern STEPS = Pattern.compile("\"steps\": *([0-9]+)");
    private static final String SIEVE_INPUT = "20";

    private final String whet;
    private final Meter meter;
    private final Path folder;

    private MilBenchmark(String whet, Meter meter, Path folder) {
        this.whet = whet;
        this.meter = meter;
        this.folder = folder;
    }

    static void main(String[] arguments) throws Exception {
        String whet = ROOT.resolveSibling("whet").toString();
        Path kept = null;
        for (var words = List.of(arguments).iterator(); words.hasNext(); ) {
            String word = words.next();
            if (word.equals("--whet") && words.hasNext()) whet = words.next();
            else if (word.equals("--keep") && words.hasNext()) kept = Files.createDirectories(Path.of(words.next()));
            else Benchmark.exit(word.equals("--help") ? 0 : 2, USAGE);
        }
        try (var meter = new Meter(ROOT.resolve("measure.c"))) {
            new MilBenchmark(whet, meter, kept == null ? meter.scratch() : kept).run();
        } catch (Meter.Failure failure) {
            Benchmark.exit(1, "bench/mil: " + failure.getMessage() + "\n");
        }
    }

    private void run() throws Exception {
        whet("", "--version"); // Builds Whet if need be, outside any measurement.
        double small = timePre(100_000);
        print("ten times the size takes %.1f times as long", timePre(1_000_000) / small);
        timeInterpreter();
    }

    private double timePre(int size) throws Exception {
        Path program = Files.write(folder.resolve("generated-" + size + ".mil"), MilGenerator.program(size));
        Meter.Reading reading = whet("", "opt", "--passes=pre", program);
        print("pre, %,9d instructions: %6.2f s, %5.0f MiB", size, reading.wallSeconds(), reading.peakBytes() / (1 << 20));
        return reading.wallSeconds();
    }

    /// Counts the steps in one run, and times another.
    private void timeInterpreter() throws Exception {
        String sieve = whet("", "c2ir", ROOT.resolve("primes.minic")).output();
        Path program = Files.writeString(folder.resolve("primes.mil"), sieve);
        Meter.Reading report = whet(SIEVE_INPUT, "compare", "--format=json", "--pipeline=O0", "--max-steps=9000000000", program);
        long steps = Long.parseLong(STEPS.matcher(report.output()).results().findFirst().orElseThrow().group(1));
        double seconds = whet(SIEVE_INPUT, "run", "--interpret", "-O0", program).wallSeconds();
        print("interpreter: %,d instructions in %.2f s, %.0f million a second", steps, seconds, steps / seconds / 1e6);
    }

    private Meter.Reading whet(String input, Object... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(whet));
        for (Object argument : arguments) command.add(argument.toString());
        return meter.measure(command, input);
    }

    private static void print(String format, Object... figures) {
        System.out.printf(Locale.ROOT, format + "%n", figures);
    }
}
