package dev.whet.codegen.layout;

import dev.whet.analysis.Frequencies;
import dev.whet.codegen.MachineOpcode;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/// Lays out allocated code so that the likely path runs straight on.
///
/// It bypasses blocks that only jump, orders the rest (see [ChainBuilder]), picks the loop tops to align, and replaces
/// jumps to a small returning block, or to the dispatch of a computed `goto`, with a copy of that block. A dispatch of
/// its own lets the processor predict each handler's successor apart (Ertl and Gregg, "The Structure and Performance
/// of Efficient Interpreters", 2003).
public final class BlockLayout implements Pass {
    private static final int LONGEST_REPEATED_RETURN = 3;
    private static final int LONGEST_REPEATED_DISPATCH = 12;
    /// Each copy of a dispatch has all of its edges.
    private static final int MOST_DISPATCH_EDGES = 200_000;
    /// A copy of a return is a copy of the epilogue, which a rare path is not worth.
    private static final float LEAST_REPEATED_FREQUENCY = 0.1f;

    private static final float LEAST_ALIGNED_FREQUENCY = 2;

    private record AlignedBlocks(List<Block> blocks) {}

    /// The ids of the blocks that are worth aligning.
    public static BitSet alignedBlocks(Function function) {
        BitSet ids = new BitSet();
        AlignedBlocks aligned = function.attachment(AlignedBlocks.class);
        for (Block block : aligned == null ? List.<Block>of() : aligned.blocks) {
            if (block.id() < function.blockCount()
                    && function.blocks().get(block.id()).equals(block)) {
                ids.set(block.id());
            }
        }
        return ids;
    }

    @Override
    public void run(Function function, PassContext context) {
        if (function.blockCount() == 1) {
            return;
        }
        bypassEmptyBlocks(function);
        Frequencies frequencies = Frequencies.of(function);
        List<Block> order = new ChainBuilder(function).order();
        int[] rank = new int[order.size()];
        for (int i = 0; i < rank.length; i++) {
            rank[order.get(i).id()] = i;
        }
        function.attach(AlignedBlocks.class, new AlignedBlocks(loopTops(order, rank, frequencies)));
        List<Block> jumpers = jumpsWorthReplacing(order, rank, frequencies);
        function.reorderBlocks(order);
        for (Block block : jumpers) {
            repeatSuccessor(block);
        }
        function.removeUnreachableBlocks();
    }

    /// Later blocks go first, so that a run of empty blocks is crossed in one step.
    private static void bypassEmptyBlocks(Function function) {
        for (Block block : function.reversePostorder().reversed()) {
            if (block.firstAfterPhis().op() == Op.JUMP && !block.successor(0).equals(block)) {
                while (block.predecessorCount() > 0) {
                    block.inEdge(0).redirect(block.successor(0));
                }
            }
        }
        function.removeUnreachableBlocks();
    }

    /// The blocks that are mostly reached by jumping back, so that padding before them is seldom run.
    private static List<Block> loopTops(List<Block> order, int[] rank, Frequencies frequencies) {
        List<Block> tops = new ArrayList<>();
        for (Block block : order) {
            float backward = 0;
            float fallingIn = 0;
            for (int i = 0; i < block.predecessorCount(); i++) {
                int distance = rank[block.id()] - rank[block.predecessor(i).id()];
                backward += distance <= 0 ? frequencies.of(block.inEdge(i)) : 0;
                fallingIn += distance == 1 ? frequencies.of(block.inEdge(i)) : 0;
            }
            if (backward >= LEAST_ALIGNED_FREQUENCY && backward >= 2 * fallingIn) {
                tops.add(block);
            }
        }
        return tops;
    }

    private static List<Block> jumpsWorthReplacing(List<Block> order, int[] rank, Frequencies frequencies) {
        List<Block> jumpers = new ArrayList<>();
        for (Block block : order) {
            if (block.terminator().op() != Op.JUMP || rank[block.successor(0).id()] == rank[block.id()] + 1) {
                continue;
            }
            Block target = block.successor(0);
            boolean isWorthIt = target.successorCount() == 0
                    ? frequencies.of(block) >= LEAST_REPEATED_FREQUENCY && isAtMost(target, LONGEST_REPEATED_RETURN)
                    : isSmallDispatch(target);
            if (isWorthIt) {
                jumpers.add(block);
            }
        }
        return jumpers;
    }

    private static boolean isSmallDispatch(Block block) {
        return block.terminator().opcode() instanceof MachineOpcode opcode
                && opcode.isComputedJump()
                && isAtMost(block, LONGEST_REPEATED_DISPATCH)
                && (long) block.predecessorCount() * block.successorCount() <= MOST_DISPATCH_EDGES;
    }

    private static boolean isAtMost(Block block, int length) {
        Instruction instruction = block.first();
        for (int i = 0; i < length && instruction != null; i++) {
            instruction = instruction.next();
        }
        return instruction == null;
    }

    private static void repeatSuccessor(Block block) {
        Block target = block.successor(0);
        block.terminator().remove();
        block.removeSuccessors();
        for (Instruction instruction = target.first(); instruction != null; instruction = instruction.next()) {
            block.append(
                    instruction.copy(instruction.hasResult() ? instruction.result() : null, instruction.operands()));
        }
        for (int i = 0; i < target.successorCount(); i++) {
            block.addSuccessor(target.successor(i));
        }
    }
}
