package dev.whet.opt.vector;

import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// A select that gives `first` if `first firstWins second` holds, and else `second`: a minimum or a maximum.
record Extremum(Op firstWins, Value first, Value second) {
    static @Nullable Extremum of(Instruction select) {
        Instruction test = select.op() == Op.SELECT ? select.operand(0).definition() : null;
        if (test == null || !test.op().isComparison() || test.op().isCommutative()) {
            return null;
        }
        Value first = select.operand(1);
        Value second = select.operand(2);
        if (test.operand(0).equals(first) && test.operand(1).equals(second)) {
            return new Extremum(test.op(), first, second);
        }
        return test.operand(0).equals(second) && test.operand(1).equals(first)
                ? new Extremum(test.op().swapped(), first, second)
                : null;
    }

    /// The vector operation that does the same, if there is one.
    @Nullable
    Op vectorOp() {
        return switch (firstWins) {
            case SLT, SLE, FLT -> Op.MIN;
            case SGT, SGE, FGT -> Op.MAX;
            case ULT, ULE -> Op.UMIN;
            case UGT, UGE -> Op.UMAX;
            default -> null;
        };
    }
}
