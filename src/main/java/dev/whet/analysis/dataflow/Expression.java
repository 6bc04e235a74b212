package dev.whet.analysis.dataflow;

import dev.whet.ir.Block;
import dev.whet.ir.Flag;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An operation on certain registers and constants, wherever it is written. `a + b` is `b + a`, and `a < b` is `b > a`.
public final class Expression {
    /// Evaluations of one expression in one block, with no assignment to an operand between them.
    public static final class Run {
        private final Expression expression;
        private final List<Instruction> evaluations = new ArrayList<>(1);
        final int start;
        boolean upwardExposed;
        boolean anticipated;
        boolean downwardExposed;

        Run(Expression expression, int start) {
            this.expression = expression;
            this.start = start;
        }

        public Expression expression() {
            return expression;
        }

        public List<Instruction> evaluations() {
            return evaluations;
        }

        public Block block() {
            return evaluations.getFirst().block();
        }

        /// Whether the operands are as they were at the start of the block.
        public boolean isUpwardExposed() {
            return upwardExposed;
        }

        /// Whether the operands stay as they are until the end of the block.
        public boolean isDownwardExposed() {
            return downwardExposed;
        }
    }

    private final Instruction model;
    private final List<Run> runs = new ArrayList<>(1);

    Expression(Instruction model) {
        this.model = model;
    }

    /// The first instruction that evaluates it.
    public Instruction model() {
        return model;
    }

    /// Every evaluation, in reverse postorder.
    public List<Run> runs() {
        return runs;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Expression that)) {
            return false;
        }
        Instruction theirs = that.model;
        return model.type() == theirs.type()
                && model.immediate() == theirs.immediate()
                && model.has(Flag.NO_SIGNED_WRAP) == theirs.has(Flag.NO_SIGNED_WRAP)
                && model.has(Flag.EXACT) == theirs.has(Flag.EXACT)
                && (isSame(theirs) || isMirrored(theirs));
    }

    private boolean isSame(Instruction other) {
        boolean same = model.op() == other.op();
        for (int i = 0; same && i < model.operandCount(); i++) {
            same = model.operand(i).equals(other.operand(i));
        }
        return same;
    }

    private boolean isMirrored(Instruction other) {
        return hasMirror()
                && model.op().swapped() == other.op()
                && model.operand(0).equals(other.operand(1))
                && model.operand(1).equals(other.operand(0));
    }

    private boolean hasMirror() {
        return model.op().isCommutative() || model.op().isComparison();
    }

    @Override
    public int hashCode() {
        int hash = Math.min(model.op().ordinal(), model.op().swapped().ordinal());
        for (int i = 0; i < model.operandCount(); i++) {
            Value operand = model.operand(i);
            int mixed = (operand instanceof Local local ? ~local.id() : operand.hashCode()) * 0x85EB_CA6B;
            hash = (hasMirror() ? hash : hash * 31) + (mixed ^ (mixed >>> 15)) * 0x9E37_79B9;
        }
        return hash;
    }
}
