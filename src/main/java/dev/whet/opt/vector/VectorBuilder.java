package dev.whet.opt.vector;

import dev.whet.analysis.CostModel;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Shuffles;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Lanes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/// Builds operations on rows: values of many lanes, each held as a list of whole vectors. It adds up their cost, and
/// gives up on one that the target lacks.
final class VectorBuilder {
    private final Builder builder;
    private final CostModel costs;
    private final boolean wide;
    private int cost;

    VectorBuilder(Builder builder, CostModel costs, boolean wide) {
        this.wide = wide;
        this.builder = builder;
        this.costs = costs;
    }

    static Type vectorOf(Type lane) {
        Type vector = lane.vector();
        if (vector == null) {
            throw new NotVectorizable("there are no vectors of " + lane);
        }
        return vector;
    }

    /// The type of each part of a row with this lane.
    Type partOf(Type lane) {
        return wide ? vectorOf(lane).doubled() : vectorOf(lane);
    }

    int cost() {
        return cost;
    }

    void charge(Op op, Type type) {
        if (!costs.supports(op, type)) {
            throw new NotVectorizable("the target has no '" + op.mnemonic() + "' for " + type);
        }
        cost += op == Op.LOAD ? 1 : costs.cost(op, type);
    }

    Value emit(Op op, Type type, Value... operands) {
        charge(op, type);
        return builder.emit(op, type, operands).result();
    }

    List<Value> map(Op op, List<Value> row) {
        return each(row, part -> emit(op, part.type(), part));
    }

    List<Value> zip(Op op, List<Value> left, List<Value> right) {
        List<Value> result = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            result.add(emit(op, left.get(i).type(), left.get(i), right.get(i)));
        }
        return result;
    }

    /// Applies an operation whose second operand is the same integer in every lane.
    List<Value> with(Op op, List<Value> row, long constant) {
        Type type = row.getFirst().type();
        Constant everywhere = Lanes.splat(type, Constant.of(type.lane(), constant));
        return each(row, part -> emit(op, type, part, everywhere));
    }

    List<Value> cast(List<Value> row, Type type) {
        return each(row, part -> builder.bitcast(part, type));
    }

    private static List<Value> each(List<Value> row, UnaryOperator<Value> action) {
        List<Value> result = new ArrayList<>();
        for (Value part : row) {
            result.add(action.apply(part));
        }
        return result;
    }

    private Type bitsOf(List<Value> row) {
        return partOf(Type.integer(row.getFirst().type().lane().bytes()));
    }

    /// Integer lanes as wide as the operands', all ones where the comparison holds and else zero.
    List<Value> compare(Op op, List<Value> left, List<Value> right) {
        return switch (op) {
            case EQ, FEQ -> cast(zip(Op.MASK_EQ, left, right), bitsOf(left));
            case SGT, FGT -> cast(zip(Op.MASK_GT, left, right), bitsOf(left));
            case FGE -> cast(zip(Op.MASK_GE, left, right), bitsOf(left));
            case UGT -> {
                long sign = 1L << (left.getFirst().type().lane().bits() - 1);
                yield compare(Op.SGT, with(Op.XOR, left, sign), with(Op.XOR, right, sign));
            }
            case SLT, ULT, FLT, FLE -> compare(op.swapped(), right, left);
            case FNE -> map(Op.NOT, compare(Op.FEQ, left, right));
            case NE, SLE, SGE, ULE, UGE -> map(Op.NOT, compare(op.negated(), left, right));
            default -> throw new NotVectorizable("it tests for NaNs");
        };
    }

    List<Value> blend(List<Value> mask, List<Value> ifTrue, List<Value> ifFalse) {
        Type bits = bitsOf(ifTrue);
        List<Value> otherwise = cast(ifFalse, bits);
        List<Value> changes = zip(Op.AND, zip(Op.XOR, cast(ifTrue, bits), otherwise), resize(mask, bits, true));
        return cast(zip(Op.XOR, changes, otherwise), ifTrue.getFirst().type());
    }

    /// Extends or truncates integer lanes.
    List<Value> resize(List<Value> row, Type type, boolean signed) {
        int from = row.getFirst().type().lane().bytes();
        int to = type.lane().bytes();
        if (from == to) {
            return row;
        }
        return resize(from < to ? doubleWidth(row, signed) : halveWidth(row), type, signed);
    }

    private List<Value> doubleWidth(List<Value> row, boolean signed) {
        int bytes = row.getFirst().type().lane().bytes();
        Type longer = partOf(Type.integer(bytes * 2));
        if (wide) {
            return each(halves(row), half -> emit(signed ? Op.SEXT : Op.ZEXT, longer, half));
        }
        List<Value> result = new ArrayList<>();
        for (Value part : row) {
            Type type = part.type();
            Value upper = signed ? emit(Op.MASK_GT, type, Constant.zero(type), part) : Constant.zero(type);
            for (int half = 0; half < 2; half++) {
                result.add(emit(Op.SHUFFLE, type, part, upper, Shuffles.interleave(bytes, half)));
            }
        }
        return cast(result, longer);
    }

    private List<Value> halveWidth(List<Value> row) {
        Type shorter = vectorOf(Type.integer(row.getFirst().type().lane().bytes() / 2));
        List<Value> narrow = cast(halves(row), shorter);
        // Keeping every other lane takes a few instructions more than most shuffles.
        cost += narrow.size();
        return wholes(joinPairs(narrow, Shuffles.evenLanes(shorter.lane().bytes())));
    }

    /// The same lanes in vectors of 128 bits.
    List<Value> halves(List<Value> row) {
        List<Value> result = new ArrayList<>();
        for (Value part : row) {
            if (part.type().isWide()) {
                result.add(emit(Op.LOW_HALF, part.type().half(), part));
                result.add(emit(Op.HIGH_HALF, part.type().half(), part));
            } else {
                result.add(part);
            }
        }
        return result;
    }

    /// Undoes [#halves].
    List<Value> wholes(List<Value> halves) {
        return wide ? pairwise(halves, (low, high) -> emit(Op.CONCAT, low.type().doubled(), low, high)) : halves;
    }

    private List<Value> joinPairs(List<Value> row, Constant order) {
        return pairwise(row, (first, second) -> emit(Op.SHUFFLE, first.type(), first, second, order));
    }

    private static List<Value> pairwise(List<Value> row, BinaryOperator<Value> join) {
        List<Value> result = new ArrayList<>();
        for (int i = 0; i < row.size(); i += 2) {
            result.add(join.apply(row.get(i), row.get(i + 1)));
        }
        return result;
    }

    /// Converts among `i32`, `f32` and `f64`.
    List<Value> convert(Op op, List<Value> row, Type type) {
        Type from = row.getFirst().type();
        if (from.lane() == Type.I64) {
            throw new NotVectorizable("the target cannot convert " + from);
        }
        if (from.lanes() == type.lanes()) {
            return each(row, part -> emit(op, type, part));
        }
        if (from.lanes() < type.lanes()) {
            List<Value> converted = each(row, part -> emit(op, type.half(), part));
            return wide ? wholes(converted) : joinPairs(converted, Shuffles.interleave(Long.BYTES, 0));
        }
        List<Value> result = new ArrayList<>();
        for (Value part : halves(row)) {
            result.add(emit(op, type, part));
            if (!wide) {
                result.add(emit(op, type, emit(Op.SHUFFLE, from, part, part, Shuffles.interleave(Long.BYTES, 1))));
            }
        }
        return result;
    }
}
