package dev.whet.cli;

import dev.whet.link.Toolchain;
import dev.whet.pipeline.Workload;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/// The runs of `whet explore --input`. Each gets the same input and arguments, and what it prints is dropped.
final class HiddenRuns implements Workload {
    /// About what the counting interpreter manages.
    private static final long STEPS_PER_SECOND = 50_000_000;

    private final byte[] input;
    private final List<String> arguments;
    private final int maxSeconds;
    private final Scratch scratch;
    private final Streams streams;

    HiddenRuns(byte[] input, List<String> arguments, int maxSeconds, Scratch scratch, Streams streams) {
        this.input = input;
        this.arguments = arguments;
        this.maxSeconds = maxSeconds;
        this.scratch = scratch;
        this.streams = streams;
    }

    @Override
    public InputStream input() {
        return new ByteArrayInputStream(input);
    }

    @Override
    public long maxSteps() {
        return maxSeconds * STEPS_PER_SECOND;
    }

    @Override
    public boolean runsNativeCode() {
        return Trials.obstacleToNativeCode() == null;
    }

    @Override
    public Path newFile() throws IOException {
        return scratch.file("counts").toAbsolutePath();
    }

    @Override
    public byte[] run(byte[] object, Path file) throws IOException {
        Path program = link(object);
        List<String> words = new ArrayList<>(List.of(program.toString()));
        words.addAll(arguments);
        Process process = scratch.start(ChildProgram.command(words)
                .redirectInput(scratch.file("input", input).toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD));
        if (!ChildProgram.endsWithin(process, TimeUnit.SECONDS.toMillis(maxSeconds))) {
            ChildProgram.stop(process);
            throw new IOException(
                    "it had not ended after " + maxSeconds + " s; give a smaller input, or raise --max-seconds");
        }
        return Files.readAllBytes(file);
    }

    private Path link(byte[] object) throws IOException {
        Path program = scratch.file("program").toAbsolutePath();
        List<String> inputs = new ArrayList<>(Toolchain.linkerInput(scratch.file("program.o", object)));
        inputs.add("-lm");
        scratch.toolchain().link(inputs, program, streams.err());
        return program;
    }
}
