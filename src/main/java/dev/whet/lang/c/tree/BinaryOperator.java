package dev.whet.lang.c.tree;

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

    @Override
    public String toString() {
        return spelling;
    }
}
