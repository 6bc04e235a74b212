package dev.whet.opt.global;

import dev.whet.analysis.CostModel;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.List;

/// If-conversion: replaces a short two-way choice between values by `select`s (Allen and others, "Conversion of
/// Control Dependence to Data Dependence", 1983).
///
///     if c: x = a + 1 else: x = b     =>     t = a + 1; x = select c, t, b
///
/// Both arms then always run, so they must be pure and unable to trap, and cheaper than the cost model's price of a
/// branch. A branch that is marked as lopsided stays, since it predicts well.
public final class ConvertBranches implements Pass {
    private static final int TOO_DEAR = 1 << 20;

    @Override
    public void run(Function function, PassContext context) {
        boolean changed = false;
        // Inner choices go first, so that nested ones collapse from the inside.
        for (Block block : function.reversePostorder().reversed()) {
            changed |= block.terminator().op() == Op.BRANCH && convert(block, context);
        }
        if (changed) {
            SimplifyControlFlow.simplify(function);
        }
    }

    private static boolean convert(Block head, PassContext context) {
        Edge ifTrue = endOfArm(head.outEdge(0));
        Edge ifFalse = endOfArm(head.outEdge(1));
        Block join = ifTrue.target();
        if (!join.equals(ifFalse.target())
                || head.outEdge(0).isUnlikely()
                || head.outEdge(1).isUnlikely()) {
            return false;
        }
        CostModel costs = context.costs();
        int cost = armCost(head, ifTrue, costs)
                + armCost(head, ifFalse, costs)
                + selectCost(head.terminator().operand(0), ifTrue, ifFalse, costs);
        if (cost > costs.speculationBudget()) {
            return false;
        }
        Instruction branch = head.terminator();
        hoistArm(ifTrue, branch);
        hoistArm(ifFalse, branch);
        Builder builder = Builder.before(branch);
        for (Instruction phi = join.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            Value first = phi.operand(ifTrue.index());
            Value second = phi.operand(ifFalse.index());
            phi.addOperand(first.equals(second) ? first : builder.select(branch.operand(0), first, second));
        }
        context.remarks().applied(branch, "replaced a branch by a select");
        head.addSuccessor(join);
        head.keepOnlySuccessor(2);
        detachArm(ifTrue, head);
        detachArm(ifFalse, head);
        SimplifyControlFlow.absorbSuccessors(head);
        return true;
    }

    /// The edge by which an arm of at most one block leaves.
    private static Edge endOfArm(Edge start) {
        Block arm = start.target();
        return arm.predecessorCount() == 1 && arm.terminator().op() == Op.JUMP ? arm.outEdge(0) : start;
    }

    private static int armCost(Block head, Edge end, CostModel costs) {
        Block arm = end.source();
        int cost = 0;
        for (Instruction instruction = arm.terminator().previous();
                instruction != null && !arm.equals(head);
                instruction = instruction.previous()) {
            if (!instruction.op().isPure()
                    || instruction.mayTrap()
                    || !costs.supports(instruction.op(), instruction.type())
                    || cost > costs.speculationBudget()) {
                return TOO_DEAR;
            }
            cost += costs.cost(instruction.op(), instruction.type());
        }
        return cost;
    }

    /// Whether the phi takes the lesser or greater of two numbers, which needs no branch even where other selects do.
    private static boolean isMinimumOrMaximum(Instruction phi, Edge ifTrue, Edge ifFalse, Value condition) {
        Instruction order = condition.definition();
        return order != null
                && (order.op() == Op.FLT || order.op() == Op.FGT)
                && List.of(order.operands())
                        .containsAll(List.of(phi.operand(ifTrue.index()), phi.operand(ifFalse.index())));
    }

    private static int selectCost(Value condition, Edge ifTrue, Edge ifFalse, CostModel costs) {
        int cost = 0;
        for (Instruction phi = ifTrue.target().first(); phi != null && phi.isPhi(); phi = phi.next()) {
            if (!phi.operand(ifTrue.index()).equals(phi.operand(ifFalse.index()))) {
                if (!costs.supports(Op.SELECT, phi.type()) && !isMinimumOrMaximum(phi, ifTrue, ifFalse, condition)) {
                    return TOO_DEAR;
                }
                cost += costs.cost(Op.SELECT, phi.type());
            }
        }
        return cost;
    }

    private static void hoistArm(Edge end, Instruction branch) {
        Block arm = end.source();
        while (!arm.equals(branch.block()) && !arm.firstAfterPhis().isTerminator()) {
            arm.firstAfterPhis().moveBefore(branch);
        }
    }

    private static void detachArm(Edge end, Block head) {
        if (!end.source().equals(head)) {
            end.source().removeSuccessors();
            end.source().terminator().become(Op.UNREACHABLE);
        }
    }
}
