import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Times Whet's compiling, by the clock. It uses servers of its own, and leaves none behind.
final class CompileTime {
    private static final String USAGE = """
            usage: bench/compile [large] [many] [growth] [start] [FOLDER...]

              large    duktape.c and sqlite3.c, against gcc
              many     the small benchmark programs, a process for each, against gcc
              growth   ten times the input, for several shapes of code
              start    `whet run` on a small program of each language
              FOLDER   like `many`, with the C files in FOLDER

            With no argument, it measures all four.
            """;

    private static final List<String> PARTS = List.of("large", "many", "growth", "start");
    private static final Path PROJECT = Path.of(System.getProperty("bench")).getParent();
    private static final String WHET = PROJECT.resolve("whet").toString();
    private static final Path DUKTAPE = Path.of("/usr/share/duktape/duktape.c");
    private static final int REPEATS = 3;
    private static final int REPETITIONS = 1000;

    private final Path scratch;
    private final Meter meter;
    private final Table time = new Table("Compile time (clock)", "ms", 1e-3, List.of("gcc", "running", "new", "off"));
    private final Table memory = new Table("Peak memory", "MiB", 1 << 20, List.of("gcc", "running", "off"));
    private final Table growth = new Table("Growth at -O2", "ms", 1e-3, List.of("once", "tenfold"));
    private Path runtimeFolder;

    private CompileTime(Meter meter) throws Exception {
        this.scratch = meter.scratch();
        this.runtimeFolder = scratch;
        this.meter = meter;
        meter.execute(List.of(WHET, "--version")); // The launcher builds Whet on first use.
    }

    static void main(String[] arguments) throws Exception {
        List<String> parts = arguments.length == 0 ? PARTS : List.of(arguments);
        if (!parts.stream().allMatch(part -> PARTS.contains(part) || Files.isDirectory(Path.of(part)))) {
            System.err.print(USAGE);
            System.exit(parts.contains("--help") ? 0 : 2);
        }
        try (var meter = new Meter(PROJECT.resolve("bench/measure.c"))) {
            new CompileTime(meter).measure(parts);
        }
    }

    private void measure(List<String> parts) throws Exception {
        for (String part : parts) {
            switch (part) {
                case "large" -> largeFiles();
                case "many" -> compare("small programs", "-O2", smallPrograms());
                case "growth" -> growth();
                case "start" -> start();
                default -> compare(Path.of(part).toRealPath().toFile().getName(), "-O2", sourcesIn(Path.of(part)));
            }
        }
        Stream.of(time, memory, growth).filter(table -> !table.isEmpty()).forEach(Table::print);
    }

    private void largeFiles() throws Exception {
        Sqlite.fetch();
        compare("duktape.c", "-O0", List.of(DUKTAPE));
        compare("duktape.c", "-O2", List.of(DUKTAPE));
        compare("sqlite3.c", "-O2", List.of(Sqlite.SOURCE));
    }

    /// Those that are not a whole library.
    private static List<Path> smallPrograms() throws IOException {
        return sourcesIn(PROJECT.resolve("bench/programs")).stream()
                .filter(file -> !file.endsWith("duktape.c") && !file.endsWith("sqlite.c"))
                .toList();
    }

    private static List<Path> sourcesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".c")).sorted().toList();
        }
    }

    /// Measures Whet with a server that has yet to start, with one that is running, and with none.
    private void compare(String name, String level, List<Path> files) throws Exception {
        if (!files.stream().allMatch(Files::exists)) {
            System.err.println(name + ": skipped, because it is not installed");
            return;
        }
        String row = name + " " + level;
        System.err.println(row + "...");
        for (int i = 0; i < REPEATS; i++) {
            Meter.Reading gcc = build(List.of("gcc"), level, files);
            time.record(row, "gcc", gcc.wallSeconds());
            memory.record(row, "gcc", gcc.peakBytes());
            Meter.Reading alone = build(whet("off"), level, files);
            time.record(row, "off", alone.wallSeconds());
            memory.record(row, "off", alone.peakBytes());
            dismissServer();
            time.record(row, "new", build(whet("on"), level, files).wallSeconds());
            time.record(row, "running", build(whet("on"), level, files).wallSeconds());
            memory.record(row, "running", serverPeakBytes());
        }
    }

    private void growth() throws Exception {
        for (Shape shape : Shape.values()) {
            System.err.println(shape.title() + "...");
            List<Path> small = List.of(Files.writeString(scratch.resolve("small.c"), shape.source(REPETITIONS)));
            List<Path> large = List.of(Files.writeString(scratch.resolve("large.c"), shape.source(10 * REPETITIONS)));
            for (int i = 0; i < REPEATS; i++) {
                growth.record(shape.title(), "once", build(whet("on"), "-O2", small).wallSeconds());
                growth.record(shape.title(), "tenfold", build(whet("on"), "-O2", large).wallSeconds());
            }
        }
    }

    private void start() throws Exception {
        System.out.println("whet run, to the program's end");
        Path mil = scratch.resolve("tiles.mil");
        Path tiles = PROJECT.resolve("examples/tutorial/tiles.c");
        Files.writeString(mil, meter.execute(List.of(WHET, "opt", "--lang=minic", tiles.toString())));
        Path input = tiles.resolveSibling("tiles.in");
        for (Path program : List.of(PROJECT.resolve("examples/hello.c"), PROJECT.resolve("examples/primes.d"), mil)) {
            double least = Double.MAX_VALUE;
            for (int i = 0; i < REPEATS; i++) {
                var command = List.of("sh", "-c", "exec \"$0\" run \"$1\" <\"$2\"", WHET, program.toString(), input.toString());
                least = Math.min(least, meter.measure(command).wallSeconds());
            }
            System.out.printf("  %-22s%9.0f ms%n", program.getFileName(), least * 1e3);
        }
        System.out.println();
    }

    private List<String> whet(String server) {
        return List.of("env", "WHET_SERVER=" + server, "XDG_RUNTIME_DIR=" + runtimeFolder, WHET, "cc");
    }

    private Meter.Reading build(List<String> compiler, String level, List<Path> files) throws Exception {
        double seconds = 0;
        double peak = 0;
        for (Path file : files) {
            List<String> command = new ArrayList<>(compiler);
            command.addAll(List.of(level, "-w", "-c", file.toString(), "-o", scratch.resolve("out.o").toString()));
            Meter.Reading reading = meter.measure(command);
            seconds += reading.wallSeconds();
            peak = Math.max(peak, reading.peakBytes());
        }
        return new Meter.Reading(seconds, Double.NaN, peak, "");
    }

    /// A server leaves when its socket is deleted.
    private void dismissServer() throws IOException {
        if (!runtimeFolder.equals(scratch)) delete(runtimeFolder);
        runtimeFolder = Files.createTempDirectory(scratch, "");
    }

    /// The server's work folder is named after its process.
    private double serverPeakBytes() throws IOException {
        for (String folder : runtimeFolder.toFile().listFiles()[0].list()) {
            if (!folder.startsWith("work-")) continue;
            for (String line : Files.readAllLines(Path.of("/proc", folder.substring("work-".length()), "status"))) {
                if (line.startsWith("VmHWM:")) return Long.parseLong(line.replaceAll("\\D", "")) * 1024.0;
            }
        }
        return Double.NaN;
    }

    /// Tolerates a server that is deleting its own files at the same time.
    private static void delete(Path folder) {
        File[] children = folder.toFile().listFiles();
        for (int i = 0; children != null && i < children.length; i++) delete(children[i].toPath());
        folder.toFile().delete();
    }
}
