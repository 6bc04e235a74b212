package dev.whet.ir.eval;

import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Intrinsic;
import dev.whet.ir.Module.Rounding;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import org.jspecify.annotations.Nullable;

/// Evaluates pure operations on constants of any type.
///
/// Where the IR says that a result is poison, any value would do, and this gives the one that x86 would.
public final class Evaluator {
    private Evaluator() {}

    /// What an instruction gives if its operands have these values.
    public static @Nullable Constant evaluate(Instruction instruction, Constant... operands) {
        Rounding rounding = instruction.block().function().module().rounding();
        return evaluate(instruction.op(), instruction.type(), instruction.immediate(), rounding, operands);
    }

    /// The result, or null if the operation traps on these operands or does not depend on them alone.
    public static @Nullable Constant evaluate(
            Op op, Type resultType, int immediate, Rounding rounding, Constant... operands) {
        if (op.isCheckedDivision()) return checkedDivision(op, (int) operands[0].low(), (int) operands[1].low());
        if (!op.isPure()) return null;
        Constant left = operands[0];
        Constant right = operands[operands.length - 1];
        if (resultType.isWide() || left.type().isWide()) return ofWide(op, resultType, left);
        return switch (op) {
            case COPY -> left;
            case SELECT -> left.isZero() ? right : operands[1];
            case BITCAST -> Constant.ofBits(resultType, left.low(), left.high());
            case THREAD_ADDRESS -> null;
            case SPLAT -> Lanes.splat(resultType, left);
            case EXTRACT_LANE -> Lanes.get(left, immediate);
            case INSERT_LANE -> Lanes.with(left, immediate, right);
            case SHUFFLE -> Lanes.shuffle(left, operands[1], right);
            case INTRINSIC -> Intrinsic.of(immediate).isFoldable() ? Intrinsics.evaluate(immediate, left, right) : null;
            default ->
                left.type().isVector()
                        ? laneByLane(op, resultType, rounding, left, right)
                        : scalar(op, resultType, rounding, left, right);
        };
    }

    /// Both halves of a wide constant are the same, so few results can be one.
    private static @Nullable Constant ofWide(Op op, Type type, Constant operand) {
        return switch (op) {
            case COPY, BITCAST, LOW_HALF, HIGH_HALF -> Constant.ofBits(type, operand.low(), operand.high());
            case SPLAT -> Lanes.splat(type, operand);
            default -> null;
        };
    }

    private static @Nullable Constant checkedDivision(Op op, int dividend, int divisor) {
        if (divisor == 0) return null;
        return Constant.i32(op == Op.CHECKED_DIV ? dividend / divisor : dividend % divisor);
    }

    private static @Nullable Constant laneByLane(Op op, Type type, Rounding rounding, Constant left, Constant right) {
        Constant result = Constant.zero(type);
        for (int i = 0; i < Math.min(type.lanes(), left.type().lanes()); i++) {
            Constant a = Lanes.get(left, i);
            Constant b = Lanes.get(right, i);
            Constant lane = op.isForVectors() ? compareLanes(op, a, b) : scalar(op, type.lane(), rounding, a, b);
            if (lane == null) return null;
            result = Lanes.with(result, i, lane);
        }
        return result;
    }

    private static Constant compareLanes(Op op, Constant a, Constant b) {
        boolean floating = a.type().isFloat();
        Op comparison = switch (op) {
            case MASK_EQ -> floating ? Op.FEQ : Op.EQ;
            case MASK_GE -> Op.FGE;
            case MIN -> floating ? Op.FLT : Op.SLT;
            case UMIN -> Op.ULT;
            case UMAX -> Op.UGT;
            default -> floating ? Op.FGT : Op.SGT;
        };
        long holds = Scalars.evaluate(comparison, Type.I32, a.type(), Rounding.NEAREST, a.low(), b.low());
        return switch (op) {
            case MASK_EQ, MASK_GT, MASK_GE -> Constant.ofBits(a.type(), -holds, 0);
            default -> holds != 0 ? a : b;
        };
    }

    private static @Nullable Constant scalar(Op op, Type resultType, Rounding rounding, Constant left, Constant right) {
        Type type = left.type();
        if (Scalars.covers(type) && Scalars.covers(resultType)) {
            if (op.mayTrap() && Scalars.divisionTraps(op, type, left.low(), right.low())) return null;
            return Constant.ofBits(
                    resultType, Scalars.evaluate(op, resultType, type, rounding, left.low(), right.low()), 0);
        }
        if (type.isFloat() || resultType.isFloat()) {
            return SoftFloat.evaluate(op, resultType, rounding, left, right);
        }
        return WideIntegers.evaluate(op, resultType, left, right);
    }
}
