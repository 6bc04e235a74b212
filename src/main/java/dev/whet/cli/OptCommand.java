package dev.whet.cli;

import dev.whet.ir.text.IrPrinter;
import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.Options;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// `whet opt`.
@Command(
        name = "opt",
        description = {
            "Print a program as Whet IR after optimizing it, or as any stage leaves it.",
            "With neither -O nor --passes, nothing is optimized."
        })
final class OptCommand implements Callable<Integer> {
    private final Streams streams;

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Option(
            names = "--target",
            paramLabel = "STAGE",
            description = "Stop after this stage and print what it made; 'whet stages' lists them.")
    private @Nullable String target;

    @Option(names = "-o", paramLabel = "OUTPUT", description = "Write to this file.")
    private Path outputPath = Output.STANDARD.path();

    OptCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        Options options = source.toOptions();
        if (!source.pipeline().isChosen()) options.passes(List.of());
        var output = new Output(outputPath);
        output.checkIsNoneOf(List.of(source.file()));
        Compilation compilation = source.open(options, streams);
        String text = target == null ? IrPrinter.print(compilation.optimized()) : compilation.dump(target);
        try (var scratch = new Scratch()) {
            output.write(text.getBytes(StandardCharsets.UTF_8), streams, scratch);
        }
        return ExitStatus.DONE;
    }
}
