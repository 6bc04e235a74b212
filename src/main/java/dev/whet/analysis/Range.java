package dev.whet.analysis;

import dev.whet.ir.Op;
import dev.whet.ir.Type;

/// The signed values that an integer of up to 64 bits can have: `low` to `high`, inclusive.
public record Range(long low, long high) {
    public static Range full(Type type) {
        long least = -1L << (type.bits() - 1);
        return new Range(least, ~least);
    }

    public boolean isNonNegative() {
        return low >= 0;
    }

    public boolean isWithin(Range outer) {
        return low >= outer.low && high <= outer.high;
    }

    public Range union(Range other) {
        return new Range(Math.min(low, other.low), Math.max(high, other.high));
    }

    /// The common values. If there are none the code cannot run, and this range is as good as any.
    public Range intersect(long otherLow, long otherHigh) {
        long newLow = Math.max(low, otherLow);
        long newHigh = Math.min(high, otherHigh);
        return newLow > newHigh || (newLow == low && newHigh == high) ? this : new Range(newLow, newHigh);
    }

    /// The values here that can pass the comparison `this op bound`.
    public Range where(Op op, Range bound) {
        return switch (op) {
            case EQ -> intersect(bound.low, bound.high);
            case NE -> bound.low == bound.high ? without(bound.low) : this;
            case SLT -> intersect(low, add(bound.high, -1));
            case SLE -> intersect(low, bound.high);
            case SGT -> intersect(add(bound.low, 1), high);
            case SGE -> intersect(bound.low, high);
            case ULT -> bound.isNonNegative() ? intersect(0, bound.high - 1) : this;
            case ULE -> bound.isNonNegative() ? intersect(0, bound.high) : this;
            case UGT -> isNonNegative() && bound.isNonNegative() ? where(Op.SGT, bound) : this;
            default -> isNonNegative() && bound.isNonNegative() ? where(Op.SGE, bound) : this;
        };
    }

    private Range without(long value) {
        return intersect(value == low ? add(low, 1) : low, value == high ? add(high, -1) : high);
    }

    /// Whether every pair of values passes the comparison `this op other`.
    public boolean always(Op op, Range other) {
        boolean unsignedAgrees = isNonNegative() && other.isNonNegative();
        return switch (op) {
            case EQ -> low == high && other.low == low && other.high == low;
            case NE -> high < other.low || low > other.high;
            case SLT -> high < other.low;
            case SLE -> high <= other.low;
            case ULT -> unsignedAgrees && high < other.low;
            case ULE -> unsignedAgrees && high <= other.low;
            default -> other.always(op.swapped(), this);
        };
    }

    /// The true results of `add`, `sub` or `mul`, before any wrapping. An end that does not fit is left at the limit of
    /// a `long`.
    public Range exact(Op op, Range other) {
        if (op == Op.ADD) {
            return new Range(add(low, other.low), add(high, other.high));
        }
        if (op == Op.SUB) {
            return new Range(subtract(low, other.high), subtract(high, other.low));
        }
        long a = multiply(low, other.low);
        long b = multiply(low, other.high);
        long c = multiply(high, other.low);
        long d = multiply(high, other.high);
        return new Range(Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)));
    }

    /// Whether a result of [#exact] shows that the operation cannot overflow the type.
    public boolean fits(Type type) {
        return low > Long.MIN_VALUE && high < Long.MAX_VALUE && isWithin(full(type));
    }

    private static long add(long a, long b) {
        long sum = a + b;
        return ((a ^ sum) & (b ^ sum)) < 0 ? limit(a < 0) : sum;
    }

    private static long subtract(long a, long b) {
        long difference = a - b;
        return ((a ^ b) & (a ^ difference)) < 0 ? limit(a < 0) : difference;
    }

    private static long multiply(long a, long b) {
        long product = a * b;
        return Math.multiplyHigh(a, b) == product >> 63 ? product : limit((a ^ b) < 0);
    }

    private static long limit(boolean negative) {
        return negative ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
}
