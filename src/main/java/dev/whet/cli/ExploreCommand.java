package dev.whet.cli;

import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.UsageException;
import dev.whet.pipeline.Workload;
import dev.whet.report.explore.Explorer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `whet explore`.
@Command(
        name = "explore",
        description = {
            "Write a web page that shows every stage of a compilation. It is one file, and works offline.",
            "The level is -O2 unless -O or --passes chooses another."
        },
        footer = {"", "Example:", "  whet explore examples/primes.c --against=O1 -o primes.html"})
final class ExploreCommand implements Callable<Integer> {
    private final Streams streams;

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Option(names = "--function", split = ",", paramLabel = "NAME", description = "Show only these functions.")
    private final List<String> functions = new ArrayList<>();

    @Option(
            names = "--against",
            paramLabel = "PIPELINE",
            description = "Set another pipeline beside it: O1, O2, or passes joined by commas.")
    private @Nullable String against;

    @Option(
            names = "--input",
            paramLabel = "FILE",
            description = "Run the program on this input after each pass, and count blocks and evaluations.")
    private @Nullable Path input;

    @Option(
            names = "--max-seconds",
            paramLabel = "N",
            description = "Give up on a run after about this long; by default ${DEFAULT-VALUE}.")
    private int maxSeconds = 10;

    @Parameters(index = "1..*", paramLabel = "ARG", description = "The arguments that --input runs the program with.")
    private final List<String> arguments = new ArrayList<>();

    @Option(
            names = "-o",
            paramLabel = "PAGE",
            description = "Write to this file, not to the source's name with .html in this folder.")
    private @Nullable Path outputPath;

    ExploreCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        checkOptions();
        Output output = output();
        try (var scratch = new Scratch()) {
            var subject = new Explorer.Subject(source.read(streams), source.language(), functions, workload(scratch));
            String page = new Explorer(subject, pipelines(), streams.err()::print).page();
            if (Files.exists(output.path())) output.checkIsNoneOf(headers());
            output.write(page.getBytes(StandardCharsets.UTF_8), streams, scratch);
        }
        return ExitStatus.DONE;
    }

    private List<Path> headers() throws IOException {
        Compilation compilation =
                source.open(source.toOptions(), streams.withErrorsTo(OutputStream.nullOutputStream()));
        compilation.check();
        return Inputs.headersOf(compilation);
    }

    private void checkOptions() {
        if (!arguments.isEmpty() && input == null) {
            throw new UsageException(
                    "give one file; '" + arguments.getFirst() + "' could only be an argument for --input");
        }
        if (source.verifies()) throw new UsageException("--verify is for 'whet run', 'whet opt' and 'whet cc'");
        if (maxSeconds < 1) throw new UsageException("--max-seconds must be at least 1");
        if (input == null) return;
        if (Inputs.isStandardInput(input) && Inputs.isStandardInput(source.file())) {
            throw new UsageException("the program and its input cannot both come from standard input");
        }
        String obstacle = Trials.obstacleToNativeCode();
        if (obstacle != null && !source.language().isTeaching()) {
            throw new UsageException("--input runs this language natively, but " + obstacle);
        }
    }

    private Output output() throws IOException {
        Path usual = Inputs.isStandardInput(source.file())
                ? Output.STANDARD.path()
                : Path.of(Inputs.withExtension(source.file(), ".html"));
        var output = new Output(Objects.requireNonNullElse(outputPath, usual));
        output.checkIsNoneOf(input == null ? List.of(source.file()) : List.of(source.file(), input));
        output.checkIsNoneOf(source.pipeline().extensionFiles());
        return output;
    }

    private @Nullable Workload workload(Scratch scratch) throws IOException {
        if (input == null) return null;
        return new HiddenRuns(Inputs.read(input, streams).bytes(), arguments, maxSeconds, scratch, streams);
    }

    private List<Explorer.Pipeline> pipelines() {
        var chosen = new Explorer.Pipeline(source.pipeline().name(), () -> announcingLevel(source.toOptions()));
        String other = against;
        if (other == null) return List.of(chosen);
        Supplier<Options> options =
                () -> announcingLevel(source.applyTo(source.pipeline().toOptions(other)))
                        .withoutWarnings();
        return List.of(chosen, new Explorer.Pipeline(other.replaceFirst("^O(?=\\d$)", "-O"), options));
    }

    /// C headers see the first pipeline's level under both, so that the two start from the same code.
    private Options announcingLevel(Options options) {
        if (source.pipeline().isChosen()) source.pipeline().announceLevel(options);
        else PipelineOptions.announceLevel("2", options.preprocessor());
        return options;
    }
}
