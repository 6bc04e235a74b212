package dev.whet.pipeline;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.SsaVerifier;
import dev.whet.ir.Function;
import dev.whet.ir.InvalidIrException;
import dev.whet.opt.ModulePass;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import dev.whet.tree.TreeShape;
import dev.whet.tree.UnsettledRulesException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Keeps the faults of users' stages apart from Whet's own: each becomes an error of one line that names the stage.
final class PluginGuard {
    /// A tree may grow by this many nodes, and by [#GROWTH_FACTOR] for each that it had. Shared subtrees count at each
    /// use, as they do in lowering: a rule that repeats its operand doubles a chain at every link.
    private static final long FREE_GROWTH = 1_000_000;

    private static final long GROWTH_FACTOR = 10;

    /// A user's pass among machine instructions, whose result cannot always be checked.
    record InBackEnd(Pass guarded) implements Pass {
        @Override
        public void run(Function function, PassContext context) {
            guarded.run(function, context);
        }
    }

    private PluginGuard() {}

    /// The stage's work, followed by a check of the IR that it leaves. Trees go through [#checkTree].
    static Stage.Work around(Stage stage, boolean inBackEnd) {
        String subject = "stage '" + stage.name() + "'";
        return switch (stage.work()) {
            case Stage.OnEachFunction work -> {
                Pass guarded = around(work.pass(), subject, inBackEnd);
                yield new Stage.OnEachFunction(inBackEnd ? new InBackEnd(guarded) : guarded);
            }
            case Stage.OnModule work -> new Stage.OnModule(around(work.pass(), subject));
            case Stage.OnTree<?> work -> around(work, subject);
        };
    }

    private static Pass around(Pass pass, String subject, boolean inBackEnd) {
        return (function, context) -> {
            String place = " in function '" + function.name() + "'";
            // Late in the back end, sound code no longer obeys the IR's rules.
            boolean isCheckable = !inBackEnd || isValid(function);
            boolean wasSsa = function.isSsa();
            run(subject + " failed" + place, () -> pass.run(function, context));
            if (isCheckable) run(subject + " left broken IR" + place, () -> check(function, wasSsa));
        };
    }

    private static ModulePass around(ModulePass pass, String subject) {
        return (module, context) -> {
            boolean wasSsa = module.definedFunctions().stream().allMatch(Function::isSsa);
            run(subject + " failed", () -> pass.run(module, context));
            run(subject + " left broken IR", () -> {
                module.definedFunctions().forEach(function -> check(function, wasSsa));
                SsaVerifier.verify(module);
            });
        };
    }

    private static <N> Stage.Work around(Stage.OnTree<N> work, String subject) {
        TreePass<N> guarded = (tree, context) -> call(
                subject + " failed in '" + context.name() + "'",
                () -> requireNonNull(work.pass().run(tree, context), "it returned no tree"));
        return new Stage.OnTree<>(work.nodeType(), guarded, true);
    }

    /// Refuses a tree that the stage has made for `part`, unless it can be lowered.
    static <N> void checkTree(String stage, TreeShape<N> shape, TreeFrontEnd.Part<N> part, N tree) {
        String complaint = "stage '" + stage + "' left a broken tree in '" + part.name() + "'";
        run(complaint, () -> {
            long limit = FREE_GROWTH + GROWTH_FACTOR * count(shape, part.tree(), Long.MAX_VALUE);
            String problem = count(shape, tree, limit) > limit
                    ? "it has grown past " + limit + " nodes"
                    : part.problemWith(tree);
            if (problem != null) throw new CompileException(Sources.NONE, complaint + ": " + problem);
        });
    }

    /// The number of nodes, or one more than `limit`.
    private static <N> long count(TreeShape<N> shape, N tree, long limit) {
        long count = 0;
        for (var nodes = shape.preorder(tree).iterator(); nodes.hasNext() && count <= limit; nodes.next()) count++;
        return count;
    }

    /// Lays a fault in Whet's own code at the door of `suspect`, the user's stage that made its input, if one did.
    static RuntimeException blame(@Nullable String suspect, RuntimeException failure) {
        if (suspect == null || !(failure instanceof InternalFault fault)) return failure;
        return new CompileException(
                Sources.NONE, "stage '" + suspect + "' left code that cannot be compiled: " + fault.detail());
    }

    private static boolean isValid(Function function) {
        try {
            SsaVerifier.verify(function);
            return true;
        } catch (RuntimeException _) {
            return false;
        }
    }

    private static void check(Function function, boolean wasSsa) {
        if (wasSsa && !function.isSsa()) throw new InvalidIrException(function, "it is no longer in SSA");
        function.removeUnreachableBlocks();
        SsaVerifier.verify(function);
    }

    static void run(String complaint, Runnable work) {
        call(complaint, () -> {
            work.run();
            return work;
        });
    }

    /// Runs a user's code. Errors that were meant for the user pass through.
    static <T> T call(String complaint, Supplier<T> work) {
        try {
            return work.get();
        } catch (CompileException | UsageException meant) {
            throw meant;
        } catch (Throwable failure) {
            throw new CompileException(Sources.NONE, complaint + ": " + describe(failure));
        }
    }

    private static String describe(Throwable failure) {
        boolean isPlain = failure instanceof InvalidIrException || failure instanceof UnsettledRulesException;
        if (isPlain) return firstLine(requireNonNull(failure.getMessage()));
        Throwable cause = failure instanceof Error && failure.getCause() != null ? failure.getCause() : failure;
        for (StackTraceElement frame : cause.getStackTrace()) {
            if (PluginJar.LOADER_NAME.equals(frame.getClassLoaderName())) {
                return firstLine(cause.toString()) + " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            }
        }
        return firstLine(cause.toString());
    }

    private static String firstLine(String text) {
        return text.lines().findFirst().orElse("");
    }
}
