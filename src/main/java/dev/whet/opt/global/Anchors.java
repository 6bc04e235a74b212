package dev.whet.opt.global;

import dev.whet.analysis.Dominators;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// For each block, the nearest dominator whose every run is followed by a run of that block, before its own next run.
/// Whatever the block computes from values known at its anchor is down-safe there. Found on demand, within a budget.
final class Anchors {
    private final Dominators dominators;
    private final Loops loops;
    private final int budget;
    /// By block id: null if not yet asked, and the block itself if it has no anchor.
    private final @Nullable Block[] anchors;
    private final int[] marks;
    private final List<Block> between = new ArrayList<>();

    /// @param budget the most blocks that may lie between a block and its anchor
    Anchors(Function function, int budget) {
        this.budget = budget;
        dominators = Dominators.of(function);
        loops = Loops.of(function);
        anchors = new Block[function.blockCount()];
        marks = new int[function.blockCount()];
    }

    @Nullable
    Block of(Block block) {
        Block anchor = anchors[block.id()];
        if (anchor == null) {
            anchor = block.predecessorCount() == 0 ? block : find(block);
            anchors[block.id()] = anchor;
        }
        return anchor.equals(block) ? null : anchor;
    }

    private Block find(Block block) {
        Block top = dominators.parent(block);
        for (Loop loop = loops.innermostAround(top);
                loop != null && !loop.contains(block);
                loop = loops.innermostAround(top)) {
            top = dominators.parent(loop.header());
        }
        return collectBetween(top, block) && staysBetween(top, block) ? top : block;
    }

    /// Marks `top` and the blocks on the paths from it to `bottom`.
    private boolean collectBetween(Block top, Block bottom) {
        int mark = bottom.id() + 1;
        between.clear();
        between.add(bottom);
        marks[bottom.id()] = mark;
        marks[top.id()] = mark;
        for (int next = 0; next < between.size() && between.size() <= budget; next++) {
            Block block = between.get(next);
            for (int i = 0; i < block.predecessorCount(); i++) {
                Block source = block.predecessor(i);
                if (marks[source.id()] != mark && !dominators.dominates(bottom, source)) {
                    marks[source.id()] = mark;
                    between.add(source);
                }
            }
        }
        between.set(0, top);
        return between.size() <= budget;
    }

    private boolean staysBetween(Block top, Block bottom) {
        for (Block block : between) {
            for (int i = 0; i < block.successorCount(); i++) {
                if (marks[block.successor(i).id()] != bottom.id() + 1
                        || block.successor(i).equals(top)) {
                    return false;
                }
            }
        }
        return true;
    }
}
