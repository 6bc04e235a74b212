package dev.whet.opt.loop;

import dev.whet.analysis.Loop;
import dev.whet.analysis.Relation;
import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import org.jspecify.annotations.Nullable;

/// The comparison at the bottom of a rotated loop: it goes round again while `stays` holds.
///
/// @param stays has the side that the loop computes on the left
public record ExitCondition(Relation stays, Edge exit) {
    static @Nullable ExitCondition of(Loop loop) {
        Edge back = loop.backEdge();
        if (back == null) {
            return null;
        }
        if (back.source().successorCount() == 1 && back.source().predecessorCount() == 1) {
            back = back.source().inEdge(0);
        }
        Block latch = back.source();
        Relation stays = Relation.on(back);
        if (stays == null) {
            return null;
        }
        Edge exit = latch.outEdge(1 - back.successorIndex());
        if (loop.contains(exit.target())) {
            return null;
        }
        return new ExitCondition(loop.defines(stays.left()) ? stays : stays.swapped(), exit);
    }
}
