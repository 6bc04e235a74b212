package dev.whet.cli;

import dev.whet.report.Behaviour;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Runs the user's program in a process of its own.
final class ChildProgram {
    /// Where the launcher keeps the user's `LC_ALL`, which it replaces so that Java reads file names as UTF-8.
    private static final String SAVED_LOCALE = "WHET_SAVED_LC_ALL";

    /// Allows for a busy machine.
    private static final long SLACK_NANOSECONDS = TimeUnit.SECONDS.toNanos(5);

    private static final long POLL_MILLISECONDS = 20;

    private ChildProgram() {}

    /// A command in the user's own environment.
    static ProcessBuilder command(List<String> words) {
        var command = new ProcessBuilder(words);
        String saved = command.environment().remove(SAVED_LOCALE);
        if (saved != null && saved.isEmpty()) command.environment().remove("LC_ALL");
        else if (saved != null) command.environment().put("LC_ALL", saved);
        return command;
    }

    /// Runs a command out of sight, and stops it if it takes far longer or prints more than `expected`.
    static Behaviour observe(ProcessBuilder command, InputStream input, @Nullable Behaviour expected)
            throws IOException {
        try (var scratch = new Scratch()) {
            Path output = scratch.file("output");
            Path errors = scratch.file("errors");
            long start = System.nanoTime();
            Process process =
                    scratch.start(command.redirectOutput(output.toFile()).redirectError(errors.toFile()));
            Thread.ofPlatform().daemon().start(() -> feed(input, process));
            int room = Behaviour.outputLimit(expected);
            boolean stopped = false;
            while (!stopped && !endsWithin(process, POLL_MILLISECONDS)) {
                stopped = System.nanoTime() - start > Behaviour.effortLimit(expected, SLACK_NANOSECONDS)
                        || Files.size(output) > room
                        || Files.size(errors) > Behaviour.MAX_OUTPUT;
            }
            if (stopped) stop(process);
            int status = process.onExit().join().exitValue();
            boolean overflowed = Files.size(output) > Behaviour.MAX_OUTPUT;
            String ending = stopped || overflowed ? Behaviour.STOPPED : "exited with status " + status;
            return new Behaviour(
                    startOf(output, room),
                    startOf(errors, Behaviour.MAX_OUTPUT),
                    ending,
                    status,
                    System.nanoTime() - start);
        }
    }

    static void stop(Process process) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    static boolean endsWithin(Process process, long milliseconds) throws IOException {
        try {
            return process.waitFor(milliseconds, TimeUnit.MILLISECONDS);
        } catch (InterruptedException interruption) {
            throw new IOException("interrupted", interruption);
        }
    }

    private static void feed(InputStream input, Process process) {
        try (OutputStream pipe = process.getOutputStream()) {
            byte[] buffer = new byte[1 << 13];
            for (int count = input.read(buffer); count >= 0; count = input.read(buffer)) {
                pipe.write(buffer, 0, count);
                pipe.flush();
            }
        } catch (IOException _) {
            // The program has ended without reading it all.
        }
    }

    private static byte[] startOf(Path file, int length) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(length);
        }
    }
}
