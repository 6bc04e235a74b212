package dev.whet.opt.global;

import dev.whet.analysis.BlockOrder;
import dev.whet.analysis.Dominators;
import dev.whet.analysis.Frequencies;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Use;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import org.jspecify.annotations.Nullable;

/// Moves a computation down to where it is needed, if that runs less often (the late half of Click, "Global Code
/// Motion, Global Value Numbering", 1995).
///
///     t = mul a, b; if c: use t     =>     if c: t = mul a, b; use t
///
/// The new place is dominated by the old one and dominates every use, and is never in a loop that the old one is not
/// in. A load moves only into a block that directly follows, and only past no writes.
public final class SinkInstructions implements Pass {
    /// The new block must run less than this fraction as often.
    private static final float GAIN = 0.9f;

    @Override
    public void run(Function function, PassContext context) {
        boolean exact = context.costs().isExact();
        if (exact) {
            splitEdgesToPhis(function);
        }
        Dominators dominators = Dominators.of(function);
        Loops loops = Loops.of(function);
        BlockOrder order = exact ? BlockOrder.of(function) : null;
        Frequencies frequencies = Frequencies.of(function);
        for (Block block : function.reversePostorder().reversed()) {
            boolean writeFollows = false;
            Instruction instruction = block.terminator().previous();
            while (instruction != null && !instruction.isPhi()) {
                Instruction previous = instruction.previous();
                writeFollows |= instruction.writesMemory();
                if (instruction.op().isPure() || (instruction.op() == Op.LOAD && !writeFollows)) {
                    Block target = destination(instruction, dominators, loops, order);
                    if (frequencies.of(target) < GAIN * frequencies.of(block)) {
                        instruction.moveBefore(target.firstAfterPhis());
                    }
                }
                instruction = previous;
            }
            for (Instruction phi = instruction; order != null && phi != null; phi = phi.previous()) {
                Block target = destination(phi, dominators, loops, order);
                if (frequencies.of(target) < GAIN * frequencies.of(block)
                        && PhiFactoring.isPossible(phi, order, context.costs())) {
                    PhiFactoring.factor(phi, target.firstAfterPhis());
                }
            }
        }
    }

    /// Gives a value that only a phi wants a block to sink into.
    private static void splitEdgesToPhis(Function function) {
        for (Block block : function.reversePostorder()) {
            for (int i = 0; block.hasPhis() && i < block.predecessorCount(); i++) {
                if (block.inEdge(i).isCritical()) {
                    block.inEdge(i).split();
                }
            }
        }
    }

    /// @param order given if the new place must be certain to run no more often, even in an irreducible cycle
    private static Block destination(
            Instruction instruction, Dominators dominators, Loops loops, @Nullable BlockOrder order) {
        Block home = instruction.block();
        Block target = null;
        for (Use use = instruction.result().firstUse(); use != null && !home.equals(target); use = use.next()) {
            target = target == null ? use.block() : dominators.common(target, use.block());
        }
        if (target == null) {
            return home;
        }
        while (!target.equals(home)
                && !(canRunIn(instruction, target, loops)
                        && (order == null || order.runsAtMostOncePer(target, home)))) {
            target = dominators.parent(target);
        }
        return target;
    }

    private static boolean canRunIn(Instruction instruction, Block target, Loops loops) {
        if (instruction.op() == Op.LOAD) {
            return target.predecessorCount() == 1 && target.predecessor(0).equals(instruction.block());
        }
        Loop loop = loops.innermostAround(target);
        return loop == null || loop.contains(instruction.block());
    }
}
