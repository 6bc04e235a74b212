package dev.whet.analysis;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;

/// The cost model of the teaching languages: each operator that runs is one evaluation, and all else is free.
public enum EvaluationCosts implements CostModel {
    MIL,
    /// MIL with functions, whose usual interpreter reads no negative literals.
    MIL_WITHOUT_SIGNS,
    /// Three-address code, where every branch is a comparison and no comparison has a value.
    TAC;

    @Override
    public boolean supports(Op op, Type type) {
        return type == Type.I32
                && switch (op) {
                    case COPY, ADD, SUB, MUL, SDIV, SREM, NEG, EQ, NE, SLT, SLE, SGT, SGE -> true;
                    default -> op.isHighLevel();
                };
    }

    @Override
    public int cost(Op op, Type type) {
        if (op == Op.BRANCH || op.isComparison()) {
            return (op == Op.BRANCH) == (this == TAC) ? 1 : 0;
        }
        return switch (op) {
            case COPY, SELECT, PTRADD, THREAD_ADDRESS -> 0;
            default -> op.isCheckedDivision() || (op.isPure() && !op.isConversion()) ? 1 : 0;
        };
    }

    /// The evaluations in one run through the block.
    public int of(Block block) {
        int total = 0;
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            total += cost(instruction.op(), instruction.type());
        }
        return total;
    }

    @Override
    public int speculationBudget() {
        return 0;
    }

    @Override
    public Type widestMove() {
        return Type.I32;
    }

    @Override
    public int registerCount(Type type) {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean isExact() {
        return true;
    }

    @Override
    public boolean hasConstant(Constant constant) {
        return this != MIL_WITHOUT_SIGNS || constant.low() >= 0;
    }
}
