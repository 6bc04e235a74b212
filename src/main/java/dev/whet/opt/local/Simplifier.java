package dev.whet.opt.local;

import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import dev.whet.opt.PassContext;
import org.jspecify.annotations.Nullable;

/// Finds a simpler way to get an instruction's result: by folding constants, or else by the first
/// of the algebraic rules that matches. `definitions.rules` states the normal form that they head for.
public final class Simplifier {
    private final Module module;
    private final IrRewriter rules;

    public Simplifier(Function function, PassContext context) {
        this.module = function.module();
        this.rules = new AlgebraRules(function, context.remarks());
    }

    /// A value equal to the instruction's result, or null if nothing applies. New pure instructions are inserted
    /// directly before it; the caller replaces the instruction and visits them. Even when the answer is null, a
    /// constant operand may have been moved to the right.
    public @Nullable Value simplify(Instruction instruction) {
        if (instruction.op() == Op.COPY) {
            return instruction.operand(0);
        }
        if (!instruction.op().isPure()) {
            return null;
        }
        moveConstantRight(instruction);
        Value folded = Folding.fold(instruction, module);
        return folded == null ? rules.rewrite(instruction) : folded;
    }

    static void moveConstantRight(Instruction instruction) {
        Op op = instruction.op();
        if ((op.isCommutative() || op.isComparison()) && rank(instruction.operand(0)) > rank(instruction.operand(1))) {
            Value left = instruction.operand(0);
            instruction.setOperand(0, instruction.operand(1));
            instruction.setOperand(1, left);
            instruction.setOpcode(op.swapped());
        }
    }

    private static int rank(Value value) {
        return value instanceof Register ? 0 : value instanceof Constant ? 2 : 1;
    }
}
