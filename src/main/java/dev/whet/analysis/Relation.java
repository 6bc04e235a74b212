package dev.whet.analysis;

import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// An integer comparison that is known to hold: `left op right`.
public record Relation(Op op, Value left, Value right) {
    // The ways in which two integers can be ordered, as signed and as unsigned numbers.
    private static final int EQUAL = 1;
    private static final int LESS_BELOW = 2;
    private static final int LESS_ABOVE = 4;
    private static final int GREATER_BELOW = 8;
    private static final int GREATER_ABOVE = 16;

    /// What is known when an SSA condition is, or is not, zero.
    public static Relation of(Value condition, boolean holds) {
        Instruction comparison = condition.definition();
        if (comparison != null && comparison.op().isIntegerComparison()) {
            Op op = holds ? comparison.op() : comparison.op().negated();
            return new Relation(op, comparison.operand(0), comparison.operand(1));
        }
        return new Relation(holds ? Op.NE : Op.EQ, condition, Constant.zero(condition.type()));
    }

    /// What is known on an edge out of a two-way branch.
    public static @Nullable Relation on(Edge edge) {
        Instruction branch = edge.source().terminator();
        return branch.op() == Op.BRANCH
                ? of(branch.operand(0), edge.source().outEdge(0).equals(edge))
                : null;
    }

    public Relation swapped() {
        return new Relation(op.swapped(), right, left);
    }

    /// The value of the comparison `a query b`, 0 or 1, if this relation settles it.
    public @Nullable Constant decide(Op query, Value a, Value b) {
        if (implies(query, a, b)) {
            return Constant.i32(1);
        }
        return implies(query.negated(), a, b) ? Constant.i32(0) : null;
    }

    private boolean implies(Op query, Value a, Value b) {
        if (left.equals(b) && right.equals(a)) {
            return (orderings(op) & ~orderings(query.swapped())) == 0;
        }
        if (!left.equals(a)) {
            return false;
        }
        if (right.equals(b)) {
            return (orderings(op) & ~orderings(query)) == 0;
        }
        return right instanceof Constant known
                && b instanceof Constant asked
                && known.type() != Type.I128
                && Arc.of(op, known).isWithin(Arc.of(query, asked), known.type());
    }

    private static int orderings(Op op) {
        return switch (op) {
            case EQ -> EQUAL;
            case SLT -> LESS_BELOW | LESS_ABOVE;
            case SGT -> GREATER_BELOW | GREATER_ABOVE;
            case ULT -> LESS_BELOW | GREATER_BELOW;
            case UGT -> LESS_ABOVE | GREATER_ABOVE;
            default -> ~orderings(op.negated()) & 31;
        };
    }

    /// The values that pass a comparison with a constant: `first` to `last`, going up and wrapping round. A comparison
    /// that nothing passes comes out as the whole circle, and is marked.
    private record Arc(long first, long last, boolean empty) {
        static Arc of(Op op, Constant bound) {
            long value = bound.low();
            long least = -1L << (bound.type().bits() - 1);
            return switch (op) {
                case EQ -> new Arc(value, value, false);
                case NE -> new Arc(value + 1, value - 1, false);
                case SLT -> new Arc(least, value - 1, value == least);
                case SLE -> new Arc(least, value, false);
                case SGT -> new Arc(value + 1, ~least, value == ~least);
                case SGE -> new Arc(value, ~least, false);
                case ULT -> new Arc(0, value - 1, value == 0);
                case ULE -> new Arc(0, value, false);
                case UGT -> new Arc(value + 1, -1, value == -1);
                default -> new Arc(value, -1, false);
            };
        }

        boolean isWithin(Arc outer, Type type) {
            long start = (first - outer.first) & type.mask();
            long end = (last - outer.first) & type.mask();
            long limit = (outer.last - outer.first) & type.mask();
            return !outer.empty && Long.compareUnsigned(start, end) <= 0 && Long.compareUnsigned(end, limit) <= 0;
        }
    }
}
