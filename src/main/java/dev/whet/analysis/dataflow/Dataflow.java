package dev.whet.analysis.dataflow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A dataflow problem about up to 64 facts, one to a bit, and its iterative solver (Kildall, "A Unified Approach to
/// Global Program Optimization", 1973).
///
/// Facts are independent of each other, so a larger problem is solved 64 at a time, each batch over only the blocks
/// that matter to it. That keeps memory linear in the size of the function.
///
/// @param boundary the facts that flow in from outside the graph
public record Dataflow(Direction direction, Meet meet, long boundary, Transfer transfer) {
    public static final int BATCH = Long.SIZE;
    public static final long NONE = 0;
    public static final long ALL = -1;

    /// Whether facts flow along the edges or against them.
    public enum Direction {
        FORWARD,
        BACKWARD
    }

    /// How the facts of several paths are combined.
    public enum Meet {
        /// A fact holds if it does on some path.
        UNION,
        /// A fact holds if it does on every path.
        INTERSECTION
    }

    /// What a block makes of the facts that reach it. It must be monotone.
    @FunctionalInterface
    public interface Transfer {
        long apply(int node, long facts);
    }

    /// The facts at the start and at the end of each node, whichever way they flow.
    public static final class Solution {
        private final long[] in;
        private final long[] out;

        private Solution(long[] in, long[] out) {
            this.in = in;
            this.out = out;
        }

        public long in(int node) {
            return in[node];
        }

        public long out(int node) {
            return out[node];
        }
    }

    public Solution solve(FlowGraph graph) {
        return new Solver(this, graph).run(null);
    }

    /// The first guess, then the state after each sweep over the graph. The last is the fixed point.
    public List<Solution> steps(FlowGraph graph) {
        List<Solution> steps = new ArrayList<>();
        new Solver(this, graph).run(steps);
        return steps;
    }

    /// Sweeps in the order of the flow, and visits only nodes whose input may have changed.
    private static final class Solver {
        private final Dataflow problem;
        private final boolean forward;
        private final boolean union;
        private final FlowGraph.Neighbours sources;
        private final FlowGraph.Neighbours sinks;
        private final long[] before;
        private final long[] after;
        private final BitSet stale = new BitSet();

        Solver(Dataflow problem, FlowGraph graph) {
            this.problem = problem;
            forward = problem.direction == Direction.FORWARD;
            union = problem.meet == Meet.UNION;
            sources = forward ? graph.predecessors : graph.successors;
            sinks = forward ? graph.successors : graph.predecessors;
            before = new long[graph.size()];
            after = new long[graph.size()];
            Arrays.fill(before, union ? NONE : ALL);
            Arrays.fill(after, union ? NONE : ALL);
            stale.set(0, graph.size());
        }

        Solution run(@Nullable List<Solution> steps) {
            while (true) {
                if (steps != null) {
                    steps.add(solution(before.clone(), after.clone()));
                }
                if (stale.isEmpty()) {
                    return solution(before, after);
                }
                for (int turn = stale.nextSetBit(0); turn >= 0; turn = stale.nextSetBit(turn + 1)) {
                    stale.clear(turn);
                    visit(turnOf(turn));
                }
            }
        }

        /// A node's place in a sweep; also the node at a place.
        private int turnOf(int node) {
            return forward ? node : before.length - 1 - node;
        }

        private void visit(int node) {
            long facts = union ? NONE : ALL;
            for (int i = sources.starts.get(node); i < sources.starts.get(node + 1); i++) {
                int source = sources.nodes.get(i);
                long arriving = source == FlowGraph.OUTSIDE ? problem.boundary : after[source];
                facts = union ? facts | arriving : facts & arriving;
            }
            before[node] = facts;
            long result = problem.transfer.apply(node, facts);
            if (result == after[node]) {
                return;
            }
            after[node] = result;
            for (int i = sinks.starts.get(node); i < sinks.starts.get(node + 1); i++) {
                if (sinks.nodes.get(i) != FlowGraph.OUTSIDE) {
                    stale.set(turnOf(sinks.nodes.get(i)));
                }
            }
        }

        private Solution solution(long[] upstream, long[] downstream) {
            return forward ? new Solution(upstream, downstream) : new Solution(downstream, upstream);
        }
    }
}
