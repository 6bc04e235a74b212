package dev.whet.analysis;

import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Instruction;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A natural loop: a header, and the blocks that it dominates and that can get back to it.
public final class Loop {
    private final Loops forest;
    private final Block header;

    final List<Block> blocks = new ArrayList<>();

    @Nullable
    Loop parent;

    int depth;

    /// The levels of loops inside this one.
    int height;

    Loop(Loops forest, Block header) {
        this.forest = forest;
        this.header = header;
    }

    public Block header() {
        return header;
    }

    public @Nullable Loop parent() {
        return parent;
    }

    /// 1 for an outermost loop.
    public int depth() {
        return depth;
    }

    public boolean isInnermost() {
        return height == 0;
    }

    /// The blocks in reverse postorder, those of inner loops included.
    public List<Block> blocks() {
        return blocks;
    }

    /// Whether the block is in this loop. One made after the analysis is not.
    public boolean contains(Block block) {
        Loop loop = forest.innermostAround(block);
        while (loop != null && loop.depth > depth) {
            loop = loop.parent;
        }
        return equals(loop);
    }

    /// Whether an SSA value is computed inside this loop.
    public boolean defines(Value value) {
        Instruction definition = value.definition();
        return definition != null && contains(definition.block());
    }

    /// The only edge into the loop, if there is just one.
    public @Nullable Edge entryEdge() {
        return onlyEdgeToHeader(false);
    }

    /// The only edge back to the header, if there is just one.
    public @Nullable Edge backEdge() {
        return onlyEdgeToHeader(true);
    }

    private @Nullable Edge onlyEdgeToHeader(boolean fromInside) {
        Edge found = null;
        for (int i = 0; i < header.predecessorCount(); i++) {
            if (contains(header.predecessor(i)) == fromInside) {
                if (found != null) {
                    return null;
                }
                found = header.inEdge(i);
            }
        }
        return found;
    }

    /// The edges that leave the loop.
    public List<Edge> exits() {
        List<Edge> exits = new ArrayList<>();
        for (Block block : blocks) {
            for (int i = 0; i < block.successorCount(); i++) {
                if (!contains(block.successor(i))) {
                    exits.add(block.outEdge(i));
                }
            }
        }
        return exits;
    }
}
