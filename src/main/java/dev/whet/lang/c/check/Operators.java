package dev.whet.lang.c.check;

import static dev.whet.lang.c.check.Conversions.convert;
import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.Warning;
import org.jspecify.annotations.Nullable;

/// The arithmetic, relational and logical operators (C17 6.5.3.3 and 6.5.5 to 6.5.14).
public final class Operators {
    private final Checker checker;

    Operators(Checker checker) {
        this.checker = checker;
    }

    private Expr value(Expr expression) {
        return checker.conversions.value(expression);
    }

    public Expr plus(Expr operand, int position) {
        Expr value = value(operand);
        if (value.type().isVector()) return value;
        return value.type().isArithmetic() ? Conversions.promote(value) : mismatch("+", value, position);
    }

    public Expr negate(Expr operand, int position) {
        Expr value = Conversions.promote(value(operand));
        if (value.type().isVector()) return new Expr.Negate(value, value.type(), position);
        if (!value.type().isArithmetic()) return mismatch("-", value, position);
        return wrapLike(value, negated(value, position));
    }

    private Expr wrapLike(Expr operand, Expr result) {
        return checker.wideBitFields.resultOf(result, operand, operand);
    }

    private static Expr negated(Expr value, int position) {
        return value instanceof Expr.IntegerConstant constant
                ? Synthesis.integer(-constant.value(), value.type(), position)
                : new Expr.Negate(value, value.type(), position);
    }

    public Expr complement(Expr operand, int position) {
        Expr value = Conversions.promote(value(operand));
        CType type = value.type();
        if (Vectors.hasIntegerLanes(type)) return new Expr.Complement(value, type, position);
        if (!type.isInteger() && !type.isComplex()) return mismatch("~", value, position);
        return wrapLike(value, new Expr.Complement(value, type, position));
    }

    public Expr not(Expr operand, int position) {
        Expr condition = checker.conversions.condition(operand);
        return condition.type().isInvalid() ? condition : new Expr.Not(condition, BasicType.INT, position);
    }

    public Expr logical(boolean isAnd, Expr leftOperand, Expr rightOperand, int position) {
        Expr left = checker.conversions.condition(leftOperand);
        Expr right = checker.conversions.condition(rightOperand);
        if (left.type().isInvalid() || right.type().isInvalid()) return new Expr.Invalid(position);
        return new Expr.Logical(isAnd, left, right, BasicType.INT, position);
    }

    public Expr comma(Expr leftOperand, Expr rightOperand, int position) {
        Expr left = value(leftOperand);
        Expr right = value(rightOperand);
        return new Expr.Comma(left, right, right.type(), position);
    }

    public Expr binary(BinaryOperator operator, Expr leftOperand, Expr rightOperand, int position) {
        Expr left = value(leftOperand);
        Expr right = value(rightOperand);
        if (Vectors.isEither(left, right)) return checker.vectors.binary(operator, left, right, position);
        CType type = operationType(operator, left, right);
        if (type != null) {
            warnOfDivisionByZero(operator, type, right, position);
            return arithmetic(operator, left, right, type, position);
        }
        boolean adds = operator == BinaryOperator.ADD;
        boolean subtracts = operator == BinaryOperator.SUBTRACT;
        if (left.type().isPointer() && right.type().isInteger() && (adds || subtracts)) {
            return pointerAdd(left, signedIndex(operator, right), position);
        }
        if (adds && left.type().isInteger() && right.type().isPointer()) return pointerAdd(right, left, position);
        if (subtracts && left.type().isPointer() && right.type().isPointer()) return difference(left, right, position);
        return mismatch(operator.toString(), left, right, position);
    }

    private Expr arithmetic(BinaryOperator operator, Expr left, Expr right, CType type, int position) {
        WideBitFields wide = checker.wideBitFields;
        Expr other = operator.isShift() ? left : right;
        int width = wide.wrappingWidth(left, other);
        Expr a = wide.wrap(operandOf(type, left), width);
        Expr b = wide.wrap(operandOf(type, right), width);
        return wide.resultOf(new Expr.Binary(operator, a, b, type, position), left, other);
    }

