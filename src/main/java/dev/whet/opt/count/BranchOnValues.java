package dev.whet.opt.count;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;

/// Branches on a value instead of on its comparison with zero, and where branches are free, on each side of a logical
/// operator in turn.
///
///     p = x == 0; q = p || y; if q: f()     =>     if x: (if y: f()) else: f()
///
/// A branch already asks whether its operand is zero. Dead-code elimination and sinking then collect the gain.
public final class BranchOnValues implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        boolean splitsLogic = context.costs().cost(Op.BRANCH, Type.VOID) == 0;
        // The list grows as logical operators are split.
        for (int id = 0; id < function.blockCount(); id++) {
            Block block = function.blocks().get(id);
            while (block.terminator().op() == Op.BRANCH && simplify(block, splitsLogic)) {
                context.remarks().applied(block.terminator(), "branched directly on a value");
            }
        }
    }

    private static boolean simplify(Block block, boolean splitsLogic) {
        Instruction branch = block.terminator();
        Instruction test = branch.operand(0).definition();
        if (test == null) {
            return false;
        }
        Op op = test.op();
        boolean againstZero = (op == Op.EQ || op == Op.NE) && test.operand(1).equals(Constant.i32(0));
        if (op == Op.LOGICAL_NOT || (againstZero && op == Op.EQ)) {
            block.swapSuccessors();
        } else if (op.isLogical() && splitsLogic && test.result().hasOneUse()) {
            testSecond(block, test.operand(1), op == Op.LOGICAL_AND ? 0 : 1);
        } else if (!againstZero) {
            return false;
        }
        branch.setOperand(0, test.operand(0));
        if (!test.result().isUsed()) {
            test.remove();
        }
        return true;
    }

    /// Puts a second branch on the out-edge where the first operand has not decided the matter.
    private static void testSecond(Block block, Value second, int undecided) {
        Block next = block.outEdge(undecided).split();
        next.terminator().become(Op.BRANCH, second);
        next.addSuccessorLike(block.outEdge(1 - undecided));
        if (undecided == 1) {
            next.swapSuccessors();
        }
    }
}
