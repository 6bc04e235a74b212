package dev.whet.codegen.alloc;

import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The parallel moves that the allocation needs, by where they go.
final class MoveSites {
    /// By step: the moves before its instruction and after it.
    private final @Nullable Site[] before;

    private final @Nullable Site[] after;
    /// By in-edge; a block's edges start at its entry in `firstEdge`.
    private final @Nullable Site[] onEdge;

    private final int[] firstEdge;

    private record Site(List<Move> moves) {}

    MoveSites(Timeline timeline) {
        before = new Site[timeline.length() / Timeline.STEP];
        after = new Site[before.length];
        firstEdge = new int[timeline.function.blockCount()];
        int edges = 0;
        for (Block block : timeline.order) {
            firstEdge[block.id()] = edges;
            edges += block.predecessorCount();
        }
        onEdge = new Site[edges];
    }

    void addBefore(int step, Move move) {
        add(before, step / Timeline.STEP, move);
    }

    void addAfter(int step, Move move) {
        add(after, step / Timeline.STEP, move);
    }

    void addOn(Edge edge, Move move) {
        if (move.from() != move.to()) {
            add(onEdge, indexOf(edge), move);
        }
    }

    List<Move> before(int step) {
        return moves(before[step / Timeline.STEP]);
    }

    List<Move> after(int step) {
        return moves(after[step / Timeline.STEP]);
    }

    List<Move> on(Edge edge) {
        return moves(onEdge[indexOf(edge)]);
    }

    private int indexOf(Edge edge) {
        return firstEdge[edge.target().id()] + edge.index();
    }

    private static List<Move> moves(@Nullable Site site) {
        return site == null ? List.of() : site.moves;
    }

    private static void add(@Nullable Site[] sites, int index, Move move) {
        Site site = sites[index];
        if (site == null) {
            site = new Site(new ArrayList<>(4));
            sites[index] = site;
        }
        site.moves.add(move);
    }
}
