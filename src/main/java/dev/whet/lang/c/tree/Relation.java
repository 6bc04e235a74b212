package dev.whet.lang.c.tree;

/// The comparison operators. Only [#NOT_EQUAL] holds of a NaN.
public enum Relation {
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String spelling;

    Relation(String spelling) {
        this.spelling = spelling;
    }

    public boolean isEquality() {
        return this == EQUAL || this == NOT_EQUAL;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
