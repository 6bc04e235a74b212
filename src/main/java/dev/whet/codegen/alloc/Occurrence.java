package dev.whet.codegen.alloc;

import dev.whet.codegen.Constraints;
import org.jspecify.annotations.Nullable;

/// A read or write of a variable.
final class Occurrence implements Comparable<Occurrence> {
    static final int RESULT = -1;

    /// What an occurrence asks of its variable's place, and what it costs, in loads, if that is not a register.
    enum Need {
        REGISTER(1),
        /// The instruction has a form that works on memory.
        REGISTER_OR_SLOT(0.7f),
        /// A move serves it from anywhere: it is fixed or tied, or belongs to a phi or a constant.
        MOVE(0.7f),
        /// Nothing: it only marks an edge at which the web was split, for the two sides to meet in one register.
        MEETING(0);

        final float spillCost;

        Need(float spillCost) {
            this.spillCost = spillCost;
        }
    }

    final Variable variable;
    final int point;
    /// The index of the operand, or [#RESULT].
    final int operand;

    final Need need;
    final float frequency;
    /// The physical register that the instruction demands.
    int fixed = Constraints.NONE;
    /// The other end of a move that is saved if both are in one register.
    @Nullable
    Occurrence partner;
    /// The interval that covers the point.
    @Nullable
    Interval interval;
    /// If the variable is spilled here, the interval whose register holds it for just this instruction.
    @Nullable
    Interval carrier;
    /// The next occurrence in the same step.
    @Nullable
    Occurrence nextInStep;

    Occurrence(Variable variable, int point, int operand, Need need, float frequency) {
        this.variable = variable;
        this.point = point;
        this.operand = operand;
        this.need = need;
        this.frequency = frequency;
    }

    void pairWith(Occurrence other) {
        partner = other;
        other.partner = this;
    }

    boolean isResult() {
        return operand == RESULT;
    }

    /// Whether this is an operand that the instruction's result overwrites.
    boolean isTied() {
        return need == Need.MOVE && point % Timeline.STEP == Timeline.BEFORE && fixed == Constraints.NONE;
    }

    /// What is saved by having the variable in a register here. Defining a spilled constant costs nothing at all.
    float gain() {
        return isResult() && variable.constant != null ? -frequency : frequency * need.spillCost;
    }

    @Override
    public int compareTo(Occurrence other) {
        return Integer.compare(point, other.point);
    }
}
