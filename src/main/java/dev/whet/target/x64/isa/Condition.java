package dev.whet.target.x64.isa;

import dev.whet.ir.Op;
import java.util.Locale;

/// A test of the condition codes. The first sixteen are the processor's, in the order of their encoding.
public enum Condition {
    O,
    NO,
    B,
    AE,
    E,
    NE,
    BE,
    A,
    S,
    NS,
    P,
    NP,
    L,
    GE,
    LE,
    G,
    /// `e` and `np` together: two floating-point numbers are equal. It takes two instructions, as does its opposite.
    ORDERED_E,
    /// `ne` or `p`.
    UNORDERED_OR_NE;

    private static final Condition[] ALL = values();

    /// What holds after `cmp left, right` if the integer comparison does.
    public static Condition of(Op comparison) {
        return switch (comparison) {
            case EQ -> E;
            case NE -> NE;
            case SLT -> L;
            case SLE -> LE;
            case SGT -> G;
            case SGE -> GE;
            case ULT -> B;
            case ULE -> BE;
            case UGT -> A;
            case UGE -> AE;
            default -> throw new IllegalArgumentException(comparison + " does not compare integers");
        };
    }

    public Condition negated() {
        return ALL[ordinal() ^ 1];
    }

    public int encoding() {
        return ordinal();
    }

    public boolean isCompound() {
        return this == ORDERED_E || this == UNORDERED_OR_NE;
    }

    /// Whether the test looks only at the zero or the sign of a result, which arithmetic sets as a `test` would.
    public boolean needsOnlyResult() {
        return this == E || this == NE || this == S || this == NS;
    }

    public boolean ignoresCarry() {
        return this != B && this != AE && this != BE && this != A;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
