package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Frequencies;
import dev.whet.analysis.InductionVariable;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Evaluator;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.LinkedHashSet;
import java.util.Set;

/// Simplifies the addresses in an innermost loop that move by a fixed stride (Cocke and Kennedy, "An Algorithm for
/// Reduction of Operator Strength", 1977).
///
///     load a + 8 * (i * n + j)     =>     row = a + 8 * i * n; loop over j: load row + 8 * j
///     load a + 8 * (j * n + i)     =>     p = phi a + 8 * i, p + 8 * n; load p
///
/// Such an address is a linear function of a counter in 64-bit arithmetic, which wraps the same way in either form. It
/// becomes an invariant base plus the scaled counter where an addressing mode can do that, else a pointer of its own.
public final class ReduceStrength implements Pass {
    private static final int MAX_DEPTH = 8;

    @Override
    public void run(Function function, PassContext context) {
        if (context.costs().isExact()) {
            ReduceCounters.run(function, context);
            return;
        }
        if (Loops.of(function).innermostFirst().isEmpty()) {
            return;
        }
        for (Loop loop : LoopEdits.addPreheaders(function).innermostFirst()) {
            if (loop.isInnermost() && !hasCall(loop)) {
                reduce(loop, context);
            }
        }
    }

    /// Across calls there are too few registers to spend on this.
    private static boolean hasCall(Loop loop) {
        Frequencies frequencies = Frequencies.of(loop.header().function());
        for (Block block : loop.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.op() == Op.CALL && frequencies.of(block) * 8 > frequencies.of(loop.header())) {
                    return true;
                }
            }
        }
        return false;
    }

    private static void reduce(Loop loop, PassContext context) {
        Set<Register> addresses = addressesIn(loop);
        int budget = context.costs().registerCount(Type.PTR) * 2;
        for (InductionVariable counter : InductionVariable.allOf(loop)) {
            if (counter.current().type() != Type.I64) {
                continue;
            }
            Linear linear = new Linear(loop, counter);
            for (Register address : addresses) {
                if (budget > 0 && address.isUsed() && linear.isWorthRewriting(address)) {
                    context.remarks().applied(requireNonNull(address.definition()), "reduced this address to a stride");
                    linear.rewrite(address);
                    budget--;
                }
            }
        }
    }

    private static Set<Register> addressesIn(Loop loop) {
        Set<Register> addresses = new LinkedHashSet<>();
        for (Block block : loop.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if ((instruction.op() == Op.LOAD || instruction.op() == Op.STORE)
                        && instruction.operand(0) instanceof Register address
                        && loop.defines(address)) {
                    addresses.add(address);
                }
            }
        }
        return addresses;
    }

    /// Reads values as `base + slope * counter`, and computes their parts in the preheader.
    private static final class Linear {
        private final Loop loop;
        private final InductionVariable counter;
        private final Builder preheader;

        Linear(Loop loop, InductionVariable counter) {
            this.loop = loop;
            this.counter = counter;
            this.preheader = Builder.before(LoopEdits.endOfPreheader(loop));
        }

        boolean isWorthRewriting(Register address) {
            Instruction add = address.definedBy(Op.PTRADD);
            if (add == null || !isLinear(address, 0)) {
                return false;
            }
            Value index = add.operand(1);
            Instruction shift = index.definedBy(Op.SHL);
            if (shift != null && shift.operand(1) instanceof Constant count && count.unsigned() <= 3) {
                index = shift.operand(0);
            }
            return loop.defines(add.operand(0)) || !(index.equals(counter.current()) || index.equals(counter.next()));
        }

        private boolean isLinear(Value value, int depth) {
            if (!loop.defines(value) || value.equals(counter.current())) {
                return true;
            }
            Instruction operation = requireNonNull(value.definition());
            boolean keepsLinear = switch (operation.op()) {
                case ADD, SUB, PTRADD, NEG, NOT -> true;
                case SHL -> !loop.defines(operation.operand(1));
                case MUL -> !loop.defines(operation.operand(0)) || !loop.defines(operation.operand(1));
                default -> false;
            };
            for (int i = 0; keepsLinear && i < operation.operandCount(); i++) {
                keepsLinear = depth < MAX_DEPTH && isLinear(operation.operand(i), depth + 1);
            }
            return keepsLinear;
        }

        void rewrite(Register address) {
            Instruction definition = requireNonNull(address.definition());
            Value slope = slope(address);
            if (slope instanceof Constant scale && (scale.is(1) || scale.is(2) || scale.is(4) || scale.is(8))) {
                Value base = valueAt(address, Constant.i64(0));
                Value index = Builder.before(definition).binary(Op.MUL, counter.current(), scale);
                definition.become(Op.PTRADD, base, index);
            } else {
                Value stride = combine(Op.MUL, slope, counter.step());
                Value start = valueAt(address, counter.start());
                definition.replaceWith(LoopEdits.addVariable(loop, start, stride, endOfIteration())
                        .current());
            }
        }

        /// Just before the exit test, so that the old pointer is dead by then and the test stays next to its branch.
        private Instruction endOfIteration() {
            ExitCondition condition = ExitCondition.of(loop);
            Edge last = condition == null ? requireNonNull(loop.backEdge()) : condition.exit();
            Instruction terminator = last.source().terminator();
            Instruction test = terminator.previous();
            return test != null && test.op().isComparison() ? test : terminator;
        }

        private Value valueAt(Value value, Value counterValue) {
            if (!loop.defines(value)) {
                return value;
            }
            if (value.equals(counter.current())) {
                return counterValue;
            }
            Instruction operation = requireNonNull(value.definition());
            Value[] operands = operation.operands();
            for (int i = 0; i < operands.length; i++) {
                operands[i] = valueAt(operands[i], counterValue);
            }
            return preheader.emit(operation.op(), operation.type(), operands).result();
        }

        private Value slope(Value value) {
            if (!loop.defines(value) || value.equals(counter.current())) {
                return Constant.i64(loop.defines(value) ? 1 : 0);
            }
            Instruction operation = requireNonNull(value.definition());
            Value first = operation.operand(0);
            return switch (operation.op()) {
                case NEG, NOT -> combine(Op.SUB, Constant.i64(0), slope(first));
                case SUB -> combine(Op.SUB, slope(first), slope(operation.operand(1)));
                case SHL -> combine(Op.SHL, slope(first), operation.operand(1));
                case MUL ->
                    loop.defines(first)
                            ? combine(Op.MUL, slope(first), operation.operand(1))
                            : combine(Op.MUL, slope(operation.operand(1)), first);
                default -> combine(Op.ADD, slope(first), slope(operation.operand(1)));
            };
        }

        private Value combine(Op op, Value left, Value right) {
            if (left instanceof Constant first && right instanceof Constant second) {
                return requireNonNull(Evaluator.evaluate(op, Type.I64, 0, Module.Rounding.NEAREST, first, second));
            }
            return preheader.binary(op, left, right);
        }
    }
}
