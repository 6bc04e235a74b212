package dev.whet.cli;

import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Whet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

    Path file() {
        return file;
    }

    PipelineOptions pipeline() {
        return pipeline;
    }

    Language language() {
        return pipeline.languageOf(file);
    }

    Options toOptions() {
        Options options =
                pipeline.toOptions().remarks(remarks).statistics(statistics).instrument(instrument);
        fragment.applyTo(options);
        macros.forEach(options.preprocessor()::define);
        includeFolders.forEach(options.preprocessor()::includeDirectory);
        return quiet ? options.withoutWarnings() : options;
    }

    Compilation open(Options options, Streams streams) throws IOException {
        Language language = pipeline.languageOf(file);
        return new Whet(options, streams.err()::print).open(Inputs.read(file, streams), language);
    }
}
