package dev.whet.pipeline;

import dev.whet.ir.Instruction;
import dev.whet.opt.Remarks;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Numbers the optional steps of the compilations that are given it, which must run one after another. It skips the
/// steps past its [OptLimit], and records the last that runs (Whalley, "Automatic Isolation of Compiler Errors", 1994).
///
/// Numbers are handed out before threads start, so a limit means the same at any thread count.
public final class StepCounter {
    /// Passes remarks on, keeps those that report a change, and allows only so many.
    private final class Recorder implements Remarks {
        final List<Step.Change> changes = new ArrayList<>();
        private final Remarks listener;
        private final Sources sources;
        private @Nullable String function;

        Recorder(Remarks listener, Sources sources) {
            this.sources = sources;
            this.listener = listener;
        }

        @Override
        public void applied(Instruction subject, String format, Object... arguments) {
            function = subject.isInBlock() ? subject.block().function().name() : null;
            Remarks.super.applied(subject, format, arguments);
        }

        @Override
        public void report(boolean applied, int position, String format, Object... arguments) {
            listener.report(applied, position, format, arguments);
            if (!applied) return;
            String place = sources.contains(position) ? sources.locate(position).toString() : "";
            changes.add(new Step.Change(place, function, RemarkLog.fillIn(format, arguments)));
        }

        @Override
        public boolean allowsChange() {
            return changes.size() < limit.changes();
        }
    }

    /// What a step works on.
    ///
    /// @param function null for a whole module
    record Subject(String pass, @Nullable String function, Sources sources, Supplier<String> text) {}

    private final OptLimit limit;
    private int count;
    private volatile @Nullable Step last;

    public StepCounter(OptLimit limit) {
        this.limit = limit;
    }

    /// Forgets the steps so far, for a build that starts again.
    public void restart() {
        count = 0;
        last = null;
    }

    /// Sets aside numbers for so many steps, and returns the first.
    int reserve(int steps) {
        count += steps;
        return count - steps + 1;
    }

    /// Does the work of a step, unless it is past the limit.
    void run(int number, Subject subject, Remarks remarks, Consumer<Remarks> work) {
        if (number < limit.steps()) {
            work.accept(remarks);
        } else if (number == limit.steps()) {
            String before = subject.text.get();
            var recorder = new Recorder(remarks, subject.sources);
            work.accept(recorder);
            last = new Step(subject.pass, subject.function, before, subject.text.get(), recorder.changes);
        }
    }

    /// How many steps there have been, those skipped included.
    public int count() {
        return count;
    }

    /// The step at the limit, if there were that many.
    public @Nullable Step last() {
        return last;
    }

    /// A line that tells someone who is bisecting by hand where the limit fell.
    public String summary() {
        Step step = last;
        if (step != null) {
            return "whet: note: stopped optimizing after step " + limit + " of " + count + ": " + step.describe()
                    + "\n";
        }
        return "whet: note: ran " + Math.min(limit.steps(), count) + " of " + count + " optional steps\n";
    }
}
