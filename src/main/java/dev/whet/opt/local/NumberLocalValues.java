package dev.whet.opt.local;

import dev.whet.analysis.CostModel;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.Remarks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Local value numbering: within a block, a computation whose result some register still holds becomes a copy (Cocke
/// and Schwartz, "Programming Languages and Their Compilers", 1970).
///
///     a = add x, y; z = copy x; b = add y, z     =>     a = add x, y; z = copy x; b = copy a
///
/// Equal numbers mean equal values. A load's number also depends on how many writes to memory came before it. Works in
/// or out of SSA.
public final class NumberLocalValues implements Pass {
    private record Expression(Op op, Type type, int immediate, List<Integer> operands) {}

    /// One value: the instruction that first computed it, and the registers that it has been put in.
    private record Computation(int number, Instruction first, List<Register> holders) {}

    @Override
    public void run(Function function, PassContext context) {
        for (Block block : function.blocks()) {
            Numbering numbering = new Numbering(context);
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                numbering.visit(instruction);
            }
        }
    }

    private static final class Numbering {
        private final Remarks remarks;
        private final CostModel costs;
        private final Map<Value, Integer> numbers = new HashMap<>();
        private final Map<Expression, Computation> byExpression = new HashMap<>();
        private final Map<Integer, Computation> byNumber = new HashMap<>();
        private int count;
        private int writes;

        Numbering(PassContext context) {
            remarks = context.remarks();
            costs = context.costs();
        }

        /// A comparison that is free is part of its branch, and has no value to share.
        private boolean isShared(Op op) {
            return op.isCheckedDivision() || (op.isPure() && !(op.isComparison() && costs.cost(op, Type.I32) == 0));
        }

        void visit(Instruction instruction) {
            if (instruction.writesMemory()) {
                writes++;
            }
            if (!instruction.hasResult()) {
                return;
            }
            int number;
            if (instruction.op() == Op.COPY) {
                number = numberOf(instruction.operand(0));
            } else if (isShared(instruction.op()) || (instruction.op() == Op.LOAD && !instruction.isOrdered())) {
                number = compute(instruction);
            } else {
                number = count++;
            }
            numbers.put(instruction.result(), number);
            Computation computation = byNumber.get(number);
            if (computation != null) {
                computation.holders().add(instruction.result());
            }
        }

        private int compute(Instruction instruction) {
            Expression expression = expressionOf(instruction);
            Computation known = byExpression.get(expression);
            Register holder = known == null ? null : holderOf(known);
            if (known != null && holder != null) {
                known.first().intersectFlags(instruction);
                instruction.become(Op.COPY, holder);
                remarks.applied(instruction, "reuses a value computed earlier in the block");
                return known.number();
            }
            Computation fresh = new Computation(count++, instruction, new ArrayList<>());
            byExpression.put(expression, fresh);
            byNumber.put(fresh.number(), fresh);
            return fresh.number();
        }

        private @Nullable Register holderOf(Computation computation) {
            List<Register> holders = computation.holders();
            while (!holders.isEmpty() && numberOf(holders.getFirst()) != computation.number()) {
                holders.removeFirst();
            }
            return holders.isEmpty() ? null : holders.getFirst();
        }

        private Expression expressionOf(Instruction instruction) {
            List<Integer> operands = new ArrayList<>();
            for (Value operand : instruction.operands()) {
                operands.add(numberOf(operand));
            }
            Op op = instruction.op();
            if ((op.isCommutative() || op.isComparison()) && operands.getFirst() > operands.getLast()) {
                Collections.reverse(operands);
                op = op.swapped();
            }
            if (op == Op.LOAD) {
                operands.add(writes);
            }
            return new Expression(op, instruction.type(), instruction.immediate(), operands);
        }

        private int numberOf(Value value) {
            return numbers.computeIfAbsent(value, _ -> count++);
        }
    }
}
