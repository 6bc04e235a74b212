package dev.whet.codegen.layout;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Frequencies;
import dev.whet.analysis.Heat;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Orders blocks by joining them into chains along the most frequent edges (Pettis and Hansen, "Profile Guided Code
/// Positioning", 1990).
///
/// It works from the innermost loops outwards, and makes one chain of each loop's busy blocks, turned so that it ends
/// in a conditional branch. Where no path dominates, blocks keep the order of the program. Cold blocks go last.
final class ChainBuilder {
    private static final int NONE = -1;
    /// An edge is cold if it has less than this share of an even split.
    private static final float COLD_SHARE = 0.04f;
    /// How many times busier than the natural way into a join another must be, to be the one that falls into it.
    private static final float ADVANTAGE = 1.2f;
    /// The same for a branch around some code. Moving that code out of line costs it two jumps, to save the branch one.
    private static final float SKIPPING_ADVANTAGE = 2.2f;
    /// A chain that runs in fewer of a loop's iterations than this is not kept inside the loop.
    private static final float BUSY_SHARE = 0.2f;

    private record Candidate(Block from, Block to, float frequency) implements Comparable<Candidate> {
        @Override
        public int compareTo(Candidate other) {
            return Float.compare(other.frequency, frequency);
        }
    }

    private final Function function;
    private final Frequencies frequencies;
    private final Loops loops;
    /// All of these are by block id. `rank` is the place in reverse postorder.
    private final int[] rank;

    private final boolean[] cold;
    private final int[] next;
    private final int[] previous;
    /// For the first block of a chain its last, and for the last its first.
    private final int[] otherEnd;
    /// The edge from the predecessor that is latest in the order of the program.
    private final @Nullable Edge[] naturalWayIn;

    ChainBuilder(Function function) {
        this.function = function;
        frequencies = Frequencies.of(function);
        loops = Loops.of(function);
        int count = function.blockCount();
        rank = new int[count];
        cold = new boolean[count];
        next = new int[count];
        previous = new int[count];
        otherEnd = new int[count];
        naturalWayIn = new Edge[count];
        Arrays.fill(next, NONE);
        Arrays.fill(previous, NONE);
        List<Block> order = function.reversePostorder();
        for (int i = 0; i < count; i++) {
            rank[order.get(i).id()] = i;
            otherEnd[i] = i;
        }
        for (Block block : order.subList(1, count)) {
            examineWaysIn(block);
        }
    }

    private void examineWaysIn(Block block) {
        boolean allCold = true;
        for (int i = 0; i < block.predecessorCount(); i++) {
            allCold &= !isForward(block.inEdge(i)) || isCold(block.inEdge(i));
        }
        cold[block.id()] = allCold;
        for (int i = 0; i < block.predecessorCount(); i++) {
            Edge edge = block.inEdge(i);
            Edge latest = naturalWayIn[block.id()];
            if (mayFallThrough(edge)
                    && (latest == null
                            || rank[edge.source().id()] > rank[latest.source().id()])) {
                naturalWayIn[block.id()] = edge;
            }
        }
    }

    private boolean mayFallThrough(Edge edge) {
        return isForward(edge)
                && cold[edge.source().id()] == cold[edge.target().id()]
                && edge.source().successorCount() <= 2;
    }

    /// Whether the edge is the natural way into its target, or so much busier that the natural way should give place.
    private boolean isWorthFalling(Edge edge) {
        if (!mayFallThrough(edge)) {
            return false;
        }
        Edge natural = requireNonNull(naturalWayIn[edge.target().id()]);
        boolean skipsCode =
                edge.source().successorCount() == 2 && loops.depth(edge.source()) <= loops.depth(edge.target());
        return edge.equals(natural)
                || frequencies.of(edge) >= (skipsCode ? SKIPPING_ADVANTAGE : ADVANTAGE) * frequencies.of(natural);
    }

    private boolean isForward(Edge edge) {
        return rank[edge.source().id()] < rank[edge.target().id()];
    }

    private boolean isCold(Edge edge) {
        Loop loop = loops.innermostAround(edge.source());
        // The usual way out of a long loop is improbable, but what follows the loop is not cold for that.
        if (loop != null && !loop.contains(edge.target()) && Heat.isMeasured(function)) {
            return cold[loop.header().id()] || frequencies.of(edge) < COLD_SHARE * frequencies.into(loop);
        }
        return cold[edge.source().id()]
                || frequencies.probability(edge) * edge.source().successorCount() < COLD_SHARE;
    }

    List<Block> order() {
        for (Loop loop : loops.innermostFirst()) {
            joinAlongEdges(loop.blocks().subList(1, loop.blocks().size()));
            gather(loop);
        }
        joinAlongEdges(function.reversePostorder());
        List<Block> order = new ArrayList<>(function.blockCount());
        appendChains(false, order);
        appendChains(true, order);
        return order;
    }

    /// Joins the blocks to those that they are best entered from, most frequent first.
    private void joinAlongEdges(List<Block> blocks) {
        List<Candidate> candidates = new ArrayList<>();
        for (Block block : blocks) {
            for (int i = 0; i < block.predecessorCount(); i++) {
                Edge edge = block.inEdge(i);
                if (canJoin(edge.source(), block) && isWorthFalling(edge)) {
                    candidates.add(new Candidate(edge.source(), block, frequencies.of(edge)));
                }
            }
        }
        Collections.sort(candidates);
        for (Candidate candidate : candidates) {
            if (canJoin(candidate.from, candidate.to)) {
                join(candidate.from.id(), candidate.to.id());
            }
        }
    }

    private boolean canJoin(Block from, Block to) {
        return next[from.id()] == NONE && previous[to.id()] == NONE && otherEnd[from.id()] != to.id();
    }

    private void join(int last, int first) {
        int head = otherEnd[last];
        int tail = otherEnd[first];
        next[last] = first;
        previous[first] = last;
        otherEnd[head] = tail;
        otherEnd[tail] = head;
    }

    /// Puts the loop's busy chains after its header's.
    private void gather(Loop loop) {
        int header = loop.header().id();
        float busy = BUSY_SHARE * frequencies.of(loop.header());
        for (Block block : loop.blocks()) {
            int id = block.id();
            if (id != header && previous[id] == NONE && cold[id] == cold[header] && frequencies.of(block) >= busy) {
                join(otherEnd[header], id);
            }
        }
        Block last = function.blocks().get(otherEnd[header]);
        if (last.successorCount() == 1 && last.successor(0).id() == header) {
            rotate(loop, last);
        }
    }

    /// Turns a chain that ends by jumping to its start, so that it ends with its busiest exit instead.
    private void rotate(Loop loop, Block latch) {
        int header = loop.header().id();
        int bottom = NONE;
        float busiest = 0;
        for (int id = header; id != NONE; id = next[id]) {
            Block block = function.blocks().get(id);
            boolean runsOften = 2 * frequencies.of(block) >= frequencies.of(latch);
            for (int i = 0; i < 2 && runsOften && block.successorCount() == 2; i++) {
                Edge exit = block.outEdge(i);
                if (!loop.contains(exit.target())
                        && block.successor(1 - i).id() == next[id]
                        && frequencies.of(exit) > busiest) {
                    bottom = id;
                    busiest = frequencies.of(exit);
                }
            }
        }
        if (bottom != NONE) {
            int top = next[bottom];
            next[latch.id()] = header;
            previous[header] = latch.id();
            next[bottom] = NONE;
            previous[top] = NONE;
            otherEnd[top] = bottom;
            otherEnd[bottom] = top;
        }
    }

    private void appendChains(boolean wantCold, List<Block> order) {
        for (Block head : function.reversePostorder()) {
            if (previous[head.id()] == NONE && cold[head.id()] == wantCold) {
                for (int id = head.id(); id != NONE; id = next[id]) {
                    order.add(function.blocks().get(id));
                }
            }
        }
    }
}
