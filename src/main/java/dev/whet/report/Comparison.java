package dev.whet.report;

import dev.whet.pipeline.CountedRun;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Level;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Whet;
import dev.whet.source.SourceFile;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;

/// Runs a program as it is written and under several pipelines, on one input.
public final class Comparison {
    public static final List<String> USUAL = List.of("gcse", "pre", "O2");

    private static final String ORIGINAL = "original";

    /// One run.
    ///
    /// @param agrees whether it printed what the original did, and ended in the same way
    public record Cell(String pipeline, CountedRun run, boolean agrees) {}

    /// One program's runs, the original first. If that one does not end, it is the only one.
    public record Row(String file, List<Cell> cells) {
        public boolean isClean() {
            return cells.stream()
                    .allMatch(cell ->
                            cell.agrees && cell.run.ended() && cell.run.error().isEmpty());
        }

        /// A cell's evaluations as a fraction of the original's.
        double ratio(int column) {
            long original = cells.getFirst().run.evaluations();
            return original == 0 ? 1 : (double) cells.get(column).run.evaluations() / original;
        }
    }

    private final List<String> pipelines = new ArrayList<>(List.of(ORIGINAL));
    private final long maxSteps;
    private final Consumer<String> messages;

    /// @param pipelines each a level such as `O2`, or passes joined by commas
    public Comparison(List<String> pipelines, long maxSteps, Consumer<String> messages) {
        this.pipelines.addAll(pipelines);
        this.maxSteps = maxSteps;
        this.messages = messages;
    }

    public Row run(SourceFile file, Language language, Consumer<Options> settings, Replay input) {
        List<Cell> cells = new ArrayList<>();
        String expected = "";
        for (String pipeline : pipelines) {
            Options options = choose(pipeline, new Options());
            settings.accept(options);
            // An optimized program has added copies and jumps, which should not make it the one that runs out.
            long limit = cells.isEmpty() || maxSteps > Long.MAX_VALUE / 8 ? maxSteps : 8 * maxSteps;
            // Outputs are compared by digest, since one may be far larger than memory.
            MessageDigest output = Digests.sha256();
            CountedRun run = new Whet(cells.isEmpty() ? options : options.withoutWarnings(), messages)
                    .open(file, language)
                    .count(input.open(), new DigestOutputStream(OutputStream.nullOutputStream(), output), limit);
            String behaviour = HexFormat.of().formatHex(output.digest()) + run.ended() + run.error();
            if (cells.isEmpty()) expected = behaviour;
            cells.add(new Cell(pipeline, run, behaviour.equals(expected)));
            if (!cells.getFirst().run.ended()) break;
        }
        return new Row(file.name(), cells);
    }

    /// Makes `options` run a pipeline: a level such as `O2`, or passes joined by commas.
    public static Options choose(String pipeline, Options options) {
        if (pipeline.equals(ORIGINAL)) return options.passes(List.of());
        if (pipeline.matches("-?O[0-3]")) return options.level(Level.valueOf(pipeline.replace("-", "")));
        return options.passes(List.of(pipeline.split(",", -1)));
    }
}
