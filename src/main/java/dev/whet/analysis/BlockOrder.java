package dev.whet.analysis;

import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import java.util.Arrays;
import java.util.List;

/// Where each reachable block stands in reverse postorder, and what that says about cycles, irreducible ones included.
public final class BlockOrder {
    private final int[] positions;
    private final int[] floors;
    private final boolean[] spanned;
    /// By position: how many blocks up to here are entries of an irreducible cycle.
    private final int[] irreducibleEntries;

    public static BlockOrder of(Function function) {
        return function.cached(BlockOrder.class, BlockOrder::new);
    }

    private BlockOrder(Function function) {
        List<Block> order = function.reversePostorder();
        positions = new int[function.blockCount()];
        Arrays.fill(positions, -1);
        for (int i = 0; i < order.size(); i++) {
            positions[order.get(i).id()] = i;
        }
        floors = new int[order.size()];
        spanned = new boolean[order.size()];
        irreducibleEntries = new int[order.size()];
        Dominators dominators = Dominators.of(function);
        int reach = -1;
        for (int i = 0; i < order.size(); i++) {
            Block block = order.get(i);
            floors[i] = reach >= i ? floors[i - 1] : i;
            irreducibleEntries[i] = i == 0 ? 0 : irreducibleEntries[i - 1];
            for (int j = 0; j < block.predecessorCount(); j++) {
                Block source = block.predecessor(j);
                if (position(source) >= i) {
                    reach = Math.max(reach, position(source));
                    irreducibleEntries[i] += dominators.dominates(block, source) ? 0 : 1;
                }
            }
            spanned[i] = reach >= i;
        }
    }

    /// The block's index in [Function#reversePostorder], or -1 if it cannot be reached.
    public int position(Block block) {
        return positions[block.id()];
    }

    /// A position such that no path from this block leads to an earlier one.
    public int floor(Block block) {
        return floors[position(block)];
    }

    /// False if the block is certainly in no cycle.
    public boolean mayRepeat(Block block) {
        return spanned[position(block)];
    }

    /// Whether the edge goes against the order. Every cycle has one that does.
    public boolean retreats(Edge edge) {
        return position(edge.target()) <= position(edge.source());
    }

    /// Whether `block` certainly runs at most once for each run of a block that dominates it.
    public boolean runsAtMostOncePer(Block block, Block dominator) {
        Loop loop = Loops.of(block.function()).innermostAround(block);
        return (loop == null || loop.contains(dominator))
                && irreducibleEntries[position(block)] == irreducibleEntries[position(dominator)];
    }
}
