package dev.whet.lang.c.tree;

import dev.whet.ir.Op;
import dev.whet.lang.c.type.CType;

/// The arithmetic and bitwise operators.
public enum BinaryOperator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    AND("&"),
    OR("|"),
    XOR("^"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>");

    private final String spelling;

    BinaryOperator(String spelling) {
        this.spelling = spelling;
    }

    public boolean isShift() {
        return this == SHIFT_LEFT || this == SHIFT_RIGHT;
    }

    /// The operation on two values of a real type.
    public Op opcodeFor(CType type) {
        boolean floating = type.isFloating();
        boolean signed = type.isSigned();
        return switch (this) {
            case ADD -> floating ? Op.FADD : Op.ADD;
            case SUBTRACT -> floating ? Op.FSUB : Op.SUB;
            case MULTIPLY -> floating ? Op.FMUL : Op.MUL;
            case DIVIDE -> floating ? Op.FDIV : signed ? Op.SDIV : Op.UDIV;
            case REMAINDER -> signed ? Op.SREM : Op.UREM;
            case AND -> Op.AND;
            case OR -> Op.OR;
            case XOR -> Op.XOR;
            case SHIFT_LEFT -> Op.SHL;
            case SHIFT_RIGHT -> signed ? Op.ASHR : Op.LSHR;
        };
    }

    @Override
    public String toString() {
        return spelling;
    }
}
