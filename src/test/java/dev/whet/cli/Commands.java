package dev.whet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/// Runs Whet, gcc and the programs that they build.
final class Commands {
    /// Stops a miscompiled program from hanging the tests. No sound program comes near it.
    private static final int PATIENCE_SECONDS = 300;

    record Result(int status, String out, String err) {
        /// The standard output, given that the command succeeded.
        String succeeded() {
            assertEquals(0, status, () -> "the command failed:\n" + err + out);
            return out;
        }

        /// Checks the status, and that the error output holds `message` and no stack trace.
        void failed(int expectedStatus, String message) {
            assertEquals(expectedStatus, status, err);
            assertTrue(err.contains(message), err);
            assertFalse(err.contains("\tat "), err);
        }
    }

    private Commands() {}

    /// Runs `whet` in this process. Arguments are strings, paths or lists of those.
    static Result whet(Object... arguments) {
        return whetWithInput("", arguments);
    }

    static Result whetWithInput(String input, Object... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var in = new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8));
        int status =
                Main.run(words(arguments), new Streams(in, out, new PrintStream(err, true, StandardCharsets.UTF_8)));
        return new Result(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /// `whet` in a JVM of its own, for what depends on a process's streams, folder or environment.
    static ProcessBuilder whetProcess(Object... arguments) {
        return new ProcessBuilder(words(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                List.of("-ea", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED"),
                List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()),
                List.of(arguments)));
    }

    static Result run(Object... command) throws IOException, InterruptedException {
        return run(new ProcessBuilder(words(command)), "");
    }

    static Result run(ProcessBuilder command, String input) throws IOException, InterruptedException {
        Path in = Files.writeString(Files.createTempFile("in", null), input);
        Path out = Files.createTempFile("out", null);
        Path err = Files.createTempFile("err", null);
        Process process = command.redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertTrue(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS), () -> command.command() + " did not end");
            return new Result(process.exitValue(), read(out), read(err));
        } finally {
            process.destroyForcibly();
            for (Path file : List.of(in, out, err)) {
                Files.delete(file);
            }
        }
    }

    /// Builds a program in `folder` with `whet cc`, runs it, and returns what it printed.
    static String buildAndRun(Path folder, Object... arguments) throws IOException, InterruptedException {
        Path program = folder.resolve("by-whet");
        whet("cc", "-o", program, List.of(arguments), "-lm").succeeded();
        return run(program).succeeded();
    }

    /// The same with gcc.
    static String buildAndRunWithGcc(Path folder, Object... arguments) throws IOException, InterruptedException {
        Path program = folder.resolve("by-gcc");
        run("gcc", "-w", "-o", program, List.of(arguments), "-lm").succeeded();
        return run(program).succeeded();
    }

    /// The files of a folder whose names end with `extension`, sorted. There must be some.
    static List<Path> filesIn(String folder, String extension) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            List<Path> found = files.filter(file -> file.toString().endsWith(extension))
                    .sorted()
                    .toList();
            assertFalse(found.isEmpty(), folder);
            return found;
        }
    }

    static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }

    private static List<String> words(Object... arguments) {
        return Stream.of(arguments)
                .flatMap(each ->
                        each instanceof List<?> list ? words(list.toArray()).stream() : Stream.of(each.toString()))
                .toList();
    }
}
