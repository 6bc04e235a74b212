package dev.whet.cli;

import dev.whet.ir.Module;
import dev.whet.pipeline.Options;
import dev.whet.report.Analysis;
import dev.whet.report.AnalysisReport;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// `whet analyze`.
@Command(
        name = "analyze",
        description = {
            "Print what dataflow analyses know about each basic block.",
            "With -O or --passes, they look at the optimized program."
        },
        footer = {"", "Example:", "  whet analyze examples/primes.c --show=live"})
final class AnalyzeCommand implements Callable<Integer> {
    private final Streams streams;

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Option(
            names = "--show",
            split = ",",
            paramLabel = "WHAT",
            description = "cfg, dominators, live, reaching, available, down-safe, earliest or latest; by default, all.")
    private @Nullable List<String> shown;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), json or dot.")
    private AnalysisReport.Format format = AnalysisReport.Format.TABLE;

    @Option(names = "--steps", description = "Show each iteration on the way to the fixed point.")
    private boolean steps;

    AnalyzeCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        List<Analysis> analyses = shown == null
                ? List.of(Analysis.values())
                : shown.stream().distinct().map(Analysis::named).toList();
        Options options = source.toOptions();
        if (!source.pipeline().isChosen()) options.passes(List.of());
        Module module = source.open(options, streams).optimized();
        streams.print(new AnalysisReport(module, source.language(), analyses, steps).render(format));
        return ExitStatus.DONE;
    }
}
