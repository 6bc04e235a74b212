package dev.whet.lang.c.lower;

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
    private record Parts(Value real, @Nullable Value imaginary) {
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
        Access access = Access.aligned(realPart.type().alignment());
        code.builder.store(result, 0, realPart, access);
        code.builder.store(result, realPart.type().alignment(), imaginaryPart, access);
        return result;
    }

    Value convert(Value value, CType from, CType to) {
        Parts parts = parts(value, from);
        CType fromPart = from.isComplex() ? Types.realPart(from) : from;
        if (to.isBool()) {
            Value isNonZero = compare(Relation.NOT_EQUAL, parts, new Parts(Constant.zero(parts.real.type()), null));
            return code.resize(isNonZero, Type.I8, false);
        }
        if (!to.isComplex()) return real.convert(parts.real, fromPart, to);
        BasicType toPart = Types.realPart(to);
        Value realPart = real.convert(parts.real, fromPart, toPart);
        return make(realPart, real.convert(parts.imaginaryOrZero(), fromPart, toPart), to);
    }

    Value negate(Value value, CType type) {
        Parts parts = parts(value, type);
        return make(code.unary(Op.FNEG, parts.real), code.unary(Op.FNEG, parts.imaginaryOrZero()), type);
    }

    Value conjugate(Value value, CType type) {
        Parts parts = parts(value, type);
        return make(parts.real, code.unary(Op.FNEG, parts.imaginaryOrZero()), type);
    }

    Value compare(Relation relation, Value left, CType leftType, Value right, CType rightType) {
        return compare(relation, parts(left, leftType), parts(right, rightType));
    }

    Value binary(BinaryOperator operator, Value left, CType leftType, Value right, CType rightType) {
        CType type = leftType.isComplex() ? leftType : rightType;
        Parts a = parts(left, leftType);
        Parts b = parts(right, rightType);
        Op op = Arithmetic.floatingOp(operator);
        if (op == Op.FADD || op == Op.FSUB) return make(code.binary(op, a.real, b.real), imaginarySum(op, a, b), type);
        if (b.imaginary == null) {
            return make(code.binary(op, a.real, b.real), code.binary(op, a.imaginaryOrZero(), b.real), type);
        }
        if (op == Op.FDIV) return callRoutine("__div", a, b, code.newTemporary(type), type);
        if (a.imaginary == null)
            return make(code.binary(op, a.real, b.real), code.binary(op, a.real, b.imaginary), type);
        return multiply(a, b, type);
    }

    private Value imaginarySum(Op op, Parts a, Parts b) {
        if (b.imaginary == null) return a.imaginaryOrZero();
        if (a.imaginary == null) return op == Op.FSUB ? code.unary(Op.FNEG, b.imaginary) : b.imaginary;
        return code.binary(op, a.imaginary, b.imaginary);
    }

    private Value multiply(Parts a, Parts b, CType type) {
        Value realPart = code.binary(
                Op.FSUB,
                code.binary(Op.FMUL, a.real, b.real),
                code.binary(Op.FMUL, a.imaginaryOrZero(), b.imaginaryOrZero()));
        Value imaginaryPart = code.binary(
                Op.FADD,
                code.binary(Op.FMUL, a.real, b.imaginaryOrZero()),
                code.binary(Op.FMUL, a.imaginaryOrZero(), b.real));
        Value result = make(realPart, imaginaryPart, type);
        // A NaN may stand for an infinity that the routine can recover.
        Block join = code.enterRarelyIf(code.binary(Op.FUNORDERED, realPart, imaginaryPart));
        code.copy(result, callRoutine("__mul", a, b, code.newTemporary(type), type), type);
        code.enter(join);
        return result;
    }

    private Value callRoutine(String operation, Parts a, Parts b, Value result, CType type) {
        BasicType part = Types.realPart(type);
        String name = operation + (part == BasicType.FLOAT ? "sc3" : part == BasicType.DOUBLE ? "dc3" : "xc3");
        Signature signature = IrTypes.signature(type, List.of(part, part, part, part), Signature.NOT_VARIADIC);
        Value routine = code.builder.function().module().libraryFunction(name, signature);
        code.builder.call(signature, routine, result, a.real, a.imaginaryOrZero(), b.real, b.imaginaryOrZero());
        return result;
    }

    private Value compare(Relation relation, Parts a, Parts b) {
        boolean equal = relation == Relation.EQUAL;
        Op op = equal ? Op.FEQ : Op.FNE;
        return code.binary(
                equal ? Op.AND : Op.OR,
                code.binary(op, a.real, b.real),
                code.binary(op, a.imaginaryOrZero(), b.imaginaryOrZero()));
    }

    private Parts parts(Value value, CType type) {
        if (!type.isComplex()) return new Parts(value, null);
        Type part = IrTypes.of(Types.realPart(type));
        return new Parts(
                code.builder.load(part, value, 0, Access.ANY).result(),
                code.builder.load(part, value, part.alignment(), Access.ANY).result());
    }
}
