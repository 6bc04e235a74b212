package dev.whet.opt.count;

import dev.whet.analysis.Dominators;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.count.LinearForm.Term;
import dev.whet.opt.global.EliminateDeadCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Uses the laws of wrapping arithmetic to shorten computations, and to expose more of them as redundant (Briggs and
/// Cooper, "Effective Partial Redundancy Elimination", 1994).
///
///     t = 2 * x; w = t + x     =>     t = 2 * x; w = 3 * x
///
/// Each sum is expanded to a [LinearForm]. One that is a single operation, or differs only by a constant from a value
/// that dominates it, is computed that way. One operation replaces one, so no path gets dearer. Then [Regrouping]
/// brings the operands that a loop does not change together.
public final class Reassociate implements Pass {
    private static final int MAX_TERMS = 8;

    @Override
    public void run(Function function, PassContext context) {
        // On a machine the rules do this, and know when overflow is undefined.
        if (!context.costs().isExact()) {
            return;
        }
        new Walk(function, context).run();
        new EliminateDeadCode().run(function, context);
        Regrouping.run(function, context);
    }

    private static final class Walk {
        private final Dominators dominators;
        private final PassContext context;
        private final @Nullable LinearForm[] forms;
        private final Map<List<Term>, Instruction> leaders = new HashMap<>();

        Walk(Function function, PassContext context) {
            this.context = context;
            dominators = Dominators.of(function);
            forms = new LinearForm[function.registerCount()];
        }

        void run() {
            for (Block block : dominators.preorder()) {
                for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                    LinearForm form = instruction.type() == Type.I32 ? expand(instruction) : null;
                    if (form != null && form.terms().size() <= MAX_TERMS) {
                        forms[instruction.result().id()] = form;
                        shorten(instruction, form);
                    }
                }
            }
        }

        private LinearForm formOf(Value value) {
            LinearForm known = value instanceof Register register ? forms[register.id()] : null;
            return known == null ? LinearForm.of(value) : known;
        }

        private @Nullable LinearForm expand(Instruction instruction) {
            Op op = instruction.op();
            if (op != Op.ADD && op != Op.SUB && op != Op.MUL) {
                return op == Op.NEG ? formOf(instruction.operand(0)).times(-1) : null;
            }
            LinearForm left = formOf(instruction.operand(0));
            LinearForm right = formOf(instruction.operand(1));
            if (op != Op.MUL) {
                return left.plus(right, op == Op.ADD ? 1 : -1);
            }
            return right.isConstant()
                    ? left.times(right.constant())
                    : left.isConstant() ? right.times(left.constant()) : null;
        }

        private void shorten(Instruction instruction, LinearForm form) {
            Instruction leader = leaders.get(form.terms());
            boolean dominated =
                    leader != null && leader.isInBlock() && dominators.dominates(leader.block(), instruction.block());
            if (leader != null && dominated && formOf(leader.result()).constant() == form.constant()) {
                instruction.replaceWith(leader.result());
            } else if (!becomeOneOperation(instruction, form) && leader != null && dominated) {
                becomeOffset(
                        instruction,
                        leader.result(),
                        form.constant() - formOf(leader.result()).constant());
            } else if (!dominated) {
                leaders.put(form.terms(), instruction);
            }
        }

        private boolean becomeOneOperation(Instruction instruction, LinearForm form) {
            List<Term> terms = form.terms();
            if (terms.isEmpty()) {
                return become(instruction, Op.COPY, Constant.i32(form.constant()));
            }
            Term first = terms.getFirst();
            Term last = terms.getLast();
            if (terms.size() == 1) {
                return switch (first.factor()) {
                    case 1 -> becomeOffset(instruction, first.register(), form.constant());
                    case -1 -> become(instruction, Op.SUB, Constant.i32(form.constant()), first.register());
                    default ->
                        form.constant() == 0
                                && become(instruction, Op.MUL, first.register(), Constant.i32(first.factor()));
                };
            }
            Term positive = first.factor() == 1 ? first : last;
            Term other = first.factor() == 1 ? last : first;
            return terms.size() == 2
                    && form.constant() == 0
                    && positive.factor() == 1
                    && (other.factor() == 1 || other.factor() == -1)
                    && become(
                            instruction, other.factor() == 1 ? Op.ADD : Op.SUB, positive.register(), other.register());
        }

        private boolean becomeOffset(Instruction instruction, Register base, int offset) {
            return offset == 0
                    ? become(instruction, Op.COPY, base)
                    : become(
                            instruction,
                            offset < 0 ? Op.SUB : Op.ADD,
                            base,
                            Constant.i32(offset < 0 ? -offset : offset));
        }

        private boolean become(Instruction instruction, Op op, Value... operands) {
            for (Value operand : operands) {
                if (operand instanceof Constant constant && !context.costs().hasConstant(constant)) {
                    return false;
                }
            }
            if (op == Op.COPY) {
                instruction.replaceWith(operands[0]);
            } else {
                instruction.become(op, operands);
            }
            return true;
        }
    }
}
