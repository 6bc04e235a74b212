package dev.whet.cli;

import dev.whet.ir.text.IrPrinter;
import dev.whet.link.Toolchain;
import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.CountedRun;
import dev.whet.pipeline.OptLimit;
import dev.whet.pipeline.Options;
import dev.whet.report.Behaviour;
import dev.whet.report.Bisection;
import dev.whet.report.Replay;
import dev.whet.source.CompileException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The ways in which `--verify` builds and runs a program. Each run gets the same arguments and standard input.
final class Trials implements AutoCloseable {
    private static final long SLACK_STEPS = 100_000;

    private interface Build<T> {
        T run(Streams quiet) throws IOException;
    }

    private final List<String> arguments;
    private final Streams streams;
    private final Replay input;
    private final Scratch scratch = new Scratch();

    Trials(List<String> arguments, Streams streams) {
        this.arguments = arguments;
        this.streams = streams;
        this.input = new Replay(streams.in());
    }

    /// Why programs must be interpreted here, if they must.
    static @Nullable String obstacleToNativeCode() {
        if (!Toolchain.hostRunsNativeCode()) return "this is not x86-64 Linux";
        return Toolchain.find().isEmpty() ? "there is no 'cc' on the PATH to link with" : null;
    }

    Behaviour verifyNatively(CcRequest request, @Nullable OptLimit limit) throws IOException {
        Path wanted = request.output;
        Path wantedRule = request.makeRule.file;
        Path program = scratch.file("program").toAbsolutePath();
        request.output = program;
        request.makeRule.file = scratch.file("rule");
        try {
            return verify(limit, (steps, expected) -> {
                request.options.steps(steps);
                quietly(quiet -> {
                    if (CcCommand.build(request, quiet, scratch) == ExitStatus.DONE) return program;
                    throw CompileException.alreadyReported();
                });
                return ChildProgram.observe(
                        ChildProgram.command(withArguments(program.toString())), input.open(), expected);
            });
        } finally {
            request.output = wanted;
            request.makeRule.file = wantedRule;
        }
    }

    Behaviour verifyInterpreted(SourceOptions source, Options options) throws IOException {
        Path file = scratch.file("program.wir");
        return verify(source.limit(), (steps, expected) -> {
            options.steps(steps);
            if (source.language().isTeaching()) return quietly(quiet -> count(source.open(options, quiet), expected));
            Files.writeString(
                    file,
                    this.<String>quietly(
                            quiet -> IrPrinter.print(source.open(options, quiet).optimized())));
            // The interpreter gives a program the streams of its own process.
            List<String> words = withArguments(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "--enable-native-access=ALL-UNNAMED",
                    "-XX:+SuppressFatalErrorMessage",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Main.class.getName(),
                    "run",
                    "--interpret",
                    "-O0",
                    file.toString(),
                    "--");
            return ChildProgram.observe(new ProcessBuilder(words), input.open(), expected);
        });
    }

    private Behaviour verify(@Nullable OptLimit limit, Bisection.Subject subject) throws IOException {
        return Bisection.verify(subject, Objects.requireNonNullElse(limit, OptLimit.EVERYTHING));
    }

    private Behaviour count(Compilation compilation, @Nullable Behaviour expected) {
        var output = new Capture(Behaviour.outputLimit(expected));
        try {
            CountedRun run = compilation.count(input.open(), output, Behaviour.effortLimit(expected, SLACK_STEPS));
            if (!run.ended()) return output.stopped();
            if (run.error().isEmpty()) {
                return new Behaviour(output.toByteArray(), new byte[0], "ended", ExitStatus.DONE, run.steps());
            }
            byte[] message = (run.place() + ": error: " + run.error() + "\n").getBytes(StandardCharsets.UTF_8);
            return new Behaviour(
                    output.toByteArray(),
                    message,
                    "failed with '" + run.error() + "'",
                    ExitStatus.BAD_INPUT,
                    run.steps());
        } catch (RuntimeException failure) {
            if (output.isFull()) return output.stopped();
            throw failure;
        }
    }

    /// Holds a program's output, and ends the program when there is too much.
    private static final class Capture extends ByteArrayOutputStream {
        private final int room;

        Capture(int room) {
            this.room = room;
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            if (isFull()) throw CompileException.alreadyReported();
        }

        boolean isFull() {
            return size() > room;
        }

        Behaviour stopped() {
            return new Behaviour(toByteArray(), new byte[0], Behaviour.STOPPED, ExitStatus.BAD_INPUT, 0);
        }
    }

    /// Shows a build's messages only if it fails.
    private <T> T quietly(Build<T> build) throws IOException {
        var messages = new ByteArrayOutputStream();
        try {
            return build.run(streams.withErrorsTo(messages));
        } catch (CompileException failure) {
            messages.writeTo(streams.err());
            throw failure;
        }
    }

    private List<String> withArguments(String... command) {
        List<String> words = new ArrayList<>(List.of(command));
        words.addAll(arguments);
        return words;
    }

    @Override
    public void close() {
        scratch.close();
    }
}
