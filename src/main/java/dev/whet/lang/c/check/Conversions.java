package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.Warning;
import org.jspecify.annotations.Nullable;

/// The conversions of C17 6.3, implicit and by cast.
public final class Conversions {
    /// Where a value is converted as if by assignment.
    enum Use {
        ASSIGNMENT("assign '%s' to '%s'"),
        INITIALIZATION("use '%s' to initialize '%s'"),
        ARGUMENT("pass '%s' to a parameter of type '%s'"),
        RETURN("return '%s' from a function whose result is '%s'");

        private final String action;

        Use(String action) {
            this.action = action;
        }
    }

    private final Checker checker;

    Conversions(Checker checker) {
        this.checker = checker;
    }

    /// The value of an expression (C17 6.3.2.1): an object is read, and an array or function becomes a pointer.
    public Expr value(Expr expression) {
        if (!(expression instanceof Expr.Lvalue place)) return expression;
        CType type = place.type().unqualified();
        int position = place.position();
        CType element = type.elementType();
        if (element != null) return checker.places.checkedAddress(place, new PointerType(element), position);
        if (type instanceof FunctionType) return Places.address(place, new PointerType(type), position);
        if (type.isVoid()) return convert(Places.address(place, PointerType.TO_VOID, position), BasicType.VOID);
        return canBeValue(type, position) ? new Expr.Load(place, type, position) : new Expr.Invalid(position);
    }

    /// Whether there are values of `type`. If not, says why.
    boolean canBeValue(CType type, int position) {
        if (!type.isComplete()) {
            checker.error(position, "'%s' is incomplete, so there can be no value of it here", type.unqualified());
            return false;
        }

        if (type.isStruct() && type.isVariableLength()) {
            checker.error(
                    position, "'%s' has a variable length, so values of it are not supported", type.unqualified());
            return false;
        }
        return !type.isInvalid();
    }

    /// A value to be tested against zero.
    public Expr condition(Expr expression) {
        Expr value = value(expression);
        CType type = value.type();
        if (type.isComplex()) return convert(value, BasicType.BOOL);
        if (type.isScalar()) return value;
        return checker.reject(value, value.position(), "a condition must be a number or a pointer, not '%s'", type);
    }

    /// Converts a value to a type that it is known to be convertible to.
    static Expr convert(Expr value, CType target) {
        CType type = target.unqualified();
        if (isSame(value.type(), type) || value instanceof Expr.Invalid) return value;
        if (value instanceof Expr.IntegerConstant constant && type.isInteger() && type.size() <= 8) {
            return new Expr.IntegerConstant(type.wrap(constant.value()), type, value.position());
        }
        return new Expr.Convert(value, type, value.position());
    }

    /// Only a shortcut: a conversion between equal types is harmless.
    private static boolean isSame(CType a, CType b) {
        return a == b || (a instanceof PointerType x && b instanceof PointerType y && x.target() == y.target());
    }

    /// A value after the integer promotions.
    static Expr promote(Expr value) {
        return convert(value, promotedType(value));
    }

    /// A value after the default argument promotions.
    static Expr promoteArgument(Expr value) {
        return convert(value, Types.promoteArgument(promotedType(value)));
    }

    /// The type that the integer promotions give a value. For a bit-field that depends on the width (C17 6.3.1.1p2).
    static CType promotedType(Expr value) {
        int width = bitWidthOf(value);
        if (width == 0 || width > Integer.SIZE) return Types.promote(value.type());
        return width < Integer.SIZE || value.type().isSigned() ? BasicType.INT : BasicType.UNSIGNED_INT;
    }

    /// The width of the bit-field that an expression designates or takes its value from, or else 0.
    static int bitWidthOf(Expr expression) {
        Expr source = expression;
        while (source instanceof Expr.Comma comma) source = comma.right();
        if (source instanceof Expr.Load load) source = load.source();
        else if (source instanceof Expr.Assign assign) source = assign.target();
        else if (source instanceof Expr.Update update) source = update.target();
        return source instanceof Expr.Member member ? member.field().bitWidth() : 0;
    }

    /// Converts an expression as if by assignment (C17 6.5.16.1).
    Expr assignable(Expr expression, CType target, Use use) {
        Expr value = value(expression);
        CType from = value.type();
        CType to = target.unqualified();
        int position = value.position();
        if (from.isArithmetic() && to.isArithmetic()) return convert(value, to);
        if (from.isInvalid() || to.isInvalid()) return new Expr.Invalid(position);
        if (!allowsNullPointerType(value, to)) return checker.error(position, "cannot " + use.action, from, to);
        if (from instanceof PointerType source && to instanceof PointerType destination) {
            Warning objection = objectionTo(source.target(), destination.target());
            if (objection != null)
                checker.warn(
                        objection,
                        position,
                        reasonFor(objection, source.target(), destination.target()) + " to " + use.action,
                        from,
                        to);
            return convert(value, to);
        }
        if ((from.isPointer() && to.isInteger()) || (from.isInteger() && !from.isBool() && to.isPointer())) {
            if (!to.isBool() && !(to.isPointer() && isNullPointerConstant(value))) {
                checker.warn(Warning.INT_CONVERSION, position, "it takes a cast to " + use.action, from, to);
            }
            return convert(value, to);
        }
        if (to.isPointer() && isNullPointerConstant(value)) return convert(value, to);
        if (to.isStruct() && Types.compatibleUnqualified(from, to)) return value;
        if (Vectors.isAssignable(value, to)) return convert(value, to);
        return checker.error(position, "cannot " + use.action, from, to);
    }

