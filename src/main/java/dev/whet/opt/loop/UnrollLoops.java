package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Heat;
import dev.whet.analysis.InductionVariable;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.analysis.Relation;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Type;
import dev.whet.ir.eval.Evaluator;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.RegionCopier;
import dev.whet.opt.Remarks;
import dev.whet.opt.SsaRepair;
import dev.whet.opt.global.EliminateDeadCode;
import dev.whet.opt.global.NumberValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Replaces a short loop that runs a known number of times by that many copies of its body.
///
///     for i in 0..3: a[i] = i     =>     a[0] = 0; a[1] = 1; a[2] = 2
///
/// The copies keep their tests, which value numbering then folds along with the counter; only the last back edge, which
/// counting has shown is never taken, is removed. Constant indices often let a local array become registers.
public final class UnrollLoops implements Pass {
    private static final int MAX_TRIPS = 16;
    private static final int MAX_UNROLLED_SIZE = 160;
    private static final int MAX_UNROLLED_SIZE_IF_HOT = 480;
    private static final int MAX_NESTING = 3;

    private record Plan(Loop loop, int trips, Edge exit, Block latch) {}

    @Override
    public void run(Function function, PassContext context) {
        for (int round = 0; round < MAX_NESTING && unrollInnermost(function, context.remarks()); round++) {
            SsaRepair.run(function);
            new NumberValues().run(function, context);
            new EliminateDeadCode().run(function, context);
        }
    }

    private static boolean unrollInnermost(Function function, Remarks remarks) {
        List<Plan> plans = new ArrayList<>();
        for (Loop loop : Loops.of(function).innermostFirst()) {
            ExitCondition condition = loop.isInnermost() ? ExitCondition.of(loop) : null;
            int trips = condition == null ? 0 : countTrips(loop, condition.stays());
            if (condition != null && trips > 0 && fits(loop, trips) && !Heat.neverRan(loop.header())) {
                plans.add(new Plan(
                        loop,
                        trips,
                        condition.exit(),
                        requireNonNull(loop.backEdge()).source()));
            }
        }
        // Copying one loop may add edges to the next, so each gets its preheader first.
        List<Edge> entries = new ArrayList<>();
        for (Plan plan : plans) {
            entries.add(LoopEdits.funnel(LoopEdits.entries(plan.loop)));
        }
        for (int i = 0; i < plans.size(); i++) {
            unroll(plans.get(i), entries.get(i), remarks);
        }
        return !plans.isEmpty();
    }

    /// How many times the header runs at most, or 0 if that is unknown or too many.
    private static int countTrips(Loop loop, Relation stays) {
        Module.Rounding rounding = loop.header().function().module().rounding();
        for (InductionVariable variable : InductionVariable.allOf(loop)) {
            boolean testsNext = stays.left().equals(variable.next());
            if ((testsNext || stays.left().equals(variable.current()))
                    && variable.start() instanceof Constant start
                    && variable.step() instanceof Constant step
                    && stays.right() instanceof Constant bound
                    && start.type().isInteger()
                    && start.type() != Type.I128) {
                for (int trips = 1; trips <= MAX_TRIPS; trips++) {
                    long steps = testsNext ? trips : trips - 1;
                    Constant tested = Constant.of(start.type(), start.low() + steps * step.low());
                    if (requireNonNull(Evaluator.evaluate(stays.op(), Type.I32, 0, rounding, tested, bound))
                            .isZero()) {
                        return trips;
                    }
                }
            }
        }
        return 0;
    }

    private static boolean fits(Loop loop, int trips) {
        // The counter, its test and the address arithmetic that depends on it will fold away.
        int size = -3;
        for (Block block : loop.blocks()) {
            if (!RegionCopier.canCopy(block)) {
                return false;
            }
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                size += switch (instruction.op()) {
                    case PHI, JUMP, PTRADD, SEXT -> 0;
                    case CALL -> 16;
                    case BRANCH -> 2;
                    default -> 1;
                };
            }
        }
        return (long) size * (trips - 1) <= (Heat.isHot(loop.header()) ? MAX_UNROLLED_SIZE_IF_HOT : MAX_UNROLLED_SIZE);
    }

    private static void unroll(Plan plan, Edge firstEntry, Remarks remarks) {
        Block header = plan.loop.header();
        Block tester = plan.exit.source();
        remarks.applied(tester.terminator(), "unrolled the loop's %d iterations", plan.trips);
        int back = plan.latch.successor(0).equals(header) ? 0 : 1;
        Edge entry = firstEntry;
        for (int trip = 1; trip < plan.trips; trip++) {
            Map<Block, Block> copies = RegionCopier.copy(plan.loop.blocks(), List.of(entry));
            entry = requireNonNull(copies.get(plan.latch)).outEdge(back);
        }
        tester.keepOnlySuccessor(plan.exit.successorIndex());
    }
}
