package dev.whet.analysis.dataflow;

import dev.whet.analysis.dataflow.Dataflow.Direction;
import dev.whet.analysis.dataflow.Dataflow.Meet;
import dev.whet.analysis.dataflow.Dataflow.Solution;
import dev.whet.analysis.dataflow.Expression.Run;
import java.util.ArrayList;
import java.util.List;

/// The dataflow problems about one batch of expressions: availability (Cocke, "Global Common Subexpression
/// Elimination", 1970) and those of code motion (Knoop, Rüthing and Steffen, "Lazy Code Motion", 1992).
///
/// A fact at the end of a block speaks of its out-edges, so that no edge needs splitting until code goes on it.
public final class ExpressionFlow {
    /// Where a run of the batch is, and which bit stands for its expression.
    public record Site(Run run, int node, long bit) {}

    private final FlowGraph graph;
    private final List<Site> sites = new ArrayList<>();
    /// By node: evaluated before anything kills or blocks it.
    private final long[] anticipated;
    /// By node: evaluated, and not killed afterwards.
    private final long[] computed;
    /// By node: an operand is assigned.
    final long[] killed;
    /// By node: a value passes down through the block, but an evaluation may not move up through it.
    final long[] blocked;

    ExpressionFlow(FlowGraph graph) {
        this.graph = graph;
        anticipated = new long[graph.size()];
        computed = new long[graph.size()];
        killed = new long[graph.size()];
        blocked = new long[graph.size()];
    }

    void add(Run run, int node, long bit) {
        if (node != FlowGraph.OUTSIDE) {
            sites.add(new Site(run, node, bit));
            anticipated[node] |= run.anticipated ? bit : 0;
            computed[node] |= run.downwardExposed ? bit : 0;
        }
    }

    public FlowGraph graph() {
        return graph;
    }

    public List<Site> sites() {
        return sites;
    }

    /// The expressions that the block evaluates before anything kills or blocks them.
    public long anticipated(int node) {
        return anticipated[node];
    }

    /// The expressions whose value at the end of the block is the one that they had at its start, unevaluated.
    public long untouched(int node) {
        return ~(killed[node] | computed[node]);
    }

    /// Every path to here evaluates the expression, and changes no operand afterwards.
    public Dataflow available() {
        return new Dataflow(
                Direction.FORWARD,
                Meet.INTERSECTION,
                Dataflow.NONE,
                (node, in) -> computed[node] | (in & ~killed[node]));
    }

    /// Every path from here evaluates the expression before it changes an operand.
    public Dataflow downSafe() {
        return new Dataflow(
                Direction.BACKWARD,
                Meet.INTERSECTION,
                Dataflow.NONE,
                (node, out) -> anticipated[node] | (out & ~killed[node] & ~blocked[node]));
    }

    /// On some path to here, no earlier down-safe point would give the same value. An evaluation belongs, at the
    /// earliest, where this holds together with down-safety.
    public Dataflow earliest(Solution downSafe) {
        return new Dataflow(
                Direction.FORWARD,
                Meet.UNION,
                Dataflow.ALL,
                (node, in) -> ~computed[node] & (killed[node] | (in & (blocked[node] | ~downSafe.out(node)))));
    }

    /// On every path to here, an evaluation from its earliest place can have been put off, as nothing has used it.
    /// This too counts only together with down-safety.
    public Dataflow delayed(Solution downSafe, Solution earliest) {
        return new Dataflow(
                Direction.FORWARD,
                Meet.INTERSECTION,
                Dataflow.ALL,
                (node, in) -> earliest.out(node) | (in & downSafe.in(node) & ~anticipated[node]));
    }

    /// What can be put off until one of the block's out-edges but no further, and so is evaluated on that edge.
    public long latestOnEdge(int node, int edge, Solution downSafe, Solution delayed) {
        int target = graph.successor(node, edge);
        return target == FlowGraph.OUTSIDE
                ? Dataflow.NONE
                : delayed.out(node) & downSafe.in(target) & ~delayed.in(target);
    }
}
