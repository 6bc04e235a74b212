package dev.whet.opt.local;

import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Value;
import dev.whet.opt.PassContext;
import org.jspecify.annotations.Nullable;

/// Finds a simpler way to get an instruction's result, in a function in SSA.
public final class Simplifier {
    private final PassContext context;

    public Simplifier(Function function, PassContext context) {
        this.context = context;
    }

    /// A value equal to the instruction's result, or null if nothing applies. New pure instructions are inserted
    /// directly before it; the caller replaces the instruction and visits them. Even when the answer is null, a
    /// constant operand may have been moved to the right.
    public @Nullable Value simplify(Instruction instruction) {
        Op op = instruction.op();
        if (op == Op.COPY) {
            return instruction.operand(0);
        }
        if ((op.isCommutative() || op.isComparison())
                && instruction.operand(0) instanceof Constant left
                && !(instruction.operand(1) instanceof Constant)) {
            instruction.setOperand(0, instruction.operand(1));
            instruction.setOperand(1, left);
            instruction.setOpcode(op.swapped());
        }
        if (op == Op.SELECT && instruction.operand(0) instanceof Constant condition) {
            context.remarks().applied(instruction, "folded select");
            return instruction.operand(condition.isZero() ? 2 : 1);
        }
        return null;
    }
}
