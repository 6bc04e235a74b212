package dev.whet.lang.c.lower;

import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Lanes;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;
import dev.whet.lang.c.type.VectorType;
import java.util.function.UnaryOperator;

/// C's operators on vectors, 16 bytes at a time where a vector is that large. Signed lanes wrap.
final class VectorArithmetic {
    private final Emitter code;
    private final VectorValues values;
    private final Arithmetic arithmetic;

    VectorArithmetic(Emitter code, VectorValues values) {
        this.code = code;
        this.values = values;
        this.arithmetic = new Arithmetic(code, true);
    }

    Value negate(Value vector, VectorType type) {
        return map(vector, type, piece -> arithmetic.negate(piece, type.lane()));
    }

    Value complement(Value vector, VectorType type) {
        return map(vector, type, piece -> code.unary(Op.NOT, piece));
    }

    Value binary(BinaryOperator operator, Value left, Value right, VectorType type) {
        BasicType lane = type.lane();
        boolean divides = operator == BinaryOperator.DIVIDE || operator == BinaryOperator.REMAINDER;
        if (!divides || lane.isFloating()) {
            Value[] pieces = values.pieces(left, type);
            Value[] others = values.pieces(right, type);
            for (int i = 0; i < pieces.length; i++) pieces[i] = arithmetic.binary(operator, pieces[i], others[i], lane);
            return values.ofPieces(pieces, type);
        }
        // No processor divides vectors of integers, and as scalars they can be divided cheaply by constants.
        Value[] lanes = values.lanes(left, type);
        Value[] divisors = values.lanes(right, type);
        CType promoted = Types.promote(lane);
        for (int i = 0; i < lanes.length; i++) {
            Value dividend = arithmetic.convert(lanes[i], lane, promoted);
            Value divisor = arithmetic.convert(divisors[i], lane, promoted);
            lanes[i] = arithmetic.convert(arithmetic.binary(operator, dividend, divisor, promoted), promoted, lane);
        }
        return values.ofLanes(lanes, type);
    }

    Value compare(Relation relation, Value left, Value right, VectorType type) {
        Value[] pieces = values.pieces(left, type);
        Value[] others = values.pieces(right, type);
        Type mask = VectorValues.pieceType(type.mask());
        for (int i = 0; i < pieces.length; i++) {
            if (mask.isVector()) {
                pieces[i] = mask(relation, pieces[i], others[i], type.lane(), mask);
            } else {
                Value holds = arithmetic.compare(relation, pieces[i], others[i], type.lane());
                pieces[i] = code.unary(Op.NEG, code.resize(holds, mask, false));
            }
        }
        return values.ofPieces(pieces, type.mask());
    }

    private Value mask(Relation relation, Value a, Value b, BasicType lane, Type type) {
        return switch (relation) {
            case EQUAL -> code.bitcast(code.binary(Op.MASK_EQ, a, b), type);
            case NOT_EQUAL -> code.unary(Op.NOT, mask(Relation.EQUAL, a, b, lane, type));
            case GREATER -> code.bitcast(code.binary(Op.MASK_GT, inSignedOrder(a, lane), inSignedOrder(b, lane)), type);
            case GREATER_OR_EQUAL ->
                lane.isFloating()
                        ? code.bitcast(code.binary(Op.MASK_GE, a, b), type)
                        : code.unary(Op.NOT, mask(Relation.GREATER, b, a, lane, type));
            case LESS -> mask(Relation.GREATER, b, a, lane, type);
            case LESS_OR_EQUAL -> mask(Relation.GREATER_OR_EQUAL, b, a, lane, type);
        };
    }

    /// With their top bits flipped, unsigned numbers compare as signed ones.
    private Value inSignedOrder(Value vector, BasicType lane) {
        if (lane.isFloating() || lane.isSigned()) return vector;
        Type type = vector.type();
        return code.binary(Op.XOR, vector, Lanes.splat(type, 1L << (type.lane().bits() - 1)));
    }

    private Value map(Value vector, VectorType type, UnaryOperator<Value> operation) {
        Value[] pieces = values.pieces(vector, type);
        for (int i = 0; i < pieces.length; i++) pieces[i] = operation.apply(pieces[i]);
        return values.ofPieces(pieces, type);
    }
}