    /// The type in which `operator` works on two numbers, or null if it does not apply to these operands.
    @Nullable
    CType operationType(BinaryOperator operator, Expr left, Expr right) {
        CType a = left.type();
        CType b = right.type();
        boolean applies = switch (operator) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE -> a.isArithmetic() && b.isArithmetic();
            default -> a.isInteger() && b.isInteger();
        };
        if (!applies) return null;
        return operator.isShift() ? Conversions.promotedType(left) : balancedType(left, right);
    }

    /// The [#commonType], with the sign that it has for gcc when an operand is a wide bit-field.
    CType balancedType(Expr left, Expr right) {
        return checker.wideBitFields.withSignOfWider(commonType(left, right), left, right);
    }

    static CType commonType(Expr left, Expr right) {
        return Types.common(Conversions.promotedType(left), Conversions.promotedType(right));
    }

    /// A real operand of a complex operation stays real (C17 6.3.1.8), which matters for infinities and signed zeros.
    static Expr operandOf(CType operationType, Expr value) {
        return convert(value, value.type().isComplex() ? operationType : Types.realPart(operationType));
    }

    private void warnOfDivisionByZero(BinaryOperator operator, CType type, Expr right, int position) {
        boolean divides = operator == BinaryOperator.DIVIDE || operator == BinaryOperator.REMAINDER;
        if (divides && type.isInteger() && right instanceof Expr.IntegerConstant divisor && divisor.value() == 0) {
            checker.warn(Warning.DIV_BY_ZERO, position, "division by zero");
        }
    }

    /// The `long` to add to a pointer in order to add or subtract `index`.
    static Expr signedIndex(BinaryOperator operator, Expr index) {
        Expr wide = convert(index, BasicType.LONG);
        return operator == BinaryOperator.ADD ? wide : negated(wide, index.position());
    }

    Expr pointerAdd(Expr pointer, Expr index, int position) {
        Expr stride = stride(pointer.type(), position);
        if (stride.type().isInvalid()) return stride;
        return new Expr.PointerAdd(pointer, convert(index, BasicType.LONG), stride, pointer.type(), position);
    }

    private Expr difference(Expr left, Expr right, int position) {
        if (!pointToCompatibleTypes(left, right)) return mismatch("-", left, right, position);
        Expr stride = stride(left.type(), position);
        if (stride.type().isInvalid()) return stride;
        if (stride instanceof Expr.IntegerConstant size && size.value() == 0) {
            return checker.error(position, "cannot subtract pointers to a type whose size is 0");
        }
        return new Expr.PointerDifference(left, right, stride, BasicType.LONG, position);
    }

    /// The size of what a pointer points to, as a `long`.
    Expr stride(CType pointer, int position) {
        CType target = requireNonNull(pointer.pointee());
        if (pointer.isNullPointer()) return checker.error(position, "cannot do arithmetic on 'nullptr_t'");
        if (!target.isComplete() && !target.isVoid()) {
            return checker.error(position, "cannot do arithmetic on a pointer to the incomplete type '%s'", target);
        }
        return convert(ArraySizes.byteCount(target, position), BasicType.LONG);
    }

    public Expr compare(Relation relation, Expr leftOperand, Expr rightOperand, int position) {
        Expr left = value(leftOperand);
        Expr right = value(rightOperand);
        if (Vectors.isEither(left, right)) return checker.vectors.compare(relation, left, right, position);
        CType type = comparisonType(relation, left, right, position);
        if (type == null) return mismatch(relation.toString(), left, right, position);
        int width = checker.wideBitFields.wrappingWidth(left, right);
        Expr a = checker.wideBitFields.wrap(convert(left, type), width);
        Expr b = checker.wideBitFields.wrap(convert(right, type), width);
        return new Expr.Compare(relation, a, b, BasicType.INT, position);
    }

    private @Nullable CType comparisonType(Relation relation, Expr left, Expr right, int position) {
        CType a = left.type();
        CType b = right.type();
        if (relation.isEquality() ? a.isArithmetic() && b.isArithmetic() : a.isReal() && b.isReal()) {
            return balancedType(left, right);
        }
        boolean proper;
        if (a instanceof PointerType x && b instanceof PointerType y) {
            proper = x.target().isVoid() || y.target().isVoid() || pointToCompatibleTypes(left, right);
        } else if ((a.isPointer() && b.isInteger()) || (a.isInteger() && b.isPointer())) {
            proper = Conversions.isNullPointerConstant(a.isPointer() ? right : left);
        } else {
            return null;
        }
        if (!proper) checker.warn(position, "it takes a cast to compare '%s' with '%s'", a, b);
        return a.isPointer() ? a : b;
    }

    private static boolean pointToCompatibleTypes(Expr left, Expr right) {
        CType target = requireNonNull(left.type().pointee());
        return Types.compatibleUnqualified(target, requireNonNull(right.type().pointee()));
    }

    Expr mismatch(String operator, Expr operand, int position) {
        return checker.reject(operand, position, "'%s' cannot be applied to '%s'", operator, operand.type());
    }

    Expr mismatch(String operator, Expr left, Expr right, int position) {
        if (right.type().isInvalid()) return right;
        return checker.reject(
                left, position, "'%s' cannot be applied to '%s' and '%s'", operator, left.type(), right.type());
    }
}
