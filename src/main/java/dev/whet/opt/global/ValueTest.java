package dev.whet.opt.global;

import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// The condition that an integer is one of the `span + 1` values from `low` upward, wrapping around. Any comparison
/// with a constant has this form. It never holds for all values.
record ValueTest(Value value, long low, long span) {
    /// When a branch goes to the given successor, or null if that is not a test against constants.
    static @Nullable ValueTest of(Instruction branch, int successor) {
        ValueTest taken = branch.op() == Op.BRANCH ? whenNotZero(branch.operand(0)) : null;
        return taken == null || successor == 0 ? taken : taken.negated();
    }

    private static @Nullable ValueTest whenNotZero(Value condition) {
        Instruction comparison = condition.definition();
        if (comparison == null || !comparison.op().isIntegerComparison()) {
            return comparing(Op.NE, condition, 0);
        }
        return comparison.operand(1) instanceof Constant bound
                ? comparing(comparison.op(), comparison.operand(0), bound.low())
                : null;
    }

    private static @Nullable ValueTest comparing(Op op, Value value, long bound) {
        if (!(value instanceof Register) || !value.type().isInteger() || value.type() == Type.I128) {
            return null;
        }
        long largest = value.type().mask() >>> 1;
        return switch (op) {
            case EQ -> between(value, bound, bound);
            case NE -> between(value, bound + 1, bound - 1);
            case SLT -> between(value, ~largest, bound - 1);
            case SGT -> between(value, bound + 1, largest);
            case ULT -> between(value, 0, bound - 1);
            case UGT -> between(value, bound + 1, -1);
            default -> null;
        };
    }

    private static @Nullable ValueTest between(Value value, long first, long last) {
        long span = (last - first) & value.type().mask();
        if (span == value.type().mask()) {
            return null;
        }
        Instruction sum = value.definedBy(Op.ADD);
        return sum != null && sum.operand(1) instanceof Constant step
                ? new ValueTest(sum.operand(0), first - step.low(), span)
                : new ValueTest(value, first, span);
    }

    ValueTest negated() {
        return new ValueTest(value, low + span + 1, value.type().mask() - span - 1);
    }

    /// The least value, read as signed.
    long first() {
        return Constant.of(value.type(), low).low();
    }

    /// The test that holds when either does, if there is one.
    @Nullable
    ValueTest or(ValueTest other) {
        ValueTest extended = extendedBy(other);
        return extended == null ? other.extendedBy(this) : extended;
    }

    private @Nullable ValueTest extendedBy(ValueTest other) {
        long mask = value.type().mask();
        long start = (other.low - low) & mask;
        if (Long.compareUnsigned(start, span + 1) > 0 || Long.compareUnsigned(other.span, mask - start) >= 0) {
            return null;
        }
        long end = start + other.span;
        return new ValueTest(value, low, Long.compareUnsigned(end, span) > 0 ? end : span);
    }

    /// Makes one comparison, of the shorter of this range and its complement.
    Value emit(Builder builder) {
        boolean negate = Long.compareUnsigned(span, value.type().mask() >>> 1) > 0;
        ValueTest range = negate ? negated() : this;
        Value distance = range.first() == 0 ? value : builder.binary(Op.ADD, value, -range.low);
        return negate ? builder.binary(Op.UGT, distance, range.span) : builder.binary(Op.ULT, distance, range.span + 1);
    }
}
