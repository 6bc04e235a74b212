package dev.whet.report;

import static java.util.Objects.requireNonNull;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.whet.pipeline.OptLimit;
import dev.whet.pipeline.Step;
import dev.whet.pipeline.StepCounter;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the step of the optimizer at which a program's behaviour changes, and within it the rule, by binary search
/// over the [OptLimit].
public final class Bisection {
    /// A program, and an input to run it on.
    public interface Subject {
        /// Builds the program with the steps that the counter allows, and runs it.
        ///
        /// @param expected what bounds the run's time and output; null for the first run
        Behaviour attempt(StepCounter steps, @Nullable Behaviour expected) throws IOException;
    }

    /// @param steps how many optional steps the build had, those skipped included
    /// @param last the step at the limit
    private record Trial(
            Behaviour behaviour, int steps, @Nullable Step last) {}

    private interface Limits {
        OptLimit at(int count);
    }

    private static final int CONTEXT_LINES = 3;

    private final Subject subject;
    private final Behaviour expected;

    private Bisection(Subject subject, Behaviour expected) {
        this.subject = subject;
        this.expected = expected;
    }

    /// Returns what the program does under `limit`, which is what it does when no optional step runs.
    ///
    /// @throws CompileException naming the culprit, if it does something else
    public static Behaviour verify(Subject subject, OptLimit limit) throws IOException {
        Behaviour expected = subject.attempt(new StepCounter(OptLimit.NOTHING), null);
        if (expected.wasStopped()) {
            throw failure("cannot verify a program that prints more than " + (Behaviour.MAX_OUTPUT >> 20) + " MiB");
        }
        var search = new Bisection(subject, expected);
        Trial optimized = search.attempt(limit);
        if (optimized.behaviour.matches(expected)) return optimized.behaviour;
        search.requireRepeatable(search.attempt(OptLimit.NOTHING).behaviour);
        throw failure(search.explain(Math.min(optimized.steps, limit.steps())));
    }

    private void requireRepeatable(Behaviour again) {
        if (again.matches(expected)) return;
        throw failure("cannot verify a program that behaves differently each time, even unoptimized\n"
                + again.differenceFrom(expected).indent(2));
    }

    private static CompileException failure(String message) {
        return new CompileException(Sources.NONE, message.stripTrailing());
    }

    private Trial attempt(OptLimit limit) throws IOException {
        var steps = new StepCounter(limit);
        Behaviour behaviour = subject.attempt(steps, expected);
        return new Trial(behaviour, steps.count(), steps.last());
    }

    /// Names the culprit and shows what it did, given that the program goes wrong when all its `steps` run.
    private String explain(int steps) throws IOException {
        int number = firstFailing(0, steps, OptLimit::afterStep);
        Trial whole = attempt(OptLimit.afterStep(number));
        Step step = whole.last();
        if (step == null || whole.behaviour().matches(expected)) {
            return "cannot verify a program that goes wrong only in some runs of the same build";
        }
        int changes = step.changes().size();
        int change = changes == 0 ? 0 : firstFailing(-1, changes, count -> new OptLimit(number, count));
        String heading = step.describe() + " changed the program's behaviour\n";
        if (change == 0) {
            return heading
                    + details(whole, OptLimit.afterStep(number - 1), OptLimit.afterStep(number))
                    + diff(step.pass(), step.before(), step.after());
        }
        var good = new OptLimit(number, change - 1);
        var bad = new OptLimit(number, change);
        Trial failing = attempt(bad);
        Step with = requireNonNull(failing.last());
        Step without = requireNonNull(attempt(good).last());
        return heading
                + describe(with.changes().get(change - 1))
                + details(failing, good, bad)
                + diff(step.pass(), without.after(), with.after());
    }

    /// A count at which the program fails while it passes at the one before, given that `passing` and `failing` do so.
    private int firstFailing(int passing, int failing, Limits limits) throws IOException {
        while (failing - passing > 1) {
            int middle = (passing + failing) >>> 1;
            if (attempt(limits.at(middle)).behaviour().matches(expected)) passing = middle;
            else failing = middle;
        }
        return failing;
    }

    private static String describe(Step.Change change) {
        return "  when it " + change.description()
                + (change.function() == null ? "" : " in '" + change.function() + "'")
                + (change.place().isEmpty() ? "" : " at " + change.place()) + "\n";
    }

    private String details(Trial failing, OptLimit good, OptLimit bad) {
        return failing.behaviour().differenceFrom(expected).indent(2)
                + "  --opt-limit=" + good + " is right, and --opt-limit=" + bad + " is wrong\n"
                + "  either the pass is at fault, or the program relies on undefined behaviour\n";
    }

    private static String diff(String pass, String before, String after) {
        List<String> lines = before.lines().toList();
        List<String> diff = UnifiedDiffUtils.generateUnifiedDiff(
                "before " + pass,
                "after " + pass,
                lines,
                DiffUtils.diff(lines, after.lines().toList()),
                CONTEXT_LINES);
        return diff.isEmpty() ? "  it changed only what is known about the code\n" : String.join("\n", diff) + "\n";
    }
}
