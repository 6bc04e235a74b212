package dev.whet.lang.diesel.tree;

import dev.whet.ir.Constant;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.eval.Evaluator;
import dev.whet.lang.diesel.tree.DieselNode.Literal;
import org.jspecify.annotations.Nullable;

/// What DIESEL's operators mean, in terms of the IR. Folding and lowering both ask here, so they cannot disagree.
public final class Operations {
    public static final Module.Rounding ROUNDING = Module.Rounding.TOWARD_ZERO;

    private Operations() {}

    public static Type irType(DieselType type) {
        return switch (type) {
            case INTEGER -> Type.I64;
            case REAL -> Type.F64;
            case VOID -> Type.VOID;
        };
    }

    public static Constant irConstant(Literal literal) {
        return Constant.ofBits(irType(literal.type()), literal.bits(), 0);
    }

    /// The opcode for operands of a type. Those of `and` and `or` must first be made 0 or 1.
    public static Op opcode(DieselKind kind, DieselType operands) {
        boolean real = operands == DieselType.REAL;
        return switch (kind) {
            case ADD -> real ? Op.FADD : Op.ADD;
            case SUB -> real ? Op.FSUB : Op.SUB;
            case MULT -> real ? Op.FMUL : Op.MUL;
            case DIVIDE -> Op.FDIV;
            case IDIV -> Op.SDIV;
            case MOD -> Op.SREM;
            case AND -> Op.AND;
            case OR -> Op.OR;
            case EQUAL -> real ? Op.FEQ : Op.EQ;
            case NOT_EQUAL -> real ? Op.FNE : Op.NE;
            case LESS -> real ? Op.FLT : Op.SLT;
            case GREATER -> real ? Op.FGT : Op.SGT;
            case NEGATE -> real ? Op.FNEG : Op.NEG;
            case CAST -> Op.SITOF;
            default -> throw new IllegalArgumentException(kind + " has no opcode");
        };
    }

    /// The value of an operator on constants, or null if it would trap or does not take their types.
    ///
    /// @param right for a unary operator, its one operand again
    public static @Nullable Literal evaluate(DieselKind kind, Literal left, Literal right, int position) {
        DieselType operands = left.type();
        boolean fits = operands == DieselType.REAL
                ? !kind.needsIntegers() && kind != DieselKind.CAST
                : kind != DieselKind.DIVIDE;
        if (!fits || operands != right.type()) return null;
        return switch (kind) {
            case AND -> truth(left.bits() != 0 && right.bits() != 0, position);
            case OR -> truth(left.bits() != 0 || right.bits() != 0, position);
            case NOT -> truth(left.bits() == 0, position);
            case CAST -> compute(opcode(kind, operands), DieselType.REAL, left, right, position);
            default ->
                compute(
                        opcode(kind, operands),
                        kind.isRelation() ? DieselType.INTEGER : operands,
                        left,
                        right,
                        position);
        };
    }

    private static @Nullable Literal compute(Op op, DieselType result, Literal left, Literal right, int position) {
        Type type = op.isComparison() ? Type.I32 : irType(result);
        Constant value = Evaluator.evaluate(op, type, 0, ROUNDING, irConstant(left), irConstant(right));
        return value == null ? null : new Literal(result, value.low(), position);
    }

    private static Literal truth(boolean holds, int position) {
        return Literal.integer(holds ? 1 : 0, position);
    }
}
