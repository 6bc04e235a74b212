package dev.whet.pipeline;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.CostModel;
import dev.whet.analysis.SsaVerifier;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.ir.text.IrPrinter;
import dev.whet.opt.ModulePass;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.Remarks;
import dev.whet.source.Sources;
import dev.whet.tree.Transform;
import dev.whet.tree.TreeRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The loop over a list of stages. It gives each stage its timing, its remarks, a check of the IR that it leaves, its
/// number for `--opt-limit`, and its name on any fault.
///
/// Stages that work on functions are taken a run at a time: one thread takes a function through the whole run, while
/// its instructions are in the cache. The largest functions go first, so that no thread is left with one at the end.
/// Remarks and failures are reported in the module's order, so nothing that is printed depends on the threads.
final class StageRunner {
    /// One function's way through a run of stages.
    private final class Job implements Comparable<Job> {
        final Function function;
        final int index;
        final int size;
        final RemarkLog remarks = new RemarkLog(sources);

        @Nullable
        RuntimeException failure;

        Job(Function function, int index) {
            this.index = index;
            this.function = function;
            this.size = function.countInstructions();
        }

        @Override
        public int compareTo(Job other) {
            return Integer.compare(other.size, size);
        }
    }

    /// In place of the number of a step that always runs.
    private static final int UNNUMBERED = 0;

    private final Options options;
    private final Stages changes;
    private final CostModel costs;
    private final Sources sources;
    private final Statistics statistics;
    private final Consumer<String> messages;
    /// The last user's stage that changed the tree.
    private @Nullable String treeEditor;

    private @Nullable Observer observer;

    StageRunner(
            Options options,
            Stages changes,
            CostModel costs,
            Sources sources,
            Statistics statistics,
            Consumer<String> messages) {
        this.options = options;
        this.changes = changes;
        this.costs = costs;
        this.sources = sources;
        this.statistics = statistics;
        this.messages = messages;
    }

    void reportTo(Observer listener) {
        observer = listener;
    }

    void run(Module module, List<Stage> stages) {
        int runStart = 0;
        for (int i = 0; i < stages.size(); i++) {
            if (stages.get(i).work() instanceof Stage.OnModule work) {
                runOnFunctions(module, stages.subList(runStart, i), false);
                runOnModule(module, stages.get(i), work.pass());
                runStart = i + 1;
            }
        }
        runOnFunctions(module, stages.subList(runStart, stages.size()), true);
    }

    /// Runs work on a whole file as the stage called `name`.
    <T> T step(String name, Supplier<T> work) {
        long start = System.nanoTime();
        try {
            return work.get();
        } catch (RuntimeException | Error failure) {
            throw InternalFault.blame("stage '" + name + "'", failure);
        } finally {
            statistics.add(name, System.nanoTime() - start, 0);
        }
    }

    /// Makes and checks the IR, once the tree stages have run.
    Module translate(Supplier<Module> lowering) {
        try {
            Module module = lowering.get();
            inspect(module, Compilation.IR.name(), options.verify || treeEditor != null);
            if (observer != null) observer.after(Compilation.IR.name(), module);
            return module;
        } catch (InternalFault fault) {
            throw PluginGuard.blame(treeEditor, fault);
        }
    }

    /// Measures and checks the module that the stage called `name` has left.
    private void inspect(Module module, String name, boolean verifies) {
        for (Function function : module.definedFunctions()) {
            if (options.statistics) statistics.add(name, 0, function.countInstructions());
            try {
                if (verifies) SsaVerifier.verify(function);
            } catch (RuntimeException failure) {
                throw blame(name, function, failure);
            }
        }
    }

    void parse(TreeFrontEnd<?> frontEnd) {
        step(CFrontEnd.TREE, () -> {
            frontEnd.parse();
            return frontEnd;
        });
        if (observer != null) observer.after(CFrontEnd.TREE, frontEnd.outlines());
    }

    <N> void runOnTree(TreeFrontEnd<N> frontEnd, Stage stage) {
        @SuppressWarnings("unchecked") // Only stages for the front end's own nodes are scheduled.
        var work = (Stage.OnTree<N>) stage.work();
        var log = new RemarkLog(sources);
        try {
            step(stage.name(), () -> {
                for (TreeFrontEnd.Part<N> part : frontEnd.parts()) {
                    Supplier<String> text = () -> frontEnd.show(CFrontEnd.TREE);
                    runStep(
                            reserve(stage, 1),
                            stage,
                            part.name(),
                            text,
                            log,
                            remarks -> rewrite(frontEnd, part, stage.name(), work, remarks));
                }
                return frontEnd;
            });
        } finally {
            log.printTo(messages);
        }
        if (observer != null) observer.after(stage.name(), frontEnd.outlines());
    }

    private <N> void rewrite(
            TreeFrontEnd<N> frontEnd, TreeFrontEnd.Part<N> part, String stage, Stage.OnTree<N> work, Remarks remarks) {
        var context = new TreePass.Context<>(part.name(), remarks, new RuleRemarks<>(frontEnd, remarks));
        N tree = work.pass().run(part.tree(), context);
        if (tree == part.tree()) return;
        if (work.isUsers()) {
            PluginGuard.checkTree(stage, frontEnd.shape(), part, tree);
            treeEditor = stage;
        }
        part.replace(tree);
    }

