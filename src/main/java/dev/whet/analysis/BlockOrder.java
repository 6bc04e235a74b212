package dev.whet.analysis;

import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// A reverse postorder that keeps each loop in one piece, and what that says about cycles, irreducible ones included.
public final class BlockOrder {
    private final List<Block> order;
    private final int[] positions;
    private final int[] floors;
    private final boolean[] spanned;
    private final boolean[] bypassed;
    /// By position: how many blocks up to here are entries of an irreducible cycle.
    private final int[] irreducibleEntries;

    public static BlockOrder of(Function function) {
        return function.cached(BlockOrder.class, BlockOrder::new);
    }

    private BlockOrder(Function function) {
        order = search(function);
        positions = new int[function.blockCount()];
        Arrays.fill(positions, -1);
        for (int i = 0; i < order.size(); i++) {
            positions[order.get(i).id()] = i;
        }
        floors = new int[order.size()];
        spanned = new boolean[order.size()];
        bypassed = new boolean[order.size()];
        irreducibleEntries = new int[order.size()];
        Dominators dominators = Dominators.of(function);
        int reach = -1;
        int furthest = 0;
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
            bypassed[i] = furthest > i;
            for (int j = 0; j < block.successorCount(); j++) {
                furthest = Math.max(furthest, position(block.successor(j)));
            }
        }
    }

    /// What the search visits first comes last. So it takes the ways out of a loop first, and a fall-through edge last.
    private static List<Block> search(Function function) {
        Loops loops = Loops.of(function);
        List<Block> postorder = new ArrayList<>();
        int[] turns = new int[function.blockCount()];
        ArrayDeque<Block> path = new ArrayDeque<>(List.of(function.entry()));
        while (!path.isEmpty()) {
            Block block = path.getFirst();
            int turn = turns[block.id()]++;
            int count = block.successorCount();
            if (turn == 2 * count) {
                postorder.add(path.pop());
                continue;
            }
            Block successor = block.successor(turn % count);
            Loop loop = loops.innermostAround(block);
            if (turns[successor.id()] == 0 && (turn >= count || (loop != null && !loop.contains(successor)))) {
                path.push(successor);
            }
        }
        return new ArrayList<>(postorder.reversed());
    }

    /// The reachable blocks.
    public List<Block> blocks() {
        return order;
    }

    /// The block's index in [#blocks], or -1 if it cannot be reached.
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

    /// Whether every path from an earlier block to a later one goes through this block, and none comes back.
    public boolean divides(Block block) {
        return !mayRepeat(block) && !bypassed[position(block)];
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
