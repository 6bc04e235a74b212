package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.InductionVariable;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Relation;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Recognises a loop that clears a word's lowest set bit until none is left, and only counts as it goes (Wegner, "A
/// Technique for Counting Ones in a Binary Computer", 1960). It runs once for each set bit, or once if there is none.
///
///     do { n += 1; x &= x - 1 } while x != 0     =>     n += 1 + popcount(x & (x - 1))
final class BitCountingLoop {
    private BitCountingLoop() {}

    /// Starts the counters at their last values, and returns the exit that the loop may then take at once; or null.
    static @Nullable Edge replace(Loop loop) {
        ExitCondition condition = loop.blocks().size() == 1 ? ExitCondition.of(loop) : null;
        Instruction word = condition == null ? null : clearedWord(loop, condition.stays());
        List<InductionVariable> counters = word == null ? List.of() : InductionVariable.allOf(loop);
        if (condition == null || word == null || !doesNothingElse(loop.header(), counters)) {
            return null;
        }
        int entry = requireNonNull(loop.entryEdge()).index();
        Builder builder = Builder.before(LoopEdits.endOfPreheader(loop));
        Value start = word.operand(entry);
        Value rest = builder.binary(Op.AND, start, builder.binary(Op.ADD, start, -1));
        Value repeats = builder.resize(builder.unary(Op.POPCOUNT, rest), Type.I64, false);
        for (InductionVariable counter : counters) {
            requireNonNull(counter.current().definition())
                    .setOperand(entry, CountedLoop.emitValueAfter(builder, counter, repeats));
        }
        return condition.exit();
    }

    /// The phi of a word that is used for nothing but `x & (x - 1)`, whose result only goes round and is tested.
    private static @Nullable Instruction clearedWord(Loop loop, Relation stays) {
        Instruction and = stays.left().definedBy(Op.AND);
        if (and == null || stays.op() != Op.NE || !(stays.right() instanceof Constant zero && zero.isZero())) {
            return null;
        }
        for (int i = 0; i < 2 && (and.type() == Type.I32 || and.type() == Type.I64); i++) {
            Instruction phi = and.operand(i).definedBy(Op.PHI);
            Instruction less = and.operand(1 - i).definedBy(Op.ADD);
            if (phi != null
                    && less != null
                    && phi.block().equals(loop.header())
                    && requireNonNull(loop.backEdge()).carry(phi.result()).equals(and.result())
                    && less.operand(0).equals(phi.result())
                    && less.operand(1).equals(Constant.of(and.type(), -1))
                    && less.result().hasOneUse()
                    && phi.result().uses().size() == 2
                    && and.result().uses().size() == 2
                    && isOnlyBranchedOn(loop.header().terminator().operand(0), and)) {
                return phi;
            }
        }
        return null;
    }

    private static boolean isOnlyBranchedOn(Value test, Instruction and) {
        return test.equals(and.result()) || (test instanceof Register register && register.hasOneUse());
    }

    private static boolean doesNothingElse(Block body, List<InductionVariable> counters) {
        int phis = 0;
        for (Instruction instruction = body.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.isPhi()) {
                phis++;
            } else if (!instruction.isTerminator() && (!instruction.op().isPure() || instruction.mayTrap())) {
                return false;
            }
        }
        return phis == counters.size() + 1
                && counters.stream().noneMatch(counter -> counter.step().type().isVector());
    }
}
