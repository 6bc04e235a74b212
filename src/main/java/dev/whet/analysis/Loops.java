package dev.whet.analysis;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The natural loops of a function and how they nest. A cycle with several entries is not a loop here.
public final class Loops {
    /// Nor is one with more levels of loops inside it than this, since much work on loops grows with their depth.
    private static final int MAX_HEIGHT = 32;

    private final @Nullable Loop[] innermost;
    private final List<Loop> innermostFirst = new ArrayList<>();

    public static Loops of(Function function) {
        return function.cached(Loops.class, Loops::new);
    }

    private Loops(Function function) {
        innermost = new Loop[function.blockCount()];
        Dominators dominators = Dominators.of(function);
        List<Block> order = function.reversePostorder();
        ArrayDeque<Block> pending = new ArrayDeque<>();
        for (int i = order.size() - 1; i >= 0; i--) {
            Block header = order.get(i);
            for (int j = 0; j < header.predecessorCount(); j++) {
                if (dominators.dominates(header, header.predecessor(j))) {
                    pending.push(header.predecessor(j));
                }
            }
            if (!pending.isEmpty()) {
                innermostFirst.add(discover(header, pending, dominators));
            }
        }
        forgetTallLoops();
        for (Loop loop : innermostFirst.reversed()) {
            loop.depth = loop.parent == null ? 1 : loop.parent.depth + 1;
        }
        for (Block block : order) {
            for (Loop loop = innermost[block.id()]; loop != null; loop = loop.parent) {
                loop.blocks.add(block);
            }
        }
    }

    /// Walks backwards from the latches, stepping over inner loops, which are already known.
    private Loop discover(Block header, ArrayDeque<Block> pending, Dominators dominators) {
        Loop loop = new Loop(this, header);
        innermost[header.id()] = loop;
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            Loop inner = innermost[block.id()];
            if (inner == null) {
                innermost[block.id()] = loop;
            } else {
                while (inner.parent != null) {
                    inner = inner.parent;
                }
                if (inner.equals(loop)) {
                    continue;
                }
                inner.parent = loop;
                loop.height = Math.max(loop.height, inner.height + 1);
                block = inner.header();
            }
            for (int i = 0; i < block.predecessorCount(); i++) {
                if (dominators.isReachable(block.predecessor(i))) {
                    pending.push(block.predecessor(i));
                }
            }
        }
        return loop;
    }

    private void forgetTallLoops() {
        if (!innermostFirst.removeIf(Loops::isTall)) return;
        for (Loop loop : innermostFirst) {
            if (isTall(loop.parent)) loop.parent = null;
        }
        for (int i = 0; i < innermost.length; i++) {
            if (isTall(innermost[i])) innermost[i] = null;
        }
    }

    private static boolean isTall(@Nullable Loop loop) {
        return loop != null && loop.height > MAX_HEIGHT;
    }

    /// Every loop, each before the loops around it.
    public List<Loop> innermostFirst() {
        return innermostFirst;
    }

    public @Nullable Loop innermostAround(Block block) {
        return block.id() < innermost.length ? innermost[block.id()] : null;
    }

    /// The number of loops around the block.
    public int depth(Block block) {
        Loop loop = innermostAround(block);
        return loop == null ? 0 : loop.depth;
    }

    public boolean isHeader(Block block) {
        Loop loop = innermostAround(block);
        return loop != null && loop.header().equals(block);
    }
}
