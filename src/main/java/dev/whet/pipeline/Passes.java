package dev.whet.pipeline;

import static dev.whet.pipeline.Stage.Form.ANY;
import static dev.whet.pipeline.Stage.Form.SSA;
import static dev.whet.pipeline.Stage.function;
import static dev.whet.pipeline.Stage.module;

import dev.whet.opt.count.BranchOnValues;
import dev.whet.opt.count.ForwardElements;
import dev.whet.opt.count.Reassociate;
import dev.whet.opt.global.AnswerConstantTests;
import dev.whet.opt.global.ApplyRanges;
import dev.whet.opt.global.BuildSsa;
import dev.whet.opt.global.ConvertBranches;
import dev.whet.opt.global.EliminateDeadCode;
import dev.whet.opt.global.EliminateDeadStores;
import dev.whet.opt.global.EliminatePartialValues;
import dev.whet.opt.global.EliminateTailRecursion;
import dev.whet.opt.global.MarkTailCalls;
import dev.whet.opt.global.MergeTests;
import dev.whet.opt.global.NumberValues;
import dev.whet.opt.global.PropagateConstants;
import dev.whet.opt.global.ReplaceAggregates;
import dev.whet.opt.global.SimplifyControlFlow;
import dev.whet.opt.global.SinkInstructions;
import dev.whet.opt.global.ThreadJumps;
import dev.whet.opt.global.ThreadStates;
import dev.whet.opt.ipo.InlineCalls;
import dev.whet.opt.ipo.PropagateArguments;
import dev.whet.opt.ipo.RemoveDeadSymbols;
import dev.whet.opt.ipo.SpecializeFunctions;
import dev.whet.opt.ipo.StudyGlobals;
import dev.whet.opt.local.BalanceChains;
import dev.whet.opt.local.CombineLoads;
import dev.whet.opt.local.CombineStores;
import dev.whet.opt.local.DescribeLibrary;
import dev.whet.opt.local.ExpandDivision;
import dev.whet.opt.local.ExpandMemory;
import dev.whet.opt.local.FoldConstants;
import dev.whet.opt.local.NumberLocalValues;
import dev.whet.opt.local.PropagateCopies;
import dev.whet.opt.local.SimplifyLibraryCalls;
import dev.whet.opt.loop.HoistInvariants;
import dev.whet.opt.loop.JamLoops;
import dev.whet.opt.loop.PromoteScalars;
import dev.whet.opt.loop.ReduceStrength;
import dev.whet.opt.loop.RepeatBodies;
import dev.whet.opt.loop.ReplaceLoops;
import dev.whet.opt.loop.RotateLoops;
import dev.whet.opt.loop.UnrollLoops;
import dev.whet.opt.loop.UnswitchLoops;
import dev.whet.opt.loop.WidenCounters;
import dev.whet.opt.motion.EliminateCommonSubexpressions;
import dev.whet.opt.motion.EliminatePartialRedundancies;
import dev.whet.opt.vector.VectorizeBlocks;
import dev.whet.opt.vector.VectorizeLoops;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/// The optimizer's passes, under the names that `--passes` and the levels of [Optimizer] know them by.
final class Passes {
    static final List<Stage> ALL = List.of(
            function("cfg", "fold known branches, and merge and bypass blocks", ANY, new SimplifyControlFlow()),
            function("dce", "delete instructions that nothing needs", ANY, new EliminateDeadCode()),
            function("fold", "fold constants and apply rules, block by block", ANY, new FoldConstants()),
            function("lvn", "reuse values within each block", ANY, new NumberLocalValues()),
            function("copyprop", "read the sources of copies within each block", ANY, new PropagateCopies()),
            function(
                    "gcse",
                    "reuse expressions that are available on every path",
                    ANY,
                    new EliminateCommonSubexpressions()),
            function(
                    "pre",
                    "remove partial redundancies, evaluating as late as possible",
                    ANY,
                    EliminatePartialRedundancies.LAZY),
            function(
                    "pre-busy",
                    "remove partial redundancies, evaluating as early as possible",
                    ANY,
                    EliminatePartialRedundancies.BUSY),
            function("expand-memory", "turn small block operations into loads and stores", ANY, new ExpandMemory()),
            function("ssa", "give each register a single definition", ANY, new BuildSsa()),
            function("sroa", "keep the parts of local aggregates in registers", SSA, new ReplaceAggregates()),
            function("sccp", "propagate constants along the paths that can run", SSA, new PropagateConstants()),
            function("constant-tests", "answer whether values have become constant", SSA, new AnswerConstantTests()),
            function("gvn", "fold, apply rules, number values and forward loads", SSA, new NumberValues()),
            function("gvn-pre", "reuse values that some paths have, through phis", SSA, new EliminatePartialValues()),
            function("elements", "reuse array elements just loaded or stored", SSA, new ForwardElements()),
            function("reassociate", "shorten sums, and group what a loop does not change", SSA, new Reassociate()),
            function("branch-values", "branch on a value instead of comparing it with zero", SSA, new BranchOnValues()),
            function("ranges", "use the ranges that integers lie in", SSA, new ApplyRanges()),
            function("dse", "delete stores that nothing reads", SSA, new EliminateDeadStores()),
            function("merge-tests", "test a range or a set with one branch", SSA, new MergeTests()),
            function("thread", "skip tests that a path has already decided", SSA, new ThreadJumps()),
            function("thread-states", "jump from state to state in a state machine", SSA, new ThreadStates()),
            function("if-convert", "turn short branches into selects", SSA, new ConvertBranches()),
            function("sink", "move computations to where they are needed", SSA, new SinkInstructions()),
            function("tail-recursion", "turn final recursive calls into loops", SSA, new EliminateTailRecursion()),
            function("tail-calls", "let final calls reuse the frame", SSA, new MarkTailCalls()),
            function("rotate", "move loop tests to the bottom", SSA, new RotateLoops()),
            function("licm", "move invariant code out of loops", SSA, new HoistInvariants()),
            function("unswitch", "make invariant tests in front of loops", SSA, new UnswitchLoops()),
            function("promote", "keep memory in registers during loops", SSA, new PromoteScalars()),
            function("unroll", "replace short counted loops by copies", SSA, new UnrollLoops()),
            function("idioms", "replace loops by fills, copies and last values", SSA, new ReplaceLoops()),
            function("jam", "run the sums of several outer iterations at once", SSA, new JamLoops()),
            function("widen", "count in 64 bits instead of extending", SSA, new WidenCounters()),
            function("vectorize", "run several iterations of a loop at once", SSA, new VectorizeLoops()),
            function("repeat", "run small counted loops four iterations at a time", SSA, new RepeatBodies()),
            function("slp", "compute adjacent stored values as vectors", SSA, new VectorizeBlocks()),
            function("balance", "combine the operand that is ready last, last", SSA, new BalanceChains()),
            function("strength", "turn address arithmetic in loops into strides", SSA, new ReduceStrength()),
            function("builtins", "simplify calls of the C library", SSA, new SimplifyLibraryCalls()),
            function("expand-division", "divide by constants with multiplications", SSA, new ExpandDivision()),
            function("combine-loads", "load and swap several bytes at once", SSA, new CombineLoads()),
            function("combine-stores", "store adjacent bytes at once", SSA, new CombineStores()),
            module("library", "mark the C library's pure and allocating functions", ANY, new DescribeLibrary()),
            module("globals", "find globals that are constant or never pointed to", SSA, new StudyGlobals()),
            module("arguments", "propagate constant arguments and drop unused ones", SSA, new PropagateArguments()),
            module("specialize", "copy functions for the callbacks they are given", SSA, new SpecializeFunctions()),
            module("inline", "replace calls by their callees, and infer purity", SSA, new InlineCalls()),
            module("dead-symbols", "delete unused functions and globals", ANY, new RemoveDeadSymbols()));

    /// The passes that take the C library's names to mean what the standard says.
    static final List<String> USING_LIBRARY = List.of("library", "builtins", "idioms");

    /// The passes that apply while a program is still in a teaching language. The others are for machine code.
    static final Set<String> FOR_TEACHING = Set.of(
            "cfg",
            "dce",
            "fold",
            "lvn",
            "copyprop",
            "gcse",
            "pre",
            "pre-busy",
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
            "strength");

    private Passes() {}

    static boolean has(String name) {
        return ALL.stream().anyMatch(stage -> stage.name().equals(name));
    }

    /// @param others the users' stages, to be offered too if there is no such pass
    static Stage named(String name, Collection<UserStage> others) {
        for (Stage stage : ALL) {
            if (stage.name().equals(name)) return stage;
        }
        throw unknown(name, others);
    }

    static UsageException unknown(String name, Collection<UserStage> others) {
        List<String> known = new ArrayList<>(ALL.stream().map(Stage::name).toList());
        others.forEach(stage -> known.add(stage.name()));
        return UsageException.unknown("pass", name, known);
    }
}
