package dev.whet.opt.global;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Use;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;

/// Tidies the control-flow graph: folds branches whose outcome is known or does not matter, leads edges past blocks
/// that only jump, joins straight chains of blocks and deletes what cannot be reached.
///
/// Every path still runs the same instructions in the same order. Works in and out of SSA.
public final class SimplifyControlFlow implements Pass {
    private static final int MAX_ROUNDS = 8;

    @Override
    public void run(Function function, PassContext context) {
        simplify(function);
        // Outside SSA the order is the user's. Inside, this one reads best and suits the passes' side tables.
        if (function.isSsa() && !function.blocks().equals(function.reversePostorder())) {
            function.reorderBlocks(function.reversePostorder());
        }
    }

    /// For passes that leave the graph untidy.
    public static void simplify(Function function) {
        function.removeUnreachableBlocks();
        boolean changed = true;
        for (int round = 0; changed && round < MAX_ROUNDS; round++) {
            changed = false;
            // Successors go first, so that an edge is led past a whole chain of empty blocks at once.
            for (Block block : function.reversePostorder().reversed()) {
                changed |= foldTerminator(block);
                changed |= bypass(block);
            }
            function.removeUnreachableBlocks();
            for (Block block : function.reversePostorder()) {
                changed |= absorbSuccessors(block, Integer.MAX_VALUE);
            }
            function.removeUnreachableBlocks();
        }
    }

    /// The out-edge that a branch or switch on `condition` takes.
    public static int successorFor(Instruction terminator, Constant condition) {
        if (terminator.op() == Op.SWITCH) {
            return terminator.cases().successorFor(condition.low());
        }
        return condition.isZero() ? 1 : 0;
    }

    private static boolean foldTerminator(Block block) {
        Instruction terminator = block.terminator();
        if (!terminator.isConditional()) {
            return false;
        }
        int only = terminator.operand(0) instanceof Constant condition
                ? successorFor(terminator, condition)
                : onlyDistinctSuccessor(block);
        if (only >= 0) {
            block.keepOnlySuccessor(only);
        }
        return only >= 0;
    }

    /// The out-edge that does the same as every other that can be taken, or -1.
    private static int onlyDistinctSuccessor(Block block) {
        int only = -1;
        for (int i = 0; i < block.successorCount(); i++) {
            if (block.successor(i).firstAfterPhis().op() == Op.UNREACHABLE) {
                continue;
            }
            if (only >= 0 && !areInterchangeable(block.outEdge(only), block.outEdge(i))) {
                return -1;
            }
            only = i;
        }
        return Math.max(only, 0);
    }

    /// Whether two edges have the same target and give its phis the same values.
    static boolean areInterchangeable(Edge first, Edge second) {
        if (!first.target().equals(second.target())) {
            return false;
        }
        for (Instruction phi = first.target().first(); phi != null && phi.isPhi(); phi = phi.next()) {
            if (!phi.operand(first.index()).equals(phi.operand(second.index()))) {
                return false;
            }
        }
        return true;
    }

    /// Leads the edges into a block that only jumps straight to its successor.
    private static boolean bypass(Block block) {
        if (block.firstAfterPhis().op() != Op.JUMP || block.successor(0).equals(block)) {
            return false;
        }
        Edge onward = block.outEdge(0);
        Block target = onward.target();
        if (target.predecessorCount() == 1 || !phisOnlyFeed(block, onward)) {
            return false;
        }
        boolean changed = false;
        for (int i = block.predecessorCount() - 1; i >= 0; i--) {
            Edge edge = block.inEdge(i);
            // A branch keeps its own block for the copies that the target's phis will become.
            if (!target.hasPhis() || edge.source().successorCount() == 1) {
                leadPast(edge, onward);
                changed = true;
            }
        }
        return changed;
    }

    private static boolean phisOnlyFeed(Block block, Edge onward) {
        for (Instruction phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            for (Use use = phi.result().firstUse(); use != null; use = use.next()) {
                Instruction user = use.user();
                if (!user.isPhi() || !user.block().equals(onward.target()) || use.index() != onward.index()) {
                    return false;
                }
            }
        }
        return !block.hasPhis() || block.function().isSsa();
    }

    private static void leadPast(Edge edge, Edge onward) {
        for (Instruction phi = onward.target().first(); phi != null && phi.isPhi(); phi = phi.next()) {
            phi.addOperand(edge.carry(phi.operand(onward.index())));
        }
        edge.redirect(onward.target());
    }

    /// @param longest the most instructions that a successor may have; merging from the last block to the first would
    ///     otherwise move them again and again
    static boolean absorbSuccessors(Block block, int longest) {
        boolean changed = removeLonePhis(block);
        while (block.terminator().op() == Op.JUMP && block.successor(0).predecessorCount() == 1) {
            Block successor = block.successor(0);
            removeLonePhis(successor);
            if (successor.hasPhis() || isLonger(successor, longest)) {
                break;
            }
            block.absorbSuccessor();
            changed = true;
        }
        return changed;
    }

    private static boolean isLonger(Block block, int length) {
        Instruction instruction = block.first();
        for (int i = 0; i < length && instruction != null; i++) {
            instruction = instruction.next();
        }
        return instruction != null;
    }

    private static boolean removeLonePhis(Block block) {
        if (block.predecessorCount() != 1
                || !block.hasPhis()
                || !block.function().isSsa()) {
            return false;
        }
        for (Instruction phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            phi.replaceWith(phi.operand(0));
        }
        return true;
    }
}
