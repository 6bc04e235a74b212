package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Frequencies;
import dev.whet.analysis.Heat;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.RegionCopier;
import dev.whet.opt.SsaRepair;
import dev.whet.opt.global.SimplifyControlFlow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Makes a test that is the same in every iteration once, in front of two copies of the loop (Allen and Cocke, "A
/// Catalogue of Optimizing Transformations", 1971).
///
///     loop: if c: a else: b     =>     if c: loop: a else: loop: b
///
/// The condition is a value from outside the loop, so testing it early has no effect of its own. Each copy is often
/// plain enough to vectorize.
public final class UnswitchLoops implements Pass {
    private static final int MAX_LOOP_SIZE = 80;
    private static final int MAX_ROUNDS = 2;

    private record Plan(Loop loop, Block tester, Edge entry) {}

    @Override
    public void run(Function function, PassContext context) {
        for (int round = 0;
                round < MAX_ROUNDS && !Loops.of(function).innermostFirst().isEmpty();
                round++) {
            List<Plan> plans = new ArrayList<>();
            for (Loop loop : LoopEdits.addPreheaders(function).innermostFirst()) {
                Block tester = loop.isInnermost() && !Heat.neverRan(loop.header()) ? invariantTest(loop) : null;
                if (tester != null) {
                    plans.add(new Plan(loop, tester, requireNonNull(loop.entryEdge())));
                }
            }
            if (plans.isEmpty()) {
                return;
            }
            for (Plan plan : plans) {
                context.remarks().applied(plan.tester.terminator(), "moved this test in front of the loop");
                unswitch(plan);
            }
            SsaRepair.run(function);
            SimplifyControlFlow.simplify(function);
        }
    }

    /// A block that branches on an invariant in most iterations, if the loop is small enough to copy.
    private static @Nullable Block invariantTest(Loop loop) {
        Frequencies frequencies = Frequencies.of(loop.header().function());
        Block tester = null;
        int size = 0;
        for (Block block : loop.blocks()) {
            size += RegionCopier.size(block) + 1;
            if (size > MAX_LOOP_SIZE || !RegionCopier.canCopy(block)) {
                return null;
            }
            Instruction branch = block.terminator();
            if (tester == null
                    && branch.op() == Op.BRANCH
                    && !loop.defines(branch.operand(0))
                    && 4 * frequencies.of(block) >= frequencies.of(loop.header())) {
                tester = block;
            }
        }
        return tester;
    }

    private static void unswitch(Plan plan) {
        Block preheader = plan.entry.source();
        preheader.terminator().become(Op.BRANCH, plan.tester.terminator().operand(0));
        preheader.addSuccessorLike(plan.entry).weighLike(plan.tester.outEdge(1));
        plan.entry.weighLike(plan.tester.outEdge(0));
        Map<Block, Block> copies = RegionCopier.copy(plan.loop.blocks(), List.of(plan.entry));
        Block header = plan.loop.header();
        for (Block block : plan.loop.blocks()) {
            Block copy = requireNonNull(copies.get(block));
            for (int i = 0; i < copy.successorCount(); i++) {
                if (copy.successor(i).equals(header)) {
                    RegionCopier.leadToCopy(copy.outEdge(i), requireNonNull(copies.get(header)));
                }
            }
        }
        requireNonNull(copies.get(plan.tester)).keepOnlySuccessor(0);
        plan.tester.keepOnlySuccessor(1);
    }
}
