import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Times Whet's compiling. It uses servers of its own, and leaves none behind.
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
    /// A build is not repeated once gcc has spent this long on it.
    private static final int ENOUGH_SECONDS = 10;

    private static final List<String> COLUMNS = List.of("gcc", "running", "new", "off");
    private static final int REPETITIONS = 1000;

    private final Path scratch;
    private final Meter meter;
    private final Table time = new Table("Compile time (clock)", "ms", 1e-3, COLUMNS);
    private final Table processorTime = new Table("Compile time (processor)", "ms", 1e-3, COLUMNS);
    private final Table memory = new Table("Peak memory", "MiB", 1 << 20, COLUMNS);
    private final Table growth = new Table("Growth at -O2 (processor)", "ms", 1e-3, List.of("once", "tenfold"));
    private final Table start = new Table("whet run, to the end", "ms", 1e-3, List.of("clock", "processor"));
    private Path runtimeFolder;

    private CompileTime(Meter meter) throws Exception {
        this.scratch = meter.scratch();
        this.runtimeFolder = Files.createTempDirectory(scratch, "");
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
            var benchmark = new CompileTime(meter);
            try {
                benchmark.measure(parts);
            } finally {
                delete(benchmark.runtimeFolder);
            }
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
        Stream.of(time, processorTime, memory, growth, start).filter(table -> !table.isEmpty()).forEach(Table::print);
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
        double spent = 0;
        for (int i = 0; i < REPEATS && spent < ENOUGH_SECONDS; i++) {
            Meter.Reading gcc = build(List.of("gcc"), level, files);
            spent += gcc.wallSeconds();
            record(row, "gcc", gcc);
            record(row, "off", build(whet("off"), level, files));
            dismissServer();
            record(row, "new", buildWithServer(level, files));
            record(row, "running", buildWithServer(level, files));
        }
    }

    private void record(String row, String column, Meter.Reading reading) {
        time.record(row, column, reading.wallSeconds());
        processorTime.record(row, column, reading.processorSeconds());
        memory.record(row, column, reading.peakBytes());
    }

    private void growth() throws Exception {
        for (Shape shape : Shape.values()) {
            System.err.println(shape.title() + "...");
            List<Path> small = List.of(Files.writeString(scratch.resolve("small.c"), shape.source(REPETITIONS)));
            List<Path> large = List.of(Files.writeString(scratch.resolve("large.c"), shape.source(10 * REPETITIONS)));
            build(whet("on"), "-O2", small); // Warms the server, which would otherwise flatter the ratio.
            growth.record(shape.title(), "tenfold", buildWithServer("-O2", large).processorSeconds());
            for (int i = 0; i < REPEATS; i++) {
                growth.record(shape.title(), "once", buildWithServer("-O2", small).processorSeconds());
            }
        }
    }

    private void start() throws Exception {
        Path mil = scratch.resolve("tiles.mil");
        Path tiles = PROJECT.resolve("examples/tutorial/tiles.c");
        Files.writeString(mil, meter.execute(List.of(WHET, "opt", "--lang=minic", tiles.toString())));
        Path input = tiles.resolveSibling("tiles.in");
        for (Path program : List.of(PROJECT.resolve("examples/hello.c"), PROJECT.resolve("examples/primes.d"), mil)) {
            for (int i = 0; i < REPEATS; i++) {
                var command = List.of("sh", "-c", "exec \"$0\" run \"$1\" <\"$2\"", WHET, program.toString(), input.toString());
                Meter.Reading reading = meter.measure(command);
                start.record(program.toFile().getName(), "clock", reading.wallSeconds());
                start.record(program.toFile().getName(), "processor", reading.processorSeconds());
            }
        }
    }

    private List<String> whet(String server) {
        return List.of("env", "WHET_SERVER=" + server, "XDG_RUNTIME_DIR=" + runtimeFolder, WHET, "cc");
    }

    private Meter.Reading build(List<String> compiler, String level, List<Path> files) throws Exception {
        double seconds = 0;
        double processorSeconds = 0;
        double peak = 0;
        for (Path file : files) {
            List<String> command = new ArrayList<>(compiler);
            command.addAll(List.of(level, "-w", "-c", file.toString(), "-o", scratch.resolve("out.o").toString()));
            Meter.Reading reading = meter.measure(command);
            seconds += reading.wallSeconds();
            processorSeconds += reading.processorSeconds();
            peak = Math.max(peak, reading.peakBytes());
        }
        return new Meter.Reading(seconds, processorSeconds, peak, "");
    }

    /// Counts the server's processor time and memory with the clients'.
    private Meter.Reading buildWithServer(String level, List<Path> files) throws Exception {
        double before = serverSeconds();
        Meter.Reading clients = build(whet("on"), level, files);
        double processorSeconds = clients.processorSeconds() + serverSeconds() - before;
        return new Meter.Reading(clients.wallSeconds(), processorSeconds, clients.peakBytes() + serverPeakBytes(), "");
    }

    /// A server leaves when its socket is deleted.
    private void dismissServer() throws IOException {
        delete(runtimeFolder);
        runtimeFolder = Files.createTempDirectory(scratch, "");
    }

    /// The server's work folder is named after its process.
    private Optional<ProcessHandle> server() throws IOException {
        for (File folder : runtimeFolder.toFile().listFiles(file -> file.getName().startsWith("whet-"))) {
            for (String name : folder.list()) {
                if (name.startsWith("work-")) return ProcessHandle.of(Long.parseLong(name.substring("work-".length())));
            }
        }
        return Optional.empty();
    }

    private double serverSeconds() throws IOException {
        return server().flatMap(process -> process.info().totalCpuDuration()).orElse(Duration.ZERO).toMillis() / 1e3;
    }

    private double serverPeakBytes() throws IOException {
        long process = server().orElseThrow(() -> new IOException("no compile server is running")).pid();
        for (String line : Files.readAllLines(Path.of("/proc/" + process + "/status"))) {
            if (line.startsWith("VmHWM:")) return Long.parseLong(line.replaceAll("\\D", "")) * 1024.0;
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
