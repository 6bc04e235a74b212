package dev.whet.codegen.alloc;

import dev.whet.codegen.Allocation;
import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Puts in the moves that belong to edges: at the end of the source or the start of the target if that block has no
/// other edge, and else in a new block.
///
/// A new block costs a jump. So a move or two on a likely edge, to registers that are idle at the branch, are instead
/// made before it, whichever way it goes:
///
///     cmp n, 0; jg loop; sum = 0; jmp done    =>    sum = 0; cmp n, 0; jle done
final class EdgeMoves {
    private static final int MOST_HOISTED = 2;
    private static final float LEAST_HOISTED_PROBABILITY = 0.2f;

    private final Timeline timeline;
    private final Occupancy occupancy;
    private final Allocation allocation;
    private final MoveSites sites;
    private final MoveSequencer sequencer;

    EdgeMoves(Timeline timeline, Occupancy occupancy, Allocation allocation, MoveSites sites, MoveSequencer sequencer) {
        this.timeline = timeline;
        this.occupancy = occupancy;
        this.allocation = allocation;
        this.sites = sites;
        this.sequencer = sequencer;
    }

    /// Called once the block's instructions have been rewritten, while its successors still have their phis.
    void emitMovesOutOf(Block block) {
        boolean mayHoist = block.successorCount() == 2;
        for (int i = 0; i < block.successorCount(); i++) {
            Edge edge = block.outEdge(i);
            List<Move> moves = sites.on(edge);
            if (moves.isEmpty()) {
                continue;
            }
            int livePoint = timeline.start(edge.target()) + Timeline.READ;
            Instruction early = mayHoist ? siteBeforeBranch(edge, moves) : null;
            mayHoist &= early == null;
            sequencer.emit(moves, livePoint, early != null ? early : siteOn(edge));
        }
    }

    /// The instruction before which code runs for this edge alone.
    private static Instruction siteOn(Edge edge) {
        if (edge.source().terminator().op() == Op.JUMP) {
            return edge.source().terminator();
        }
        Block target = edge.target();
        return target.predecessorCount() == 1 && !target.hasPhis()
                ? target.firstAfterPhis()
                : edge.split().terminator();
    }

    /// The comparison that the source ends with, if the moves can go before it; it has to stay next to its branch.
    private @Nullable Instruction siteBeforeBranch(Edge edge, List<Move> moves) {
        int end = timeline.end(edge.source());
        int step = end - 2 * Timeline.STEP;
        if (!edge.isCritical()
                || moves.size() > MOST_HOISTED
                || timeline.frequencies.probability(edge) < LEAST_HOISTED_PROBABILITY
                || timeline.isLabel(step)) {
            return null;
        }
        Instruction comparison = timeline.instructionAt(step);
        if (comparison.op() == Op.COPY || !edge.source().terminator().equals(comparison.next())) {
            return null;
        }
        int written = comparison.hasResult() ? allocation.placeOf(comparison.result()) : Move.NO_PLACE;
        // Outside loops, writing a callee-saved register early could put a prologue on a path that had none.
        long barred = timeline.loops.depth(edge.source()) == 0
                ? allocation.registers().calleeSaved()
                : 0;
        for (Move move : moves) {
            boolean isIdle = !Allocation.isSpillPlace(move.to())
                    && (barred >>> move.to() & 1) == 0
                    && occupancy.isVacant(move.to(), step + Timeline.READ, end);
            if (!isIdle || (move.constant() == null && move.from() == written)) {
                return null;
            }
        }
        return comparison;
    }
}
