package dev.whet.lang.c.tree;

import dev.whet.ir.Op;
import dev.whet.lang.c.type.CType;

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

    /// The comparison of two values of a real or pointer type.
    public Op opcodeFor(CType type) {
        boolean floating = type.isFloating();
        boolean signed = type.isSigned();
        return switch (this) {
            case EQUAL -> floating ? Op.FEQ : Op.EQ;
            case NOT_EQUAL -> floating ? Op.FNE : Op.NE;
            case LESS -> floating ? Op.FLT : signed ? Op.SLT : Op.ULT;
            case LESS_OR_EQUAL -> floating ? Op.FLE : signed ? Op.SLE : Op.ULE;
            case GREATER -> floating ? Op.FGT : signed ? Op.SGT : Op.UGT;
            case GREATER_OR_EQUAL -> floating ? Op.FGE : signed ? Op.SGE : Op.UGE;
        };
    }

    @Override
    public String toString() {
        return spelling;
    }
}
