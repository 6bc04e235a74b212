package dev.whet.cli;

import dev.whet.pipeline.Language;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.UsageException;
import dev.whet.report.Comparison;
import dev.whet.report.ComparisonReport;
import dev.whet.report.Replay;
import dev.whet.source.CompileException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `whet compare`.
@Command(
        name = "compare",
        description = {
            "Count the evaluations that programs make under each optimization, and check that their outputs agree.",
            "The input of X.mil is --input, or else X.in, or else standard input."
        },
        footer = {"", "Example:", "  whet compare examples/tutorial/tiles.c --pipeline=pre --pipeline=O2"})
final class CompareCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "MIL (.mil), three-address code (.tac) or Mini C (.c).")
    private final List<Path> files = new ArrayList<>();

    @Option(
            names = {"--pipeline", "--passes"},
            paramLabel = "PASSES",
            description =
                    "A column to compare: O1, O2, or passes joined by commas. Repeat it for more. The default is gcse, pre and O2.")
    private @Nullable List<String> pipelines;

    @Option(names = "--input", paramLabel = "FILE", description = "The input of every program.")
    private @Nullable Path input;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    private ComparisonReport.Format format = ComparisonReport.Format.TABLE;

    @Option(
            names = "--max-steps",
            paramLabel = "N",
            description = "Stop a run after this many instructions; by default ${DEFAULT-VALUE}.")
    private long maxSteps = 500_000_000;

    @Option(
            names = "--lang",
            paramLabel = "NAME",
            description = "The language, whatever the extension: mil, tac or minic.")
    private @Nullable String language;

    @Mixin
    private final FragmentOptions fragment = new FragmentOptions();

    CompareCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        if (maxSteps < 1) throw new UsageException("--max-steps must be at least 1");
        var comparison =
                new Comparison(pipelines == null ? Comparison.USUAL : pipelines, maxSteps, streams.err()::print);
        List<Language> languages = files.stream().map(this::languageOf).toList();
        var standardInput = new Replay(streams.in());
        Replay given = input == null ? null : Inputs.isStandardInput(input) ? standardInput : replay(input);
        var progress = new Progress(streams.err(), files.size());
        List<Comparison.Row> rows = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            progress.starting(i, files.get(i).toString());
            try {
                Consumer<Options> settings = languages.get(i) == Language.TAC ? fragment::applyTo : _ -> {};
                Replay data = given != null ? given : inputBeside(files.get(i)).orElse(standardInput);
                rows.add(comparison.run(Inputs.read(files.get(i), streams), languages.get(i), settings, data));
            } catch (CompileException | IOException failure) {
                // One bad file does not spoil a batch.
                ExitStatus.report(failure, streams.err());
            }
        }
        if (!rows.isEmpty()) streams.print(new ComparisonReport(rows).render(format));
        return rows.size() == files.size() && rows.stream().allMatch(Comparison.Row::isClean)
                ? ExitStatus.DONE
                : ExitStatus.BAD_INPUT;
    }

    private Language languageOf(Path file) {
        Language named = language != null
                ? Language.named(language)
                : Language.ofFile(file.toString()).orElse(Language.WHET_IR);
        if (named == Language.C) return Language.MINI_C;
        if (named.isTeaching()) return named;
        throw new UsageException(
                "'" + file + "' is not named as MIL, three-address code or Mini C; say which it is, as in --lang=mil");
    }

    private Optional<Replay> inputBeside(Path file) throws IOException {
        Path beside = file.resolveSibling(Inputs.withExtension(file, ".in"));
        return Files.isRegularFile(beside) ? Optional.of(replay(beside)) : Optional.empty();
    }

    private Replay replay(Path file) throws IOException {
        return new Replay(new ByteArrayInputStream(Inputs.read(file, streams).bytes()));
    }

    /// Says nothing until a batch has taken a while, and then at most a line a second.
    private static final class Progress {
        private static final long INTERVAL_NANOS = 1_000_000_000;

        private final PrintStream err;
        private final int total;
        private long due = System.nanoTime() + 2 * INTERVAL_NANOS;

        Progress(PrintStream err, int total) {
            this.err = err;
            this.total = total;
        }

        void starting(int index, String name) {
            if (System.nanoTime() - due >= 0) {
                err.println("[" + (index + 1) + "/" + total + "] " + name);
                due = System.nanoTime() + INTERVAL_NANOS;
            }
        }
    }
}
