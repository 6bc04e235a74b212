import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Runs commands and measures them, through `measure.c`. It has a scratch folder, which closing deletes.
final class Meter implements AutoCloseable {
    record Reading(double wallSeconds, double processorSeconds, double peakBytes, String output) {}

    /// A command did not succeed.
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(String message) {
            super(message);
        }
    }

    private final Path scratch;

    Meter(Path source) throws IOException, InterruptedException, Failure {
        this(source, Files.createTempDirectory("whet-bench"));
    }

    Meter(Path source, Path scratch) throws IOException, InterruptedException, Failure {
        this.scratch = scratch;
        execute(List.of(
                "gcc",
                "-O1",
                source.toString(),
                "-o",
                scratch.resolve("measure").toString()));
    }

    Path scratch() {
        return scratch;
    }

    Reading measure(List<String> command) throws IOException, InterruptedException, Failure {
        return measure(command, "");
    }

    Reading measure(List<String> command, String input) throws IOException, InterruptedException, Failure {
        Path report = scratch.resolve("report");
        List<String> measured =
                new ArrayList<>(List.of(scratch.resolve("measure").toString(), report.toString()));
        measured.addAll(command);
        String output = execute(measured, input);
        String[] figures = Files.readString(report).strip().split(" ");
        return new Reading(
                Double.parseDouble(figures[0]),
                Double.parseDouble(figures[1]),
                Long.parseLong(figures[2]) * 1024.0,
                output);
    }

    /// The bytes of machine code in an object file.
    long codeSize(Path object) throws IOException, InterruptedException, Failure {
        return execute(List.of("size", "-A", object.toString()))
                .lines()
                .filter(line -> line.startsWith(".text"))
                .mapToLong(line -> Long.parseLong(line.split(" +")[1]))
                .sum();
    }

    /// Returns the standard output.
    String execute(List<String> command) throws IOException, InterruptedException, Failure {
        return execute(command, "");
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(scratch)) {
            for (Path file : files.toList().reversed()) Files.delete(file);
        }
    }

    private String execute(List<String> command, String input) throws IOException, InterruptedException, Failure {
        Path typed = Files.writeString(scratch.resolve("input"), input);
        Path errors = scratch.resolve("errors");
        Process process =
                new ProcessBuilder(command).redirectInput(typed.toFile()).redirectError(errors.toFile()).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        int status = process.waitFor();
        if (status == 0) return output;
        String complaint = new String(Files.readAllBytes(errors), StandardCharsets.UTF_8);
        throw new Failure("status " + status
                + complaint.lines().findFirst().map(": "::concat).orElse(""));
    }
}
