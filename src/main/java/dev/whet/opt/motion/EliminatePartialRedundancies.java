package dev.whet.opt.motion;

import dev.whet.analysis.dataflow.Dataflow;
import dev.whet.analysis.dataflow.Dataflow.Direction;
import dev.whet.analysis.dataflow.Dataflow.Meet;
import dev.whet.analysis.dataflow.Dataflow.Solution;
import dev.whet.analysis.dataflow.Expression;
import dev.whet.analysis.dataflow.ExpressionFlow;
import dev.whet.analysis.dataflow.Expressions;
import dev.whet.analysis.dataflow.FlowGraph;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.List;
import java.util.function.Predicate;

/// Partial redundancy elimination (Knoop, Rüthing and Steffen, "Lazy Code Motion", 1992).
///
///     if c: x = a + b; y = a + b     =>     if c: t = a + b; x = t else: t = a + b; y = t
///
/// An evaluation is added only where it is down-safe, that is, where every path onward would have made it anyway, so no
/// path gets longer. A division does not move above output, another possible error, or a loop that might not end.
///
/// Where branches are free, a division that is held back in that way moves in a second round, and leaves its error
/// behind: it runs early only if the divisor is not zero, and its old place fails if it is.
public enum EliminatePartialRedundancies implements Pass {
    /// As late as costs no more, which keeps temporaries short-lived.
    LAZY,
    /// As early as is safe.
    BUSY;

    @Override
    public void run(Function function, PassContext context) {
        function.removeUnreachableBlocks();
        boolean heldBack = move(function, context, false);
        if (heldBack && context.costs().cost(Op.BRANCH, Type.VOID) == 0) {
            LAZY.move(function, context, true);
        }
    }

    /// Says whether there are checked divisions that a guarded round could improve.
    private boolean move(Function function, PassContext context, boolean guarded) {
        Expressions expressions = Expressions.separated(function, context.costs(), !guarded);
        Rewrite rewrite = new Rewrite(function, expressions, context.remarks(), guarded);
        Predicate<Expression> isDivision =
                each -> each.model().op().isCheckedDivision() && rewrite.mayBeRedundant(each);
        boolean hasDivisions = !rewrite.batches(isDivision).isEmpty();
        Predicate<Expression> chosen = this == BUSY ? _ -> true : rewrite::mayBeRedundant;
        for (List<Expression> batch : rewrite.batches(guarded ? isDivision : chosen)) {
            place(batch, expressions.whereWanted(batch, this == BUSY), rewrite);
        }
        rewrite.apply();
        return hasDivisions;
    }

    private void place(List<Expression> batch, ExpressionFlow flow, Rewrite rewrite) {
        FlowGraph graph = flow.graph();
        Solution downSafe = flow.downSafe().solve(graph);
        Solution earliest = flow.earliest(downSafe).solve(graph);
        Dataflow delay = this == LAZY
                ? flow.delayed(downSafe, earliest)
                : new Dataflow(Direction.FORWARD, Meet.INTERSECTION, Dataflow.ALL, (node, _) -> earliest.out(node));
        Solution delayed = delay.solve(graph);
        long[] fresh = new long[graph.size()];
        for (int node = 0; node < graph.size(); node++) {
            Block block = graph.block(node);
            long early = this == BUSY ? delayed.in(node) & downSafe.in(node) & ~flow.anticipated(node) : Dataflow.NONE;
            rewrite.insert(batch, early, block, null);
            for (int edge = 0; edge < block.successorCount(); edge++) {
                rewrite.insert(batch, flow.latestOnEdge(node, edge, downSafe, delayed), block, block.outEdge(edge));
            }
            fresh[node] = early | delayed.out(node);
        }
        rewrite.reuse(
                flow,
                node -> (flow.anticipated(node) & ~delayed.in(node)) | (~flow.anticipated(node) & ~earliest.in(node)),
                node -> fresh[node]);
    }
}
