import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// Runs commands and measures them, through `measure.c`.
final class Meter {
    record Reading(double wallSeconds, double processorSeconds, double peakBytes, String output) {}

    /// A command did not succeed.
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(String message) {
            super(message);
        }
    }

    private final Path scratch;

    Meter(Path source, Path scratch) throws IOException, InterruptedException, Failure {
        this.scratch = scratch;
        execute(List.of(
                "gcc",
                "-O1",
                source.toString(),
                "-o",
                scratch.resolve("measure").toString()));
    }

    Reading measure(List<String> command) throws IOException, InterruptedException, Failure {
        Path report = scratch.resolve("report");
        List<String> measured =
                new ArrayList<>(List.of(scratch.resolve("measure").toString(), report.toString()));
        measured.addAll(command);
        String output = execute(measured);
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
        Path errors = scratch.resolve("errors");
        Process process =
                new ProcessBuilder(command).redirectError(errors.toFile()).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        int status = process.waitFor();
        if (status == 0) return output;
        String complaint = new String(Files.readAllBytes(errors), StandardCharsets.UTF_8);
        throw new Failure("status " + status
                + complaint.lines().findFirst().map(": "::concat).orElse(""));
    }
}
