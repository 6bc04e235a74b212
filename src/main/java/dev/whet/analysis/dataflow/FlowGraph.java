package dev.whet.analysis.dataflow;

import dev.whet.analysis.BlockOrder;
import dev.whet.analysis.IntList;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import java.util.List;

/// Some or all of a function's reachable blocks, numbered in reverse postorder, with the edges among them.
public final class FlowGraph {
    /// Stands for a neighbour that is not in the graph, for the function's caller and for what follows an exit.
    public static final int OUTSIDE = -1;

    private final List<Block> blocks;
    final Neighbours predecessors = new Neighbours();
    final Neighbours successors = new Neighbours();

    /// Each node's neighbours lie in `nodes`, from its entry in `starts` up to the next one.
    static final class Neighbours {
        final IntList starts = new IntList();
        final IntList nodes = new IntList();

        private Neighbours() {
            starts.add(0);
        }

        private void endNode() {
            if (nodes.size() == starts.last()) {
                nodes.add(OUTSIDE);
            }
            starts.add(nodes.size());
        }
    }

    /// @param nodes by block id: the block's index in `blocks`, or [#OUTSIDE]
    FlowGraph(List<Block> blocks, int[] nodes, BlockOrder order) {
        this.blocks = blocks;
        for (Block block : blocks) {
            for (int i = 0; i < block.predecessorCount(); i++) {
                if (order.position(block.predecessor(i)) >= 0) {
                    predecessors.nodes.add(nodes[block.predecessor(i).id()]);
                }
            }
            for (int i = 0; i < block.successorCount(); i++) {
                successors.nodes.add(nodes[block.successor(i).id()]);
            }
            predecessors.endNode();
            successors.endNode();
        }
    }

    public static FlowGraph of(Function function) {
        BlockOrder order = BlockOrder.of(function);
        int[] nodes = new int[function.blockCount()];
        for (Block block : function.blocks()) {
            nodes[block.id()] = order.position(block);
        }
        return new FlowGraph(order.blocks(), nodes, order);
    }

    public int size() {
        return blocks.size();
    }

    public Block block(int node) {
        return blocks.get(node);
    }

    /// The node that the block's out-edge leads to, or [#OUTSIDE].
    public int successor(int node, int edge) {
        return successors.nodes.get(successors.starts.get(node) + edge);
    }
}
