package dev.whet.pipeline;

import dev.whet.analysis.CostModel;
import dev.whet.analysis.SsaVerifier;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.opt.ModulePass;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.Remarks;
import dev.whet.source.Sources;
import dev.whet.tree.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The loop over a list of stages. It gives each stage its timing, its remarks, a check of the IR that it leaves, and
/// its name on any fault.
///
/// Stages that work on functions are taken a run at a time: one thread takes a function through the whole run, while
/// its instructions are in the cache. The largest functions go first, so that no thread is left with one at the end.
/// Remarks and failures are reported in the module's order, so nothing that is printed depends on the threads.
final class StageRunner {
    /// One function's way through a run of stages.
    private final class Job implements Comparable<Job> {
        final Function function;
        final int size;
        final RemarkLog remarks = new RemarkLog(sources);

        @Nullable
        RuntimeException failure;

        Job(Function function) {
            this.function = function;
            this.size = function.countInstructions();
        }

        @Override
        public int compareTo(Job other) {
            return Integer.compare(other.size, size);
        }
    }

    private final Options options;
    private final CostModel costs;
    private final Sources sources;
    private final Statistics statistics;
    private final Consumer<String> messages;
    /// The last user's stage that changed the tree.
    private @Nullable String treeEditor;

    StageRunner(Options options, CostModel costs, Sources sources, Statistics statistics, Consumer<String> messages) {
        this.options = options;
        this.costs = costs;
        this.sources = sources;
        this.statistics = statistics;
        this.messages = messages;
    }

    void run(Module module, List<Stage> stages) {
        int runStart = 0;
        for (int i = 0; i < stages.size(); i++) {
            if (stages.get(i).work() instanceof Stage.OnModule work) {
                runOnFunctions(module, stages.subList(runStart, i));
                runOnModule(module, stages.get(i), work.pass());
                runStart = i + 1;
            }
        }
        runOnFunctions(module, stages.subList(runStart, stages.size()));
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

    <N> void runOnTree(TreeFrontEnd<N> frontEnd, Stage stage) {
        @SuppressWarnings("unchecked") // Only stages for the front end's own nodes are scheduled.
        var work = (Stage.OnTree<N>) stage.work();
        var log = new RemarkLog(sources);
        Remarks remarks = context(stage, log).remarks();
        Transform.Listener<N> listener =
                (rule, before, _) -> remarks.report(true, frontEnd.positionOf(before), "applied rule %s", rule.name());
        try {
            step(stage.name(), () -> {
                for (TreeFrontEnd.Part<N> part : frontEnd.parts()) {
                    N tree = work.pass().run(part.tree(), new TreePass.Context<>(part.name(), remarks, listener));
                    if (tree == part.tree()) continue;
                    if (work.isUsers()) {
                        PluginGuard.checkTree(stage.name(), frontEnd.shape(), part, tree);
                        treeEditor = stage.name();
                    }
                    part.replace(tree);
                }
                return frontEnd;
            });
        } finally {
            log.printTo(messages);
        }
    }

    private void runOnModule(Module module, Stage stage, ModulePass pass) {
        var remarks = new RemarkLog(sources);
        step(stage.name(), () -> {
            pass.run(module, context(stage, remarks));
            return module;
        });
        remarks.printTo(messages);
        inspect(module, stage.name(), options.verify);
    }

    private void runOnFunctions(Module module, List<Stage> stages) {
        if (stages.isEmpty()) return;
        List<Job> jobs = new ArrayList<>();
        for (Function function : module.definedFunctions()) {
            jobs.add(new Job(function));
        }
        Job[] queue = jobs.toArray(new Job[0]);
        Arrays.sort(queue);
        var next = new AtomicInteger();
        Workers.run(Math.min(options.threads, queue.length), () -> {
            for (int i = next.getAndIncrement(); i < queue.length; i = next.getAndIncrement()) {
                runJob(queue[i], stages);
            }
        });
        for (Job job : jobs) {
            job.remarks.printTo(messages);
            if (job.failure != null) throw job.failure;
        }
    }

    private void runJob(Job job, List<Stage> stages) {
        Function function = job.function;
        String machineEditor = null;
        for (Stage stage : stages) {
            boolean backEnd = stage.input() == Stage.Form.BACK_END;
            if (backEnd && function.linkage() == Symbol.Linkage.INLINE_ONLY) return;
            try {
                long start = options.statistics ? System.nanoTime() : 0;
                Pass pass = ((Stage.OnEachFunction) stage.work()).pass();
                pass.run(function, context(stage, job.remarks));
                if (pass instanceof PluginGuard.InBackEnd) machineEditor = stage.name();
                if (options.statistics)
                    statistics.add(stage.name(), System.nanoTime() - start, function.countInstructions());
                if (options.verify && !backEnd) SsaVerifier.verify(function);
            } catch (RuntimeException | Error failure) {
                job.failure = PluginGuard.blame(machineEditor, blame(stage.name(), function, failure));
                return;
            }
        }
    }

    private PassContext context(Stage stage, RemarkLog log) {
        return new PassContext(costs, options.remarks ? log.listener(stage.name()) : Remarks.NONE);
    }

    private static RuntimeException blame(String stage, Function function, Throwable failure) {
        return InternalFault.blame("stage '" + stage + "', function '" + function.name() + "'", failure);
    }
}
