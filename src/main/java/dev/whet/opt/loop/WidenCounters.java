package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.InductionVariable;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.LinkedHashSet;
import java.util.Set;

/// Counts in 64 bits where a 32-bit loop counter is extended in every iteration.
///
///     i = phi 0, i + 1; load a + 4 * sext i     =>     w = phi 0, w + 1; load a + 4 * w
///
/// Extension commutes with arithmetic that does not overflow. A signed counter has that from its no-signed-wrap flags;
/// an unsigned one from stepping by one only while it is below a bound. Other uses read the wide counter's low half.
public final class WidenCounters implements Pass {
    private static final int MAX_DEPTH = 4;

    @Override
    public void run(Function function, PassContext context) {
        if (Loops.of(function).innermostFirst().isEmpty()) {
            return;
        }
        // Inner loops go first: they leave extensions of outer counters in their preheaders.
        for (Loop loop : LoopEdits.addPreheaders(function).innermostFirst()) {
            for (InductionVariable counter : InductionVariable.allOf(loop)) {
                if (counter.current().type() != Type.I32) {
                    continue;
                }
                if (counter.increment().has(Flag.NO_SIGNED_WRAP)) {
                    new Widening(loop, counter, true).run();
                } else if (staysBelowBound(loop, counter)) {
                    new Widening(loop, counter, false).run();
                }
            }
        }
    }

    private static boolean staysBelowBound(Loop loop, InductionVariable counter) {
        ExitCondition condition = ExitCondition.of(loop);
        return condition != null
                && condition.stays().op() == Op.ULT
                && condition.stays().left().equals(counter.next())
                && counter.step() instanceof Constant step
                && step.is(1)
                && counter.start() instanceof Constant start
                && !start.is(-1);
    }

    private static final class Widening {
        private final Loop loop;
        private final InductionVariable narrow;
        private final boolean signed;
        private final Builder preheader;
        private final Set<Instruction> extensions = new LinkedHashSet<>();

        Widening(Loop loop, InductionVariable narrow, boolean signed) {
            this.loop = loop;
            this.narrow = narrow;
            this.signed = signed;
            this.preheader = Builder.before(LoopEdits.endOfPreheader(loop));
        }

        void run() {
            findExtensions(narrow.current(), 0);
            if (extensions.isEmpty()) {
                return;
            }
            Instruction phi = requireNonNull(narrow.current().definition());
            InductionVariable wide =
                    LoopEdits.addVariable(loop, extend(narrow.start()), extend(narrow.step()), narrow.increment());
            wide.current().setName(narrow.current().name());
            wide.increment().set(Flag.NO_SIGNED_WRAP, true);
            for (Instruction extension : extensions) {
                extension.replaceWith(widen(extension.operand(0), wide, Builder.before(extension)));
            }
            widenComparisons(narrow.current(), wide.current());
            widenComparisons(narrow.next(), wide.next());
            narrow.increment().become(Op.TRUNC, wide.next());
            phi.replaceWith(Builder.before(loop.header().firstAfterPhis()).convert(Op.TRUNC, Type.I32, wide.current()));
        }

        private void findExtensions(Register value, int depth) {
            for (Use use = value.firstUse(); use != null; use = use.next()) {
                Instruction user = use.user();
                if (!loop.contains(user.block())) {
                    continue;
                }
                if (user.op() == (signed ? Op.SEXT : Op.ZEXT) && user.type() == Type.I64) {
                    extensions.add(user);
                } else if (depth < MAX_DEPTH && commutesWithExtension(user, use.index())) {
                    findExtensions(user.result(), depth + 1);
                }
            }
        }

        private boolean commutesWithExtension(Instruction user, int counterIndex) {
            if (user.equals(narrow.increment())) {
                return true;
            }
            if (!signed || !user.has(Flag.NO_SIGNED_WRAP) || user.operandCount() != 2) {
                return false;
            }
            Value other = user.operand(1 - counterIndex);
            if (user.op() == Op.SHL) {
                return counterIndex == 0 && other instanceof Constant count && count.unsigned() < Integer.SIZE;
            }
            return !loop.defines(other);
        }

        private Value widen(Value value, InductionVariable wide, Builder builder) {
            if (!loop.defines(value)) {
                return extend(value);
            }
            if (value.equals(narrow.current())) {
                return wide.current();
            }
            if (value.equals(narrow.next())) {
                return wide.next();
            }
            Instruction operation = requireNonNull(value.definition());
            Instruction widened = builder.emit(
                    operation.op(),
                    Type.I64,
                    widen(operation.operand(0), wide, builder),
                    widen(operation.operand(1), wide, builder));
            widened.set(Flag.NO_SIGNED_WRAP, true);
            return widened.result();
        }

        private void widenComparisons(Register counter, Register wide) {
            for (Use use : counter.uses()) {
                Instruction user = use.user();
                Op op = user.op();
                // Sign extension keeps both orders; zero extension keeps only the unsigned one.
                boolean keepsOrder = signed || (op != Op.SLT && op != Op.SLE && op != Op.SGT && op != Op.SGE);
                if (op.isIntegerComparison() && keepsOrder && loop.contains(user.block())) {
                    int other = 1 - use.index();
                    if (!loop.defines(user.operand(other))) {
                        user.setOperand(other, extend(user.operand(other)));
                        use.set(wide);
                    }
                }
            }
        }

        private Value extend(Value invariant) {
            if (invariant instanceof Constant constant) {
                return Constant.i64(signed ? constant.low() : constant.unsigned());
            }
            return preheader.resize(invariant, Type.I64, signed);
        }
    }
}
