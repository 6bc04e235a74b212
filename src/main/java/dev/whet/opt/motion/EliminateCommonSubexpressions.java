package dev.whet.opt.motion;

import dev.whet.analysis.dataflow.Dataflow;
import dev.whet.analysis.dataflow.Dataflow.Solution;
import dev.whet.analysis.dataflow.Expression;
import dev.whet.analysis.dataflow.ExpressionFlow;
import dev.whet.analysis.dataflow.Expressions;
import dev.whet.ir.Function;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.List;

/// Global common subexpression elimination (Cocke, "Global Common Subexpression Elimination", 1970).
///
///     x = a + b; if c: f(); y = a + b     =>     t = a + b; x = t; if c: f(); y = t
///
/// An evaluation goes only where its expression is available, so every path has just computed the same value, and
/// would have stopped there if it traps. No evaluation is added or moved.
public final class EliminateCommonSubexpressions implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        function.removeUnreachableBlocks();
        Expressions expressions = Expressions.separated(function, context.costs(), true);
        Rewrite rewrite = new Rewrite(function, expressions, context.remarks(), false);
        for (List<Expression> batch : rewrite.batches(rewrite::mayBeRedundant)) {
            ExpressionFlow flow = expressions.whereWanted(batch, false);
            Solution available = flow.available().solve(flow.graph());
            rewrite.reuse(flow, available::in, _ -> Dataflow.NONE);
        }
        rewrite.apply();
    }
}
