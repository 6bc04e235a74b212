package dev.whet.cli;

import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.OptLimit;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.StepCounter;
import dev.whet.pipeline.UsageException;
import dev.whet.pipeline.Whet;
import dev.whet.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// The file and the options of the commands that compile one file.
final class SourceOptions {
    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "A .c, .d, .mil, .tac or .wir file; - is standard input.")
    private Path file = Path.of("-");

    @Mixin
    private final PipelineOptions pipeline = new PipelineOptions();

    @Mixin
    private final FragmentOptions fragment = new FragmentOptions();

    @Option(names = "--instrument", description = "Count the evaluations, and print the total last.")
    private boolean instrument;

    @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
    private final List<String> macros = new ArrayList<>();

    @Option(names = "-I", paramLabel = "DIR", description = "Look for headers here too.")
    private final List<Path> includeFolders = new ArrayList<>();

    @Option(names = "-w", description = "Show no warnings.")
    private boolean quiet;

    @Option(names = "--remarks", description = "Say what was and was not optimized, and why.")
    private boolean remarks;

    @Option(names = "--stats", description = "Time each stage.")
    private boolean statistics;

    @Option(
            names = "--verify",
            description =
                    "Check each pass, run the program with and without them, and name the first that changes what it does.")
    private boolean verify;

    @Option(names = "--opt-limit", paramLabel = "N", description = "Stop optimizing after step N.")
    private @Nullable String limit;

    /// The file is read once, since it may be a pipe.
    private @Nullable SourceFile text;

    boolean verifies() {
        return verify;
    }

    @Nullable
    OptLimit limit() {
        return limit == null ? null : OptLimit.parse(limit);
    }

    Path file() {
        return file;
    }

    void setFile(Path file) {
        this.file = file;
    }

    PipelineOptions pipeline() {
        return pipeline;
    }

    Language language() {
        return pipeline.languageOf(file);
    }

    Options toOptions() {
        return applyTo(pipeline.toOptions());
    }

    /// Adds everything but the choice of a pipeline.
    Options applyTo(Options options) {
        options.remarks(remarks).statistics(statistics).instrument(instrument);
        if (verify && instrument) throw new UsageException("give either --verify or --instrument, not both");
        if (verify) options.verify(true);
        if (limit != null) options.steps(new StepCounter(OptLimit.parse(limit)));
        fragment.applyTo(options);
        macros.forEach(options.preprocessor()::define);
        includeFolders.forEach(options.preprocessor()::includeDirectory);
        return quiet ? options.withoutWarnings() : options;
    }

    Compilation open(Options options, Streams streams) throws IOException {
        Language language = pipeline.languageOf(file);
        return new Whet(options, streams.err()::print).open(read(streams), language);
    }

    /// A request to build the file as a program.
    CcRequest toRequest(Options options, Streams streams) throws IOException {
        var request = new CcRequest(options);
        request.inputs.add(file);
        request.items.addAll(List.of(
                new CcRequest.Source(file, language()),
                new CcRequest.LinkerOption("-l"),
                new CcRequest.LinkerOption("m")));
        request.texts.put(file, read(streams));
        request.limit = limit();
        return request;
    }

    SourceFile read(Streams streams) throws IOException {
        if (text == null) text = Inputs.read(file, streams);
        return text;
    }
}