    private record RuleRemarks<N>(TreeFrontEnd<N> frontEnd, Remarks remarks) implements Transform.Listener<N> {
        @Override
        public void fired(TreeRule<N> rule, N before, @Nullable N after) {
            remarks.report(true, frontEnd.positionOf(before), "applied rule %s", rule.name());
        }

        @Override
        public boolean allowsRewrite() {
            return remarks.allowsChange();
        }
    }

    private void runOnModule(Module module, Stage stage, ModulePass pass) {
        var log = new RemarkLog(sources);
        step(stage.name(), () -> {
            runStep(
                    reserve(stage, 1),
                    stage,
                    null,
                    () -> IrPrinter.print(module),
                    log,
                    remarks -> pass.run(module, context(remarks)));
            return module;
        });
        log.printTo(messages);
        inspect(module, stage.name(), options.verify);
        if (observer != null) observer.after(stage.name(), module);
    }

    /// @param last whether no later stage looks across functions
    private void runOnFunctions(Module module, List<Stage> stages, boolean last) {
        if (stages.isEmpty()) return;
        List<Job> jobs = new ArrayList<>();
        for (Function function : module.definedFunctions()) {
            jobs.add(new Job(function, jobs.size()));
        }
        int[] firstSteps = new int[stages.size()];
        for (int i = 0; i < firstSteps.length; i++) {
            firstSteps[i] = reserve(stages.get(i), jobs.size());
        }
        Job[] queue = jobs.toArray(new Job[0]);
        Arrays.sort(queue);
        var next = new AtomicInteger();
        Runnable work = () -> {
            for (int i = next.getAndIncrement(); i < queue.length; i = next.getAndIncrement()) {
                if (!last || observer == null || observer.follows(queue[i].function))
                    runJob(queue[i], stages, firstSteps);
            }
        };
        int size = 0;
        for (Job job : jobs) size += job.size;
        if (size <= Workers.SMALL_MODULE) work.run();
        else Workers.run(Math.min(options.threads, queue.length), work);
        for (Job job : jobs) {
            job.remarks.printTo(messages);
            if (job.failure != null) throw job.failure;
        }
    }

    private void runJob(Job job, List<Stage> stages, int[] firstSteps) {
        Function function = job.function;
        String machineEditor = null;
        Supplier<String> text = () -> IrPrinter.print(function);
        for (int i = 0; i < firstSteps.length; i++) {
            Stage stage = stages.get(i);
            boolean backEnd = stage.input() == Stage.Form.BACK_END;
            if (backEnd && function.linkage() == Symbol.Linkage.INLINE_ONLY) return;
            try {
                long start = options.statistics ? System.nanoTime() : 0;
                Pass pass = ((Stage.OnEachFunction) stage.work()).pass();
                int number = firstSteps[i] == UNNUMBERED ? UNNUMBERED : firstSteps[i] + job.index;
                runStep(
                        number,
                        stage,
                        function.name(),
                        text,
                        job.remarks,
                        remarks -> pass.run(function, context(remarks)));
                if (pass instanceof PluginGuard.InBackEnd) machineEditor = stage.name();
                if (options.statistics)
                    statistics.add(stage.name(), System.nanoTime() - start, function.countInstructions());
                if (options.verify && !backEnd) SsaVerifier.verify(function);
                if (observer != null) observer.after(stage.name(), function);
            } catch (RuntimeException | Error failure) {
                job.failure = PluginGuard.blame(machineEditor, blame(stage.name(), function, failure));
                return;
            }
        }
    }

    /// Sets aside numbers for so many steps of a stage, and returns the first.
    private int reserve(Stage stage, int steps) {
        StepCounter counter = options.steps;
        return counter != null && Extensions.isOptional(stage.name(), changes) ? counter.reserve(steps) : UNNUMBERED;
    }

    private void runStep(
            int number,
            Stage stage,
            @Nullable String function,
            Supplier<String> text,
            RemarkLog log,
            Consumer<Remarks> work) {
        Remarks remarks = options.remarks ? log.listener(stage.name()) : Remarks.NONE;
        if (observer != null)
            remarks = alsoObserved(remarks, observer, stage.name(), stage.isOnTree() ? null : function);
        if (number == UNNUMBERED) {
            work.accept(remarks);
        } else {
            var subject = new StepCounter.Subject(stage.name(), function, sources, text);
            requireNonNull(options.steps).run(number, subject, remarks, work);
        }
    }

    private static Remarks alsoObserved(Remarks remarks, Observer observer, String stage, @Nullable String function) {
        return (applied, position, format, arguments) -> {
            remarks.report(applied, position, format, arguments);
            observer.hear(new Observer.Remark(stage, function, applied, position, RemarkLog.fillIn(format, arguments)));
        };
    }

    private PassContext context(Remarks remarks) {
        return new PassContext(costs, remarks, options.verify);
    }

    private static RuntimeException blame(String stage, Function function, Throwable failure) {
        return InternalFault.blame("stage '" + stage + "', function '" + function.name() + "'", failure);
    }
}
