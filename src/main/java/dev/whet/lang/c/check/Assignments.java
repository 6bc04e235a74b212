package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;
import dev.whet.lang.c.type.VectorType;
import org.jspecify.annotations.Nullable;

/// Assignment, compound assignment, `++` and `--` (C17 6.5.16, 6.5.2.4 and 6.5.3.1).
public final class Assignments {
    private final Checker checker;

    Assignments(Checker checker) {
        this.checker = checker;
    }

    public Expr assign(Expr left, Expr right, int position) {
        if (left.type().isStruct()
                && left.type().isVariableLength()
                && !Types.containsConst(left.type())
                && left instanceof Expr.Lvalue to
                && right instanceof Expr.Lvalue from
                && Types.compatibleUnqualified(to.type(), from.type())) {
            return VariableStructs.copy(checker, to, from, position);
        }
        Expr.Lvalue target = modifiable(left, "=", position);
        if (target == null) return new Expr.Invalid(position);
        CType type = target.type().unqualified();
        Expr value = checker.conversions.assignable(right, type, Conversions.Use.ASSIGNMENT);
        if (target instanceof Expr.VariableRef name) name.variable().noteAssignment(value);
        return new Expr.Assign(target, value, type, position);
    }

    public Expr compound(BinaryOperator operator, Expr left, Expr right, int position) {
        String spelling = operator + "=";
        Expr.Lvalue target = modifiable(left, spelling, position);
        if (target == null) return new Expr.Invalid(position);
        Expr value = checker.conversions.value(right);
        Expr update = update(operator, target, value, false, position);
        return update != null ? update : checker.operators.mismatch(spelling, target, value, position);
    }

    /// `++` or `--`, as `operator` adds or subtracts.
    public Expr step(BinaryOperator operator, Expr operand, boolean postfix, int position) {
        String spelling = operator == BinaryOperator.ADD ? "++" : "--";
        Expr.Lvalue target = modifiable(operand, spelling, position);
        if (target == null) return new Expr.Invalid(position);
        Expr update = update(operator, target, new Expr.IntegerConstant(1, BasicType.INT, position), postfix, position);
        return update != null ? update : checker.operators.mismatch(spelling, target, position);
    }

    private @Nullable Expr update(
            BinaryOperator operator, Expr.Lvalue target, Expr value, boolean postfix, int position) {
        CType type = target.type().unqualified();
        if (type instanceof VectorType vector) {
            Expr operand = Vectors.operand(operator, value, vector);
            return operand == null
                    ? null
                    : new Expr.Update(operator, target, operand, type, 0, postfix, type, position);
        }
        CType operationType = checker.operators.operationType(operator, target, value);
        if (operationType != null) {
            int width = checker.wideBitFields.wrappingWidth(target, operator.isShift() ? target : value);
            Expr operand = checker.wideBitFields.wrap(Operators.operandOf(operationType, value), width);
            return new Expr.Update(operator, target, operand, operationType, width, postfix, type, position);
        }
        boolean additive = operator == BinaryOperator.ADD || operator == BinaryOperator.SUBTRACT;
        if (!additive || !type.isPointer() || !value.type().isInteger()) return null;
        Expr bytes = scale(Operators.signedIndex(operator, value), checker.operators.stride(type, position));
        return new Expr.Update(BinaryOperator.ADD, target, bytes, type, 0, postfix, type, position);
    }

    private static Expr scale(Expr index, Expr stride) {
        return index instanceof Expr.IntegerConstant count && stride instanceof Expr.IntegerConstant size
                ? Synthesis.integer(count.value() * size.value(), BasicType.LONG, index.position())
                : Synthesis.binary(BinaryOperator.MULTIPLY, index, stride);
    }

    /// The operand as a modifiable lvalue (C17 6.3.2.1p1), or null after saying why it is not one.
    Expr.@Nullable Lvalue modifiable(Expr operand, String operator, int position) {
        CType type = operand.type();
        if (!(operand instanceof Expr.Lvalue place) || type.isFunction()) {
            checker.reject(operand, position, "'%s' needs a variable or another object that it can change", operator);
        } else if (type.isArray()) {
            checker.error(position, "'%s' cannot change a whole array", operator);
        } else if (Types.containsConst(type)) {
            String reason = type.has(CType.CONST) ? "is 'const'" : "has a 'const' member";
            checker.error(position, "'%s' cannot change %s, which %s", operator, Places.describe(place), reason);
        } else if (checker.conversions.canBeValue(type, place.position())) {
            if (!operator.equals("=") && place instanceof Expr.VariableRef name)
                name.variable().noteAssignment(null);
            return place;
        }
        return null;
    }
}
