package dev.whet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.RandomProgram.Dialect;
import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.CountedRun;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Level;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Whet;
import dev.whet.source.SourceFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// On seeded random programs: every pass keeps output and errors, and writes text that does the same; `gcse` and `pre`
/// never raise the count, and `-O2` never does worse than `pre`. `-Dwhet.seeds=N` tries more programs.
class TeachingPropertiesTest {
    private static final int FIRST_SEED = Integer.getInteger("whet.firstSeed", 0);
    private static final int SEEDS = Integer.getInteger("whet.seeds", 24);
    private static final long MAX_STEPS = 50_000_000;
    private static final List<String> SINGLE_PASSES = List.of(
            "fold",
            "lvn",
            "copyprop",
            "dce",
            "cfg",
            "ssa",
            "sccp",
            "gvn",
            "gvn-pre",
            "elements",
            "reassociate",
            "branch-values",
            "thread",
            "sink",
            "rotate",
            "licm",
            "unroll",
            "strength",
            "gcse",
            "pre",
            "pre-busy");

    private record Behaviour(String output, String error, long evaluations) {}

    /// One program on one input.
    private record Subject(String text, Dialect dialect, List<Integer> input, String title) {
        Compilation open(String source, Options options) {
            Language language = isMil() ? Language.MIL : Language.TAC;
            return new Whet(options.threads(1), System.err::print).open(SourceFile.of("random", source), language);
        }

        boolean isMil() {
            return dialect == Dialect.MIL || dialect == Dialect.MIL_WITH_FUNCTIONS;
        }

        Behaviour run(String source, Options options) {
            var out = new ByteArrayOutputStream();
            byte[] numbers = input.stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(" "))
                    .getBytes(StandardCharsets.UTF_8);
            CountedRun run = open(source, options).count(new ByteArrayInputStream(numbers), out, MAX_STEPS);
            assertTrue(run.ended(), title);
            return new Behaviour(out.toString(StandardCharsets.UTF_8), run.error(), run.evaluations());
        }

        /// Checks the optimized IR and the text written from it against the original, and returns the count.
        long check(Behaviour original, Options options, String name) {
            String written = open(text, options).source(false, false);
            String context = "%s under %s\n%s\nbecame\n%s".formatted(title, name, text, written);
            Behaviour optimized = run(text, options);
            Behaviour reread = run(written, passes());
            for (Behaviour each : List.of(optimized, reread)) {
                assertEquals(original.output + original.error, each.output + each.error, context);
            }
            if (original.error.isEmpty()) assertEquals(optimized.evaluations, reread.evaluations, context);
            if (isMil()) {
                ReferenceMil.Run reference = ReferenceMil.run(written, input);
                assertEquals(original.output, reference.output(), context);
                assertTrue(
                        original.error.contains(reference.error())
                                && original.error.isEmpty() == reference.error().isEmpty(),
                        context);
                if (original.error.isEmpty()) assertEquals(reference.evaluations(), optimized.evaluations, context);
            }
            return optimized.evaluations;
        }
    }

    private static Options passes(String... names) {
        return new Options().passes(List.of(names));
    }

    @ParameterizedTest
    @EnumSource(Dialect.class)
    void passesKeepBehaviourAndNeverRaiseTheCount(Dialect dialect) {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            var subject = new Subject(
                    RandomProgram.write(seed, dialect), dialect, RandomProgram.input(seed), dialect + " " + seed);
            Behaviour original = subject.run(subject.text, passes());
            long none = subject.check(original, passes(), "no pass");
            long gcse = subject.check(original, passes("gcse"), "gcse");
            long pre = subject.check(original, passes("pre"), "pre");
            long busy = subject.check(original, passes("pre-busy"), "pre-busy");
            long best = subject.check(original, new Options().level(Level.O2), "-O2");
            var random = new Random(seed);
            String[] mixture = random.ints(5, 0, SINGLE_PASSES.size())
                    .mapToObj(SINGLE_PASSES::get)
                    .toArray(String[]::new);
            long mixed = subject.check(original, passes(mixture), String.join(",", mixture));
            if (original.error.isEmpty()) {
                String counts = "%s: %s\n%s"
                        .formatted(
                                subject.title,
                                List.of(none, gcse, pre, busy, best, mixed, List.of(mixture)),
                                subject.text);
                assertTrue(gcse <= none && pre <= gcse && best <= pre, counts);
                assertEquals(pre, busy, counts);
                assertTrue(mixed <= none || List.of(mixture).contains("licm"), counts);
            }
        }
    }

    @Test
    void theInstrumentedCountIsAnIndependentInterpreters() {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            var subject = new Subject(
                    RandomProgram.write(seed, Dialect.MIL), Dialect.MIL, RandomProgram.input(seed), "seed " + seed);
            Options options = seed % 2 == 0 ? passes("pre") : new Options().level(Level.O2);
            ReferenceMil.Run plain =
                    ReferenceMil.run(subject.open(subject.text, options).source(false, false), subject.input);
            ReferenceMil.Run counted = ReferenceMil.run(
                    subject.open(subject.text, options.instrument(true)).source(false, false), subject.input);
            assertEquals(
                    plain.output() + (plain.error().isEmpty() ? plain.evaluations() + "\n" : ""),
                    counted.output(),
                    subject.title);
        }
    }

    @ParameterizedTest
    @EnumSource(Dialect.class)
    void nativeCodeDoesWhatTheInterpreterDoes(Dialect dialect, @TempDir Path folder)
            throws IOException, InterruptedException {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + Math.min(SEEDS / 10, 12); seed++) {
            String extension = dialect.name().startsWith("MIL") ? ".mil" : ".tac";
            Path file = Files.writeString(folder.resolve("random" + extension), RandomProgram.write(seed, dialect));
            String input =
                    RandomProgram.input(seed).stream().map(String::valueOf).collect(Collectors.joining("\n"));
            Path program = folder.resolve("program");
            String level = seed % 2 == 0 ? "-O2" : "-O0";
            Commands.whet("cc", level, "-o", program, file).succeeded();
            assertEquals(
                    Commands.whetWithInput(input, "run", "--interpret", level, file),
                    Commands.run(new ProcessBuilder(program.toString()), input),
                    dialect + " " + seed);
        }
    }
}