    /// `nullptr_t` is made only from null pointer constants, and becomes only a pointer or a `bool` (C23 6.3.2.4).
    private static boolean allowsNullPointerType(Expr value, CType to) {
        if (to.isNullPointer()) return isNullPointerConstant(value);
        return !value.type().isNullPointer() || to.isPointer() || to.isBool();
    }

    private static @Nullable Warning objectionTo(CType from, CType to) {
        boolean compatible = from.isVoid() || to.isVoid() || Types.compatibleUnqualified(from, to);
        if (!compatible && !differOnlyInSign(from, to)) return Warning.INCOMPATIBLE_POINTER_TYPES;
        if ((from.qualifiers() & ~to.qualifiers() & (CType.CONST | CType.VOLATILE)) != 0)
            return Warning.DISCARDED_QUALIFIERS;
        return compatible || from.basic() == to.basic() ? null : Warning.POINTER_SIGN;
    }

    private static String reasonFor(Warning objection, CType from, CType to) {
        return switch (objection) {
            case DISCARDED_QUALIFIERS ->
                from.has(CType.CONST) && !to.has(CType.CONST) ? "it drops 'const'" : "it drops 'volatile'";
            case POINTER_SIGN -> "it changes the target's signedness";
            default -> "it takes a cast";
        };
    }

    static boolean differOnlyInSign(CType a, CType b) {
        return a.isInteger()
                && b.isInteger()
                && requireNonNull(a.basic()).toUnsigned()
                        == requireNonNull(b.basic()).toUnsigned();
    }

    /// Whether a value is a constant integer 0, or that cast to `void *` (C17 6.3.2.3p3).
    static boolean isNullPointerConstant(Expr value) {
        if (value.type().isNullPointer()) return true;
        Expr integer = value;
        if (value instanceof Expr.Convert cast && cast.type().pointee() == BasicType.VOID) integer = cast.operand();
        Constant constant = integer.type().isInteger() ? ConstantEvaluator.scalar(integer) : null;
        return constant != null && constant.isZero();
    }

    /// `(target) operand`
    public Expr cast(Expr operand, CType target, int position) {
        Expr value = value(operand);
        CType from = value.type();
        CType to = target.unqualified();
        if (from.isInvalid() || to.isInvalid()) return new Expr.Invalid(position);
        if (to.isVoid()) return convert(value, to);
        if (!to.isArray() && !canBeValue(to, position)) return new Expr.Invalid(position);
        if (to instanceof StructType struct) {
            Expr result = Types.compatibleUnqualified(from, to) ? value : toUnion(value, struct);
            if (result != null) return result;
        } else if ((isCastable(from, to) || isCastable(to, from)) && allowsNullPointerType(value, to)) {
            checkSizes(value, to, position);
            return isChangedByAnyCast(value) ? new Expr.Convert(value, to, position) : convert(value, to);
        }
        return checker.error(position, "cannot cast '%s' to '%s'", from, to);
    }

    /// Even a cast to its own type makes a bit-field's value promote as that type does, and makes `(void *)0` an
    /// ordinary pointer (C17 6.3.2.3p3).
    private boolean isChangedByAnyCast(Expr value) {
        return checker.wideBitFields.isNarrowed(value)
                || (value.type().pointee() == BasicType.VOID && isNullPointerConstant(value));
    }

    private void checkSizes(Expr value, CType to, int position) {
        CType from = value.type();
        if (from.size() == to.size() || from.isPointer() == to.isPointer()) return;
        CType integer = from.isPointer() ? to : from;
        if (!(integer instanceof BasicType) || integer.isBool() || ConstantEvaluator.scalar(value) != null) return;
        Warning kind = from.isPointer() ? Warning.POINTER_TO_INT_CAST : Warning.INT_TO_POINTER_CAST;
        checker.warn(kind, position, "this casts '%s' to '%s', which has another size", from, to);
    }

    private static boolean isCastable(CType a, CType b) {
        if (a.isVector()) return (b.isVector() || (b.isInteger() && !b.isBool())) && a.size() == b.size();
        return a.isPointer() ? b.isPointer() || b.isInteger() : a.isArithmetic() && b.isArithmetic();
    }

    /// GNU C's cast to a union that has a member of the value's type. Null if it has none.
    @Nullable
    Expr toUnion(Expr value, StructType union) {
        if (!union.isUnion()) return null;
        for (Field field : union.fields()) {
            if (!field.isBitField() && Types.compatibleUnqualified(field.type(), value.type())) {
                return value(checker.synthesis.objectHolding(value, union));
            }
        }
        return null;
    }
}
