package dev.whet.opt.loop;

import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Op;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.RegionCopier;
import dev.whet.opt.SsaRepair;
import dev.whet.opt.global.SimplifyControlFlow;
import java.util.ArrayList;
import java.util.List;

/// Moves a loop's test from its top to its bottom, leaving a copy in front as a guard.
///
///     while c: body     =>     if c: do body while c
///
/// Each path runs the same instructions as before. An iteration then needs one branch instead of two, and the body is
/// known to run once the loop is entered, so that loads can move out of it (Muchnick, "Advanced Compiler Design and
/// Implementation", section 18.5).
public final class RotateLoops implements Pass {
    private static final int MAX_COPIED = 16;

    @Override
    public void run(Function function, PassContext context) {
        List<List<Edge>> entriesOfLoops = new ArrayList<>();
        for (Loop loop : Loops.of(function).innermostFirst()) {
            if (testsAtTop(loop)) {
                entriesOfLoops.add(LoopEdits.entries(loop));
            }
        }
        if (entriesOfLoops.isEmpty()) {
            return;
        }
        // Copying one header may add an edge to another, so each loop's entries are first funnelled into one.
        List<Edge> entries = new ArrayList<>();
        for (List<Edge> edges : entriesOfLoops) {
            entries.add(LoopEdits.funnel(edges));
        }
        for (Edge entry : entries) {
            context.remarks().applied(entry.target().terminator(), "moved the loop's test to its end");
            RegionCopier.copy(List.of(entry.target()), List.of(entry));
        }
        SsaRepair.run(function);
        SimplifyControlFlow.simplify(function);
    }

    private static boolean testsAtTop(Loop loop) {
        Block header = loop.header();
        if (!exits(header, loop) || RegionCopier.size(header) > MAX_COPIED || !RegionCopier.canCopy(header)) {
            return false;
        }
        Edge back = loop.backEdge();
        if (back == null) {
            return true;
        }
        Block latch = back.source();
        // An empty latch may only be there to hold the copies for the header's phis.
        if (latch.firstAfterPhis().op() == Op.JUMP && latch.predecessorCount() == 1) {
            latch = latch.predecessor(0);
        }
        return !exits(latch, loop);
    }

    private static boolean exits(Block block, Loop loop) {
        return block.terminator().op() == Op.BRANCH
                && loop.contains(block.successor(0)) != loop.contains(block.successor(1));
    }
}
