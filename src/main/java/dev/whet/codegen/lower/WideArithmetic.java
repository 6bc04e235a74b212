package dev.whet.codegen.lower;

import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;

/// Builds 128-bit arithmetic from operations on 64-bit halves, leaving out those that a zero half makes needless.
final class WideArithmetic {
    static final Constant ZERO = Constant.i64(0);

    private static final int HALF = Long.SIZE;

    record Halves(Value low, Value high) {}

    private final Builder builder;

    WideArithmetic(Builder builder) {
        this.builder = builder;
    }

    Halves extend(Value integer, boolean signed) {
        Value low = builder.resize(integer, Type.I64, signed);
        return new Halves(low, signed ? signOf(low) : ZERO);
    }

    /// `and`, `or` or `xor`.
    Halves bitwise(Op op, Halves left, Halves right) {
        return new Halves(half(op, left.low, right.low), half(op, left.high, right.high));
    }

    Halves add(Halves left, Halves right) {
        Value low = half(Op.ADD, left.low, right.low);
        Value carry = left.low.isZero() || right.low.isZero() ? ZERO : isBelow(low, left.low);
        return new Halves(low, half(Op.ADD, half(Op.ADD, left.high, right.high), carry));
    }

    Halves subtract(Halves left, Halves right) {
        Value borrow = right.low.isZero() ? ZERO : isBelow(left.low, right.low);
        return new Halves(half(Op.SUB, left.low, right.low), half(Op.SUB, half(Op.SUB, left.high, right.high), borrow));
    }

    Halves multiply(Halves left, Halves right) {
        Value low = half(Op.MUL, left.low, right.low);
        if (isSignExtended(left) && isSignExtended(right)) {
            return new Halves(low, half(Op.SMULH, left.low, right.low));
        }
        Value carried = half(Op.UMULH, left.low, right.low);
        Value crossed = half(Op.ADD, half(Op.MUL, left.low, right.high), half(Op.MUL, left.high, right.low));
        return new Halves(low, half(Op.ADD, carried, crossed));
    }

    private static boolean isSignExtended(Halves value) {
        if (value.low instanceof Constant low && value.high instanceof Constant high) {
            return high.is(low.low() >> (HALF - 1));
        }
        Instruction shift = value.high.definedBy(Op.ASHR);
        return shift != null
                && shift.operand(0).equals(value.low)
                && shift.operand(1) instanceof Constant count
                && count.is(HALF - 1);
    }

    /// `shl`, `lshr` or `ashr`, by an `i64` count that is taken modulo 128.
    Halves shift(Op op, Halves value, Value count) {
        boolean left = op == Op.SHL;
        // Bits leave `source` and enter `target`.
        Value source = left ? value.low : value.high;
        Value target = left ? value.high : value.low;
        Op inward = left ? Op.SHL : Op.LSHR;
        Op outward = left ? Op.LSHR : Op.SHL;
        Value fill = op == Op.ASHR ? signOf(source) : ZERO;
        Value newSource;
        Value newTarget;
        if (count instanceof Constant constant) {
            long within = constant.low() % HALF & (HALF - 1);
            Value shifted = half(op, source, Constant.i64(within));
            Value crossing = within == 0 ? ZERO : half(outward, source, Constant.i64(HALF - within));
            boolean far = (constant.low() & HALF) != 0;
            newSource = far ? fill : shifted;
            newTarget = far ? shifted : half(Op.OR, half(inward, target, Constant.i64(within)), crossing);
        } else {
            Value shifted = half(op, source, count);
            // Two steps, so that a count of zero moves nothing across.
            Value crossing = half(outward, half(outward, source, Constant.i64(1)), builder.unary(Op.NOT, count));
            Value near = half(Op.OR, half(inward, target, count), crossing);
            Value far = builder.binary(Op.NE, builder.binary(Op.AND, count, HALF), 0);
            newSource = builder.select(far, fill, shifted);
            newTarget = builder.select(far, shifted, near);
        }
        return left ? new Halves(newSource, newTarget) : new Halves(newTarget, newSource);
    }

    Halves rotate(boolean left, Halves value, Value count) {
        Value opposite = count instanceof Constant known ? Constant.i64(-known.low()) : builder.unary(Op.NEG, count);
        return bitwise(
                Op.OR, shift(Op.SHL, value, left ? count : opposite), shift(Op.LSHR, value, left ? opposite : count));
    }

    Value compare(Op op, Halves left, Halves right) {
        if (op == Op.EQ || op == Op.NE) {
            return builder.binary(op, anyBits(bitwise(Op.XOR, left, right)), 0);
        }
        Op unsigned = switch (op) {
            case SLT -> Op.ULT;
            case SLE -> Op.ULE;
            case SGT -> Op.UGT;
            case SGE -> Op.UGE;
            default -> op;
        };
        Value byLow = builder.binary(unsigned, left.low, right.low);
        Value byHigh = builder.binary(op, left.high, right.high);
        return builder.select(builder.binary(Op.EQ, left.high, right.high), byLow, byHigh);
    }

    /// An `i64` that is zero only if the whole value is.
    Value anyBits(Halves value) {
        return half(Op.OR, value.low, value.high);
    }

    /// `clz` or `ctz`, which starts in the half `first`.
    Halves countZeros(Op op, Value first, Value second) {
        Value inSecond = builder.binary(Op.ADD, builder.unary(op, second), HALF);
        Value inFirst = builder.unary(op, first);
        return new Halves(builder.select(builder.binary(Op.NE, first, 0), inFirst, inSecond), ZERO);
    }

    private Value signOf(Value half) {
        return half(Op.ASHR, half, Constant.i64(HALF - 1));
    }

    private Value isBelow(Value left, Value right) {
        return builder.convert(Op.ZEXT, Type.I64, builder.binary(Op.ULT, left, right));
    }

    private Value half(Op op, Value left, Value right) {
        if (op.isCommutative() && left instanceof Constant && !(right instanceof Constant)) {
            return half(op, right, left);
        }
        boolean absorbsZero = op == Op.AND || op == Op.MUL || op == Op.UMULH || op == Op.SMULH;
        if (right.isZero()) {
            return absorbsZero ? ZERO : left;
        }
        if (left.isZero() && op != Op.SUB) {
            return op.isCommutative() && !absorbsZero ? right : ZERO;
        }
        return op == Op.AND && right instanceof Constant mask && mask.is(-1) ? left : builder.binary(op, left, right);
    }
}
