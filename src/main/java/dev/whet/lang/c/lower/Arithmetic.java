package dev.whet.lang.c.lower;

import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Float128;
import dev.whet.ir.eval.Saturation;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;

/// C's operators and conversions on values of real and pointer types.
final class Arithmetic {
    private final Emitter code;
    private final boolean wrapv;

    Arithmetic(Emitter code, boolean wrapv) {
        this.code = code;
        this.wrapv = wrapv;
    }

    Value binary(BinaryOperator operator, Value left, Value right, CType type) {
        if (type.isPointer()) return movePointer(left, right);
        Op op = operator.opcodeFor(type);
        if (type.isFloating()) return floating(op, left.type(), left, right);
        // Like gcc, Whet lets a left shift run into the sign bit: too many programs do it.
        boolean overflowIsUndefined = op == Op.ADD || op == Op.SUB || op == Op.MUL;
        Value result = code.binary(op, left, right);
        return overflowIsUndefined ? overflowing(result, type) : result;
    }

    /// A floating-point operation, comparison or conversion, of any type.
    Value floating(Op op, Type result, Value... operands) {
        if (result == Float128.CARRIER || operands[0].type() == Float128.CARRIER)
            return new QuadArithmetic(code).apply(op, result, operands);
        return operands.length == 1 ? code.convert(op, result, operands[0]) : code.binary(op, operands[0], operands[1]);
    }

    Value negate(Value operand, CType type) {
        return type.isFloating()
                ? floating(Op.FNEG, operand.type(), operand)
                : overflowing(code.unary(Op.NEG, operand), type);
    }

    /// An `int` that is 1 if the relation holds between two values of `type`, else 0.
    Value compare(Relation relation, Value left, Value right, CType type) {
        Op op = relation.opcodeFor(type);
        return type.isFloating() ? floating(op, Type.I32, left, right) : code.binary(op, left, right);
    }

    Value compareWithZero(Relation relation, Value value, CType type) {
        return compare(relation, value, Constant.zero(value.type()), type);
    }

    Value movePointer(Value pointer, Value bytes) {
        if (!(bytes instanceof Constant constant)) return code.builder.binary(Op.PTRADD, pointer, bytes);
        return pointer instanceof Constant absolute
                ? Constant.of(Type.PTR, absolute.low() + constant.low())
                : code.builder.offset(pointer, constant.low());
    }

    /// The bytes in `count` elements.
    Value scale(Value count, Value stride) {
        if (stride instanceof Constant constant && constant.is(1)) return count;
        return binary(BinaryOperator.MULTIPLY, count, stride, BasicType.LONG);
    }

    Value pointerDifference(Value left, Value right, Value stride) {
        Value bytes = code.binary(Op.SUB, code.bitcast(left, Type.I64), code.bitcast(right, Type.I64));
        if (stride instanceof Constant constant && Long.bitCount(constant.low()) == 1) {
            int count = Long.numberOfTrailingZeros(constant.low());
            return count == 0 ? bytes : code.flag(code.binary(Op.ASHR, bytes, count), Flag.EXACT);
        }
        return code.flag(code.binary(Op.SDIV, bytes, stride), Flag.EXACT);
    }

    Value convert(Value value, CType from, CType to) {
        Type type = IrTypes.of(to);
        if (to.isBool() && !from.isBool()) {
            return code.resize(compareWithZero(Relation.NOT_EQUAL, value, from), type, false);
        }
        if (value.type() == type) return value;
        if (from.isFloating()) return to.isFloating() ? floating(Op.FCONVERT, type, value) : toInteger(value, to);
        if (to.isFloating()) return toFloating(value, from, type);
        if (to.isPointer()) return code.bitcast(code.resize(value, Type.I64, from.isSigned()), type);
        // Like gcc, Whet extends a pointer's sign into `__int128`.
        if (from.isPointer()) return code.resize(code.bitcast(value, Type.I64), type, true);
        return code.resize(value, type, from.isSigned());
    }

    /// The value as it travels in a call.
    Value widenForPassing(Value value, CType type) {
        return code.resize(value, IrTypes.passed(type), type.isSigned());
    }

    private Value toInteger(Value value, CType to) {
        if (value instanceof Constant constant) return Saturation.toInteger(constant, IrTypes.of(to), to.isSigned());
        CType promoted = Types.promote(to);
        Value wide = floating(promoted.isSigned() ? Op.FTOSI : Op.FTOUI, IrTypes.of(promoted), value);
        return code.resize(wide, IrTypes.of(to), false);
    }

    private Value toFloating(Value value, CType from, Type type) {
        CType promoted = Types.promote(from);
        Value wide = code.resize(value, IrTypes.of(promoted), from.isSigned());
        return floating(promoted.isSigned() ? Op.SITOF : Op.UITOF, type, wide);
    }

    private Value overflowing(Value result, CType type) {
        return type.isSigned() && !wrapv ? code.flag(result, Flag.NO_SIGNED_WRAP) : result;
    }
}
