package dev.whet.lang.c.lower;

import static dev.whet.lang.c.tree.BinaryOperator.ADD;
import static dev.whet.lang.c.tree.BinaryOperator.DIVIDE;
import static dev.whet.lang.c.tree.BinaryOperator.MULTIPLY;
import static dev.whet.lang.c.tree.BinaryOperator.SUBTRACT;

import dev.whet.ir.Access;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// C's operators and conversions where at least one side is complex (C17 Annex G).
///
/// A real operand is not first made complex, which would spoil infinities and the sign of zero. The hard cases of
/// multiplication, and division, are left to the same run-time routines that gcc calls.
final class ComplexArithmetic {
    private final Emitter code;
    private final Arithmetic real;

    /// @param imaginary null for a real operand
    /// @param type that of both parts, which are promoted
    private record Parts(Value real, @Nullable Value imaginary, CType type) {
        Value imaginaryOrZero() {
            return imaginary != null ? imaginary : Constant.zero(real.type());
        }
    }

    ComplexArithmetic(Emitter code, Arithmetic real) {
        this.code = code;
        this.real = real;
    }

    Value make(Value realPart, Value imaginaryPart, CType type) {
        Slot result = code.newTemporary(type);
        Type part = IrTypes.of(Types.realPart(type));
        Access access = Access.aligned(part.alignment());
        code.builder.store(result, 0, code.resize(realPart, part, false), access);
        code.builder.store(result, part.alignment(), code.resize(imaginaryPart, part, false), access);
        return result;
    }

    Value convert(Value value, CType from, CType to) {
        Parts parts = parts(value, from);
        CType fromPart = parts.type;
        if (to.isBool()) {
            Value isNonZero =
                    compare(Relation.NOT_EQUAL, parts, new Parts(Constant.zero(parts.real.type()), null, fromPart));
            return code.resize(isNonZero, Type.I8, false);
        }
        if (!to.isComplex()) return real.convert(parts.real, fromPart, to);
        BasicType toPart = Types.realPart(to);
        Value realPart = real.convert(parts.real, fromPart, toPart);
        return make(realPart, real.convert(parts.imaginaryOrZero(), fromPart, toPart), to);
    }

    Value negate(Value value, CType type) {
        Parts parts = parts(value, type);
        return make(real.negate(parts.real, parts.type), real.negate(parts.imaginaryOrZero(), parts.type), type);
    }

    Value conjugate(Value value, CType type) {
        Parts parts = parts(value, type);
        return make(parts.real, real.negate(parts.imaginaryOrZero(), parts.type), type);
    }

    Value compare(Relation relation, Value left, CType leftType, Value right, CType rightType) {
        return compare(relation, parts(left, leftType), parts(right, rightType));
    }

    Value binary(BinaryOperator operator, Value left, CType leftType, Value right, CType rightType) {
        CType type = leftType.isComplex() ? leftType : rightType;
        Parts a = parts(left, leftType);
        Parts b = parts(right, rightType);
        CType part = a.type;
        if (operator == ADD || operator == SUBTRACT) {
            return make(real.binary(operator, a.real, b.real, part), imaginarySum(operator, a, b), type);
        }
        if (b.imaginary == null) {
            return make(
                    real.binary(operator, a.real, b.real, part),
                    real.binary(operator, a.imaginaryOrZero(), b.real, part),
                    type);
        }
        if (operator == DIVIDE) {
            return part.isFloating()
                    ? callRoutine("__div", a, b, code.newTemporary(type), type)
                    : divideIntegers(a, b, type);
        }
        if (a.imaginary == null) {
            return make(
                    real.binary(MULTIPLY, a.real, b.real, part),
                    real.binary(MULTIPLY, a.real, b.imaginary, part),
                    type);
        }
        return multiply(a, b, type);
    }

    private Value imaginarySum(BinaryOperator operator, Parts a, Parts b) {
        if (b.imaginary == null) return a.imaginaryOrZero();
        if (a.imaginary == null) return operator == SUBTRACT ? real.negate(b.imaginary, b.type) : b.imaginary;
        return real.binary(operator, a.imaginary, b.imaginary, a.type);
    }

    /// `w * x operator y * z`
    private Value combineProducts(Value w, Value x, BinaryOperator operator, Value y, Value z, CType type) {
        return real.binary(operator, real.binary(MULTIPLY, w, x, type), real.binary(MULTIPLY, y, z, type), type);
    }

    private Value divideIntegers(Parts a, Parts b, CType type) {
        Value ai = a.imaginaryOrZero();
        Value bi = b.imaginaryOrZero();
        Value norm = combineProducts(b.real, b.real, ADD, bi, bi, a.type);
        Value realPart = combineProducts(a.real, b.real, ADD, ai, bi, a.type);
        Value imaginaryPart = combineProducts(ai, b.real, SUBTRACT, a.real, bi, a.type);
        return make(
                real.binary(DIVIDE, realPart, norm, a.type), real.binary(DIVIDE, imaginaryPart, norm, a.type), type);
    }

    private Value multiply(Parts a, Parts b, CType type) {
        Value ai = a.imaginaryOrZero();
        Value bi = b.imaginaryOrZero();
        Value realPart = combineProducts(a.real, b.real, SUBTRACT, ai, bi, a.type);
        Value imaginaryPart = combineProducts(a.real, bi, ADD, ai, b.real, a.type);
        Value result = make(realPart, imaginaryPart, type);
        if (!a.type.isFloating()) return result;
        // A NaN may stand for an infinity that the routine can recover.
        Block join = code.enterRarelyIf(real.floating(Op.FUNORDERED, Type.I32, realPart, imaginaryPart));
        code.copy(result, callRoutine("__mul", a, b, code.newTemporary(type), type), type);
        code.enter(join);
        return result;
    }

    private Value callRoutine(String operation, Parts a, Parts b, Value result, CType type) {
        BasicType part = Types.realPart(type);
        String name = operation + QuadArithmetic.mode(IrTypes.of(part)).charAt(0) + "c3";
        Signature signature = IrTypes.signature(type, List.of(part, part, part, part), Signature.NOT_VARIADIC);
        Value routine = code.builder.function().module().libraryFunction(name, signature);
        code.builder.call(signature, routine, result, a.real, a.imaginaryOrZero(), b.real, b.imaginaryOrZero());
        return result;
    }

    private Value compare(Relation relation, Parts a, Parts b) {
        return code.binary(
                relation == Relation.EQUAL ? Op.AND : Op.OR,
                real.compare(relation, a.real, b.real, a.type),
                real.compare(relation, a.imaginaryOrZero(), b.imaginaryOrZero(), a.type));
    }

    private Parts parts(Value value, CType type) {
        BasicType part = Types.realPart(type);
        CType promoted = Types.promote(part);
        if (!type.isComplex()) return new Parts(real.convert(value, part, promoted), null, promoted);
        return new Parts(loadPart(value, 0, part), loadPart(value, (int) part.size(), part), promoted);
    }

    Value loadPart(Value address, int offset, BasicType part) {
        Value stored =
                code.builder.load(IrTypes.of(part), address, offset, Access.ANY).result();
        return real.convert(stored, part, Types.promote(part));
    }
}
