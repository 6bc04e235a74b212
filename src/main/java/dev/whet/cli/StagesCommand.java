package dev.whet.cli;

import dev.whet.pipeline.StageInfo;
import dev.whet.pipeline.Whet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `whet stages`.
@Command(
        name = "stages",
        description = "List the pipeline's stages, in order (by default for C at -O2).",
        footer = {"", "Example:", "  whet stages examples/primes.d -O1"})
final class StagesCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "A file whose extension picks the language.")
    private Path file = Path.of("any.c");

    @Mixin
    private final PipelineOptions pipeline = new PipelineOptions();

    @Option(names = "--all", description = "List every pass that --passes can name instead.")
    private boolean all;

    StagesCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        var whet = new Whet(pipeline.toOptions(), streams.err()::print);
        List<StageInfo> stages = all ? Whet.passes() : whet.stages(pipeline.languageOf(file));
        int width =
                stages.stream().mapToInt(stage -> stage.name().length()).max().orElse(0);
        var text = new StringBuilder();
        for (StageInfo stage : stages) {
            text.append(stage.name()).repeat(' ', width + 2 - stage.name().length());
            text.append(stage.summary()).append('\n');
        }
        streams.print(text.toString());
        return ExitStatus.DONE;
    }
}
