package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The expressions that choose among operands: `?:` (C17 6.5.15) and `_Generic` (C17 6.5.1.1).
public final class Choices {
    /// One choice of a generic selection; `type` is null for `default`.
    public record Association(@Nullable CType type, Expr result, int position) {}

    private final Checker checker;

    Choices(Checker checker) {
        this.checker = checker;
    }

    /// `test ? then : otherwise`. GNU C's `test ?: otherwise` has no `then`, and yields the test's own value.
    public Expr conditional(Expr test, @Nullable Expr then, Expr otherwise, int position) {
        if (then == null) {
            List<Expr> steps = new ArrayList<>(1);
            Expr value = Conversions.promote(checker.conversions.value(test));
            Expr saved = value.type().isScalar() ? checker.synthesis.save(value, steps) : value;
            return Synthesis.sequence(steps, conditional(saved, saved, otherwise, position));
        }
        Expr condition = checker.conversions.condition(test);
        Expr first = checker.conversions.value(then);
        Expr second = checker.conversions.value(otherwise);
        CType type = resultType(first, second, position);
        if (type.isInvalid() || condition.type().isInvalid()) return new Expr.Invalid(position);
        var result = new Expr.Conditional(
                condition, Conversions.convert(first, type), Conversions.convert(second, type), type, position);
        return checker.wideBitFields.resultOf(result, first, second);
    }

    private CType resultType(Expr first, Expr second, int position) {
        CType a = first.type();
        CType b = second.type();
        if (a.isInvalid() || b.isInvalid()) return BasicType.INVALID;
        if (a.isArithmetic() && b.isArithmetic()) return checker.operators.balancedType(first, second);
        if (a.isVoid() || b.isVoid()) return BasicType.VOID;
        if (a.isStruct() && Types.compatibleUnqualified(a, b)) return a;
        if (Vectors.isAssignable(second, a)) return a;
        if (a.isNullPointer() && b.isPointer()) return b;
        if (a.isPointer() && Conversions.isNullPointerConstant(second)) return a;
        if (b.isPointer() && Conversions.isNullPointerConstant(first)) return b;
        if (a instanceof PointerType x && b instanceof PointerType y) {
            CType target = commonTarget(x.target(), y.target());
            if (target != null) return new PointerType(target);
        }
        String message = "the results of '?:' do not match: they are '%s' and '%s'";
        if (!(a.isPointer() || a.isInteger()) || !(b.isPointer() || b.isInteger())) {
            return checker.typeError(position, message, a, b);
        }
        checker.warn(position, message, a, b);
        if (a.isPointer() && b.isPointer()) return PointerType.TO_VOID;
        return a.isPointer() ? a : b;
    }

    private static @Nullable CType commonTarget(CType a, CType b) {
        int qualifiers = a.qualifiers() | b.qualifiers();
        if (a.isVoid() || b.isVoid()) return BasicType.VOID.qualified(qualifiers & ~CType.ATOMIC);
        return Types.compatibleUnqualified(a, b) ? Types.composite(a, b).qualified(qualifiers) : null;
    }

    public Expr generic(Expr control, List<Association> associations, int position) {
        CType controlType = checker.conversions.value(control).type();
        Association match = null;
        Association fallback = null;
        for (int i = 0; i < associations.size(); i++) {
            Association association = associations.get(i);
            check(association, associations.subList(0, i));
            if (association.type() == null) fallback = association;
            else if (Types.compatible(association.type(), controlType)) match = association;
        }
        if (controlType.isInvalid()) return new Expr.Invalid(position);
        if (match != null) return match.result();
        if (fallback != null) return fallback.result();
        return checker.error(position, "'_Generic' has no choice for '%s'", controlType);
    }

    private void check(Association association, List<Association> earlier) {
        CType type = association.type();
        if (type != null && (!type.isComplete() || type.isFunction() || Types.isVariablyModified(type))) {
            checker.error(association.position(), "'_Generic' needs a complete type of constant size, not '%s'", type);
        }
        for (Association other : earlier) {
            if (clash(type, other.type())) {
                Object choice = type == null ? "default" : type;
                checker.conflict(association.position(), other.position(), "'_Generic' lists '%s' twice", choice);
            }
        }
    }

    private static boolean clash(@Nullable CType a, @Nullable CType b) {
        if (a == null || b == null) return a == null && b == null;
        return !a.isInvalid() && !b.isInvalid() && Types.compatible(a, b);
    }
}
