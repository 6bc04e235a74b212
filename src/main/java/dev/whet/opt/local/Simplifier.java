package dev.whet.opt.local;

import dev.whet.analysis.CostModel;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds a simpler way to get an instruction's result: by folding constants, or else by the first
/// of the algebraic rules that matches. `definitions.rules` states the normal form that they head for.
public final class Simplifier {
    private final Module module;
    private final IrRewriter rules;
    private final CostModel costs;

    public Simplifier(Function function, PassContext context) {
        this.module = function.module();
        this.costs = context.costs();
        this.rules = new AlgebraRules(function, context.remarks());
    }

    /// A value equal to the instruction's result, or null if nothing applies. New pure instructions are inserted
    /// directly before it; the caller replaces the instruction and visits them. Even when the answer is null, a
    /// constant operand may have been moved to the right.
    public @Nullable Value simplify(Instruction instruction) {
        if (instruction.op() == Op.COPY) {
            return instruction.operand(0);
        }
        Instruction previous = instruction.previous();
        Value simpler = rewrite(instruction);
        return simpler == null || !costs.isExact() ? simpler : ifNoDearer(simpler, previous, instruction);
    }

    /// The rules head for fast machine code. Where evaluations are counted, a rewrite is undone unless it makes at most
    /// one instruction, which the language can write.
    private @Nullable Value ifNoDearer(Value simpler, @Nullable Instruction previous, Instruction instruction) {
        List<Instruction> made = new ArrayList<>();
        for (Instruction each = instruction.previous();
                each != null && !each.equals(previous);
                each = each.previous()) {
            made.add(each);
        }
        boolean affordable = made.isEmpty()
                ? !(simpler instanceof Constant constant) || costs.hasConstant(constant)
                : made.size() == 1 && canStandFor(made.getFirst(), instruction);
        if (!affordable) {
            made.forEach(Instruction::remove);
        }
        return affordable ? simpler : null;
    }

    private boolean canStandFor(Instruction made, Instruction original) {
        for (Value operand : made.operands()) {
            // Adding a constant is subtracting its opposite.
            if (operand instanceof Constant constant
                    && !costs.hasConstant(constant)
                    && !(made.op() == Op.ADD && costs.hasConstant(Constant.of(constant.type(), -constant.low())))) {
                return false;
            }
        }
        return costs.supports(made.op(), made.type())
                && costs.cost(made.op(), made.type()) == costs.cost(original.op(), original.type());
    }

    private @Nullable Value rewrite(Instruction instruction) {
        if (instruction.op().isCheckedDivision()) {
            return withoutCheck(instruction);
        }
        if (!instruction.op().isPure()) {
            return null;
        }
        moveConstantRight(instruction);
        Value folded = Folding.fold(instruction, module);
        if (folded != null) return folded;
        boolean onVector = instruction.operand(0).type().isVector()
                && instruction.block().function().isSsa();
        return onVector ? VectorAlgebra.simplify(instruction) : rules.rewrite(instruction);
    }

    /// A division by a constant other than zero cannot fail.
    private static @Nullable Value withoutCheck(Instruction division) {
        if (!(division.operand(1) instanceof Constant divisor) || divisor.isZero()) {
            return null;
        }
        Builder builder = Builder.before(division);
        boolean quotient = division.op() == Op.CHECKED_DIV;
        if (divisor.is(-1)) {
            return quotient ? builder.unary(Op.NEG, division.operand(0)) : Constant.i32(0);
        }
        return builder.binary(quotient ? Op.SDIV : Op.SREM, division.operand(0), divisor);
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
