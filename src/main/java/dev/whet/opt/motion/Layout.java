package dev.whet.opt.motion;

import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Finds places for new blocks that leave the order of the old ones, and most fall-throughs, as they were.
final class Layout {
    private final Function function;
    private final Map<Block, Block> following = new HashMap<>();
    private final int oldCount;

    Layout(Function function) {
        this.function = function;
        oldCount = function.blockCount();
    }

    /// A block on a fall-through edge follows its source, and one on a taken edge comes just before its target.
    Block split(Edge edge) {
        Block source = edge.source();
        Block beforeTarget = function.blocks().get(edge.target().id() - 1);
        Block middle = edge.split();
        middle.terminator().setPosition(0);
        placeAfter(source.outEdge(0).equals(edge) ? beforeTarget : source, middle);
        return middle;
    }

    void placeAfter(Block earlier, Block added) {
        Block later = following.put(earlier, added);
        if (later != null) {
            following.put(added, later);
        }
    }

    void apply() {
        if (following.isEmpty()) {
            return;
        }
        List<Block> order = new ArrayList<>(function.blockCount());
        for (Block old : function.blocks().subList(0, oldCount)) {
            for (Block block = old; block != null; block = following.get(block)) {
                order.add(block);
            }
        }
        function.reorderBlocks(order);
    }
}
