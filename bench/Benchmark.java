import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Builds each of `programs/*.c` with each compiler, runs it, and checks that all print what gcc's build does. A
/// program with a folder of the same name runs once on each file in it.
final class Benchmark {
    private static final String USAGE = """
            usage: bench/run [OPTION...] [WORKLOAD...]

              WORKLOAD        only those whose names start like this
              --repeat N      keep the best of N measurements (default 3)
              --flags FLAGS   give every compiler these instead of -O2
              --own FLAGS     give only Whet these instead
              --profile       build with a profile of the program's own workloads, in Whet's column only
              --whet COMMAND  measure this launcher instead of ./whet
              --no-clang      leave clang-19 out even if it is installed
              --diesel        Whet builds diesel/*.d, and the others the same algorithms in C
              --list          name the workloads, and stop
            """;

    private static final Path ROOT = Path.of(System.getProperty("bench"));

    private static final List<String> FLAGS = List.of("-w", "-I/usr/share/duktape", "-I" + Sqlite.FOLDER);

    private static final List<String> WITH_VALUE = List.of("--repeat", "--whet", "--flags", "--own");

    private record Library(Path file, String debianPackage) {}

    private static final Library STB = new Library(Path.of("/usr/include/stb/stb_image.h"), "libstb-dev");
    private static final Map<String, Library> LIBRARIES = Map.of(
            "duktape",
            new Library(Path.of("/usr/share/duktape/duktape.c"), "duktape-dev"),
            "sqlite",
            new Library(Sqlite.SOURCE, "npm"),
            "stb-decode",
            STB,
            "stb-encode",
            STB,
            "xxhash",
            new Library(Path.of("/usr/include/xxhash.h"), "libxxhash-dev"));

    private record Workload(String name, List<String> arguments) {}

    private record Program(String name, Path source, List<Workload> workloads) {}

    private final Map<String, List<String>> compilers;
    private final int repeats;
    private final boolean profiles;
    private final Path scratch;
    private final Meter meter;
    private final Table runTime;
    private final Table compileTime;
    private final Table compilerMemory;
    private final Table codeSize;
    private final List<String> failures = new ArrayList<>();

    private Benchmark(Map<String, List<String>> compilers, int repeats, boolean profiles, Meter meter) {
        this.profiles = profiles;
        this.compilers = compilers;
        this.repeats = repeats;
        this.scratch = meter.scratch();
        this.meter = meter;
        List<String> names = List.copyOf(compilers.keySet());
        runTime = new Table("Run time (processor)", "ms", 1e-3, names);
        compileTime = new Table("Compile time (clock)", "ms", 1e-3, names);
        compilerMemory = new Table("Peak compiler memory", "MiB", 1 << 20, names);
        codeSize = new Table("Code size", "KiB", 1 << 10, names);
    }

    static void main(String[] arguments) throws Exception {
        Map<String, List<String>> compilers = new LinkedHashMap<>();
        compilers.put("gcc", List.of("gcc"));
        compilers.put("whet", List.of(ROOT.resolveSibling("whet").toString(), "cc"));
        if (isInstalled("clang-19")) compilers.put("clang", List.of("clang-19"));
        List<String> prefixes = new ArrayList<>();
        int repeats = 3;
        boolean list = false;
        boolean profiles = false;
        String flags = "-O2";
        String ownFlags = "";
        String folder = "programs";
        for (var words = List.of(arguments).iterator(); words.hasNext(); ) {
            String word = words.next();
            String value = WITH_VALUE.contains(word) && words.hasNext() ? words.next() : "";
            switch (word) {
                case "--help" -> exit(0, USAGE);
                case "--list" -> list = true;
                case "--profile" -> profiles = true;
                case "--flags" -> flags = value;
                case "--own" -> ownFlags = value;
                case "--diesel" -> folder = "diesel";
                case "--no-clang" -> compilers.remove("clang");
                case "--whet" -> compilers.put("whet", List.of(value, "cc"));
                case "--repeat" -> repeats = value.matches("[0-9]{1,6}") ? Integer.parseInt(value) : 0;
                default -> prefixes.add(word);
            }
        }
        if (repeats == 0) exit(2, "bench/run: --repeat needs a positive number\n");
        if (flags.isBlank()) exit(2, "bench/run: --flags needs some flags\n");
        for (var compiler : compilers.entrySet()) {
            String chosen = compiler.getKey().equals("whet") && !ownFlags.isBlank() ? ownFlags : flags;
            compiler.setValue(extended(compiler.getValue(), chosen.strip().split("\\s+")));
        }
        List<Program> programs = select(folder, prefixes);
        if (list) programs.forEach(program -> program.workloads().forEach(each -> System.out.println(each.name())));
        else run(compilers, repeats, profiles, programs);
    }

    private static void run(Map<String, List<String>> compilers, int repeats, boolean profiles, List<Program> programs)
            throws Exception {
        if (!isInstalled("gcc")) exit(2, "bench/run: gcc is the baseline, and it is not installed\n");
        List<String> failures;
        try (var meter = new Meter(ROOT.resolve("measure.c"))) {
            failures = new Benchmark(compilers, repeats, profiles, meter).compare(programs);
        }
        if (!failures.isEmpty()) exit(1, String.join("\n", failures) + "\n");
    }

    private static List<String> extended(List<String> command, String... words) {
        return Stream.concat(command.stream(), Stream.of(words)).toList();
    }

    static void exit(int status, String message) {
        (status == 0 ? System.out : System.err).print(message);
        System.exit(status);
    }

