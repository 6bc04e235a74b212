package dev.whet.cli;

import dev.whet.pipeline.Language;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Whet;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `whet c2ir`.
@Command(
        name = "c2ir",
        description = "Translate Mini C to MIL, with nothing optimized.",
        footer = {"", "Example:", "  whet c2ir examples/tutorial/tiles.c -o tiles.mil"})
final class C2irCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "The Mini C program; by default, standard input.")
    private Path file = Path.of("-");

    @Option(names = "-o", paramLabel = "OUTPUT", description = "Write to this file.")
    private Path outputPath = Output.STANDARD.path();

    C2irCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        var output = new Output(outputPath);
        output.checkIsNoneOf(List.of(file));
        var whet = new Whet(new Options().passes(List.of()), streams.err()::print);
        String text = whet.open(Inputs.read(file, streams), Language.MINI_C).source(false, false);
        try (var scratch = new Scratch()) {
            output.write(text.getBytes(StandardCharsets.UTF_8), streams, scratch);
        }
        return ExitStatus.DONE;
    }
}
