package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.eval.ComplexDivision;
import dev.whet.ir.eval.ComplexProduct;
import dev.whet.ir.eval.Float128;
import dev.whet.ir.eval.Saturation;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.ConstantValue;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import org.jspecify.annotations.Nullable;

/// C's operators on constants, in terms of the IR's evaluator, so that folding and running cannot disagree.
final class Arithmetic {
    private Arithmetic() {}

    /// How constants of a real or pointer type are held.
    static Type irType(CType type) {
        if (!type.isFloating()) return Type.integer((int) type.size());
        return switch ((int) type.size()) {
            case 4 -> Type.F32;
            case 8 -> Type.F64;
            default -> type.basic() == BasicType.FLOAT128 ? Float128.CARRIER : Type.F80;
        };
    }

    /// Applies an operation that cannot trap.
    static Constant apply(Op op, Type result, Constant... operands) {
        return requireNonNull(Float128.evaluate(op, result, operands));
    }

    static boolean isTrue(Constant value) {
        if (!Float128.isFloating(value.type())) return !value.isZero();
        return !apply(Op.FNE, Type.I32, value, Constant.zero(value.type())).isZero();
    }

    static boolean isNegative(Constant value, CType type) {
        return compare(Relation.LESS, type, value, Constant.zero(value.type()));
    }

    static Constant negate(Constant value) {
        return apply(Float128.isFloating(value.type()) ? Op.FNEG : Op.NEG, value.type(), value);
    }

    /// Converts between real or pointer types.
    static Constant convert(Constant value, CType from, CType to) {
        Type type = irType(to);
        if (to.isBool()) return Constant.of(type, isTrue(value) ? 1 : 0);
        if (from.isFloating() && to.isFloating()) return type == value.type() ? value : apply(Op.FCONVERT, type, value);
        if (to.isFloating()) {
            Constant wide = resize(value, from.isSigned(), from.size() > 8 ? Type.I128 : Type.I64);
            return apply(from.isSigned() ? Op.SITOF : Op.UITOF, type, wide);
        }
        if (!from.isFloating()) return resize(value, from.isSigned() || from.isPointer(), type);
        return Saturation.toInteger(value, type, to.isSigned());
    }

    private static Constant resize(Constant value, boolean signed, Type type) {
        if (type == value.type()) return value;
        return signed ? Constant.ofBits(type, value.low(), value.high()) : Constant.ofBits(type, value.unsigned(), 0);
    }

    /// The result in a real type, or null if the operation traps.
    static @Nullable Constant binary(BinaryOperator operator, CType type, Constant left, Constant right) {
        Op op = operator.opcodeFor(type);
        return Float128.evaluate(op, left.type(), left, right);
    }

    /// Compares two values of a real or pointer type.
    static boolean compare(Relation relation, CType type, Constant left, Constant right) {
        Op op = relation.opcodeFor(type);
        return !apply(op, Type.I32, left, right).isZero();
    }

    /// Complex arithmetic on parts of `type`, in which either operand may be real. Null if it traps.
    static ConstantValue.@Nullable Complex complex(
            BinaryOperator operator, BasicType type, ConstantValue left, ConstantValue right) {
        Constant a = asComplex(left).real();
        Constant b = asComplex(left).imaginary();
        Constant c = asComplex(right).real();
        Constant d = asComplex(right).imaginary();
        boolean leftIsReal = left instanceof ConstantValue.Scalar;
        boolean rightIsReal = right instanceof ConstantValue.Scalar;
        return switch (operator) {
            case ADD -> new ConstantValue.Complex(sum(a, c), leftIsReal ? d : rightIsReal ? b : sum(b, d));
            case SUBTRACT -> complex(BinaryOperator.ADD, type, left, negate(right));
            case MULTIPLY -> {
                if (leftIsReal) yield new ConstantValue.Complex(product(a, c), product(a, d));
                if (rightIsReal) yield new ConstantValue.Complex(product(a, c), product(b, c));
                if (type.isFloating()) {
                    ComplexProduct exact = ComplexProduct.of(a, b, c, d);
                    yield new ConstantValue.Complex(exact.real(), exact.imaginary());
                }
                yield new ConstantValue.Complex(
                        sum(product(a, c), negate(product(b, d))), sum(product(a, d), product(b, c)));
            }
            default -> {
                // Narrow integers divide after their promotion, which is left to run time.
                if (type.size() < 4) yield null;
                // C17 G.5.1p4: dividing by a complex zero gives an infinity, as dividing by a real one does.
                if (!rightIsReal && !isTrue(c) && !isTrue(d))
                    yield complex(operator, type, left, new ConstantValue.Scalar(c));
                if (!rightIsReal && type.isFloating()) {
                    yield new ConstantValue.Complex(
                            ComplexDivision.realPart(a, b, c, d), ComplexDivision.imaginaryPart(a, b, c, d));
                }
                Constant divisor = rightIsReal ? c : sum(product(c, c), product(d, d));
                Constant real = binary(operator, type, rightIsReal ? a : sum(product(a, c), product(b, d)), divisor);
                Constant imaginary =
                        binary(operator, type, rightIsReal ? b : sum(product(b, c), negate(product(a, d))), divisor);
                yield real == null || imaginary == null ? null : new ConstantValue.Complex(real, imaginary);
            }
        };
    }

    /// Converts a real or complex value to a complex one with parts of type `to`.
    static ConstantValue.Complex convertParts(ConstantValue value, CType from, CType to) {
        ConstantValue.Complex parts = asComplex(value);
        return new ConstantValue.Complex(convert(parts.real(), from, to), convert(parts.imaginary(), from, to));
    }

    /// Negates a real or complex value.
    static ConstantValue negate(ConstantValue value) {
        return value instanceof ConstantValue.Complex(Constant real, Constant imaginary)
                ? new ConstantValue.Complex(negate(real), negate(imaginary))
                : new ConstantValue.Scalar(negate(((ConstantValue.Scalar) value).value()));
    }

    /// A real or complex value as a complex one.
    static ConstantValue.Complex asComplex(ConstantValue value) {
        return value instanceof ConstantValue.Scalar(Constant real)
                ? new ConstantValue.Complex(real, Constant.zero(real.type()))
                : (ConstantValue.Complex) value;
    }

    private static Constant sum(Constant a, Constant b) {
        return apply(Float128.isFloating(a.type()) ? Op.FADD : Op.ADD, a.type(), a, b);
    }

    private static Constant product(Constant a, Constant b) {
        return apply(Float128.isFloating(a.type()) ? Op.FMUL : Op.MUL, a.type(), a, b);
    }
}