    private static boolean isInstalled(String command) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, command)));
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    private static String stem(Path file) {
        return file.getFileName().toString().replaceFirst("\\.\\w+$", "");
    }

    private static List<Program> select(String folder, List<String> prefixes) throws IOException {
        List<Program> programs = new ArrayList<>();
        List<String> unmatched = new ArrayList<>(prefixes);
        for (Path source : filesIn(ROOT.resolve(folder))) {
            if (!source.toString().endsWith(".c")) continue;
            List<Workload> chosen = workloadsOf(source).stream()
                    .filter(each -> prefixes.isEmpty() || prefixes.stream().anyMatch(each.name()::startsWith))
                    .toList();
            chosen.forEach(each -> unmatched.removeIf(each.name()::startsWith));
            if (!chosen.isEmpty()) programs.add(new Program(stem(source), source, chosen));
        }
        if (!unmatched.isEmpty())
            exit(2, "bench/run: '" + unmatched.getFirst() + "' is no option or workload\n" + USAGE);
        return programs;
    }

    private static List<Workload> workloadsOf(Path source) throws IOException {
        Path inputs = source.resolveSibling(stem(source));
        if (!Files.isDirectory(inputs)) return List.of(new Workload(stem(source), List.of()));
        return filesIn(inputs).stream()
                .map(input -> new Workload(stem(source) + "/" + stem(input), List.of(input.toString())))
                .toList();
    }

    /// Prints the tables, and returns what went wrong.
    private List<String> compare(List<Program> programs) throws IOException, InterruptedException {
        // The launcher builds Whet on first use, which must not be timed.
        attempt("whet", () -> meter.execute(List.of(compilers.get("whet").getFirst(), "--version")));
        for (Program program : programs) {
            if (program.name().equals("sqlite")) Sqlite.fetch();
            Library library = LIBRARIES.get(program.name());
            if (library != null && !Files.exists(library.file())) {
                System.err.println(
                        program.name() + ": skipped, because " + library.debianPackage() + " is not installed");
                continue;
            }
            System.err.println(program.name() + "...");
            List<String> built = new ArrayList<>();
            for (String compiler : compilers.keySet()) {
                if (attempt(compiler + " building " + program.name(), () -> build(program, compiler)))
                    built.add(compiler);
            }
            for (Workload workload : program.workloads()) time(workload, built);
        }
        Stream.of(runTime, compileTime, compilerMemory, codeSize).forEach(Table::print);
        return failures;
    }

    private void build(Program program, String compiler) throws IOException, InterruptedException, Meter.Failure {
        Path object = scratch.resolve(compiler + ".o");
        List<String> command = new ArrayList<>(compilers.get(compiler));
        command.addAll(FLAGS);
        Path inDiesel = program.source().resolveSibling(program.name() + ".d");
        Path source = compiler.equals("whet") && Files.exists(inDiesel) ? inDiesel : program.source();
        command.addAll(List.of("-c", source.toString(), "-o", object.toString()));
        if (profiles && compiler.equals("whet")) command.add("-fprofile-use=" + train(program, command));
        for (int i = 0; i < repeats; i++) {
            Meter.Reading reading = meter.measure(command);
            compileTime.record(program.name(), compiler, reading.wallSeconds());
            compilerMemory.record(program.name(), compiler, reading.peakBytes());
        }
        codeSize.record(program.name(), compiler, meter.codeSize(object));
        link(compiler);
    }

    /// Returns the program's path.
    private String link(String compiler) throws IOException, InterruptedException, Meter.Failure {
        String program = scratch.resolve(compiler).toString();
        meter.execute(List.of("gcc", program + ".o", "-lm", "-o", program));
        return program;
    }

    /// Runs an instrumented build on each workload, and returns the profile.
    private Path train(Program program, List<String> command) throws IOException, InterruptedException, Meter.Failure {
        Path profile = scratch.resolve(program.name() + ".profile");
        meter.execute(extended(command, "-fprofile-generate=" + profile));
        List<String> instrumented = List.of(link("whet"));
        for (Workload workload : workloadsOf(program.source())) {
            meter.execute(extended(instrumented, workload.arguments().toArray(String[]::new)));
        }
        return profile;
    }

    /// The compilers take turns, so that a busy spell slows them all alike.
    private void time(Workload workload, List<String> built) throws IOException, InterruptedException {
        Map<String, String> outputs = new HashMap<>();
        List<String> sound = new ArrayList<>(built);
        for (int i = 0; i < repeats; i++) {
            for (String compiler : List.copyOf(sound)) {
                boolean agrees =
                        attempt(compiler + "'s " + workload.name(), () -> timeOnce(workload, compiler, outputs));
                if (!agrees) sound.remove(compiler);
            }
        }
    }

    private void timeOnce(Workload workload, String compiler, Map<String, String> outputs)
            throws IOException, InterruptedException, Meter.Failure {
        List<String> command = new ArrayList<>(workload.arguments());
        command.addFirst(scratch.resolve(compiler).toString());
        Meter.Reading reading = meter.measure(command);
        outputs.putIfAbsent(compiler, reading.output());
        if (!reading.output().equals(outputs.get("gcc"))) throw new Meter.Failure("the output differs from gcc's");
        runTime.record(workload.name(), compiler, reading.processorSeconds());
    }

    private interface Task {
        void run() throws IOException, InterruptedException, Meter.Failure;
    }

    private boolean attempt(String subject, Task task) throws InterruptedException {
        try {
            task.run();
            return true;
        } catch (Meter.Failure | IOException failure) {
            failures.add("FAILED: " + subject + ": " + failure.getMessage());
            return false;
        }
    }
}
