package dev.whet.codegen.alloc;

import dev.whet.codegen.Constraints;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;

/// Decides which of two dying operands a commutative instruction should overwrite: the one that comes from where the
/// result is going. In `sum2 = add x, sum`, overwriting `sum` keeps the whole loop's sum in one register.
///
/// Origins and goals are sets of bits: a physical register's own, or one hashed from a phi. A collision can only cost a
/// move.
final class OperandOrder {
    private static final int HALF = Long.SIZE / 2;

    private final long[] origins;
    private final long[] goals;

    OperandOrder(int registerCount) {
        origins = new long[registerCount];
        goals = new long[registerCount];
    }

    /// Called on each instruction with a result, definitions before uses.
    void noteOrigins(Instruction instruction, Constraints constraints) {
        int result = instruction.result().id();
        if (instruction.isPhi()) {
            origins[result] = 1L << (HALF + result % HALF);
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (instruction.operand(i) instanceof Register register) {
                    goals[register.id()] |= origins[result];
                }
            }
            return;
        }
        constraints.load(instruction);
        int reused = instruction.op() == Op.COPY ? 0 : Math.max(constraints.tied(), constraints.preferred());
        if (constraints.fixedResult() != Constraints.NONE) {
            origins[result] = 1L << constraints.fixedResult();
        } else if (reused != Constraints.NONE) {
            origins[result] = originsOf(instruction, reused) | originsOf(instruction, constraints.commutesWith(reused));
        }
    }

    private long originsOf(Instruction instruction, int operand) {
        return operand != Constraints.NONE && instruction.operand(operand) instanceof Register register
                ? origins[register.id()]
                : 0;
    }

    void noteFixedUse(Register operand, int register) {
        goals[operand.id()] |= 1L << register;
    }

    /// Called uses before definitions.
    void noteOverwritten(Register operand, Instruction instruction) {
        goals[operand.id()] |= goals[instruction.result().id()];
    }

    boolean isBetterOverwritten(Register candidate, Register current, Instruction instruction) {
        long goal = goals[instruction.result().id()];
        return affinity(candidate, goal) > affinity(current, goal);
    }

    private int affinity(Register operand, long goal) {
        long shared = origins[operand.id()] & goal;
        if (shared == 0) {
            return 0;
        }
        return (shared >>> HALF != 0 ? 3 : 1) + (shared == origins[operand.id()] ? 1 : 0);
    }
}
