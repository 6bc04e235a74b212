package dev.whet.lang.c.check;

import dev.whet.ir.Constant;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.Types;

/// The operators that ask about a type: `sizeof`, `_Alignof`, `offsetof` and `typeof`.
public final class Sizes {
    /// The greatest alignment that can be requested, as in gcc.
    private static final int ALIGNMENT_LIMIT = 1 << 28;

    private final Checker checker;

    Sizes(Checker checker) {
        this.checker = checker;
    }

    /// `sizeof (type)`, where `sizes` is the [ArraySizes#mark] from before the type name.
    public Expr sizeOfType(CType type, int sizes, int position) {
        if (!type.isVariableLength()) checker.arraySizes.discardFrom(sizes);
        return checker.arraySizes.evaluatedBefore(size(type, position), sizes);
    }

    public Expr sizeOf(Expr operand, int position) {
        if (operand instanceof Expr.Lvalue && Conversions.bitWidthOf(operand) != 0) {
            return checker.error(position, "%s is a bit-field, so it has no size in bytes", Places.describe(operand));
        }
        Expr size = size(operand.type(), position);
        // C17 6.5.3.4p2: only an operand of variable length is evaluated.
        return operand.type().isVariableLength() ? checker.operators.comma(located(operand), size, position) : size;
    }

    /// Evaluates an operand without reading it.
    private static Expr located(Expr operand) {
        if (operand instanceof Expr.VariableRef) return Synthesis.integer(0, BasicType.INT, operand.position());
        return operand instanceof Expr.Lvalue place
                ? Places.address(place, PointerType.TO_VOID, place.position())
                : operand;
    }

    private Expr size(CType type, int position) {
        return isMeasurable(type, "size", position) ? ArraySizes.byteCount(type, position) : new Expr.Invalid(position);
    }

    public Expr alignmentOfType(CType type, int sizes, int position) {
        checker.arraySizes.discardFrom(sizes);
        return isMeasurable(type, "alignment", position)
                ? alignment(type, type.alignment(), position)
                : new Expr.Invalid(position);
    }

    /// GNU C's `_Alignof expression`, which respects the attributes of a variable or member.
    public Expr alignmentOf(Expr operand, int position) {
        int alignment = operand.type().alignment();
        if (operand instanceof Expr.VariableRef(Variable variable, CType _, int _)) alignment = variable.alignment();
        if (operand instanceof Expr.FunctionRef(FunctionSymbol function, CType _, int _))
            alignment = function.alignment();
        if (operand instanceof Expr.Member member) {
            if (member.field().isBitField()) return checker.error(position, "a bit-field has no alignment");
            alignment = member.field().alignment();
        }
        return alignment(operand.type(), alignment, position);
    }

    private Expr alignment(CType type, int alignment, int position) {
        if (!type.isArray() && !isMeasurable(type, "alignment", position)) return new Expr.Invalid(position);
        return new Expr.IntegerConstant(alignment, BasicType.UNSIGNED_LONG, position);
    }

    private boolean isMeasurable(CType type, String property, int position) {
        if (type.isComplete() || type.isVoid()) return !type.isInvalid();
        checker.error(position, "'%s' is incomplete, so its %s is unknown", type, property);
        return false;
    }

    /// The offset of `member`, a part of [Places#objectAtZero].
    public Expr offsetOf(Expr member, int position) {
        Expr offset = Conversions.convert(checker.places.addressOf(member, position), BasicType.UNSIGNED_LONG);
        Constant known = ConstantEvaluator.scalar(offset);
        return known == null ? offset : new Expr.IntegerConstant(known.low(), BasicType.UNSIGNED_LONG, position);
    }

    public CType typeOf(Expr operand) {
        if (operand instanceof Expr.Lvalue && Conversions.bitWidthOf(operand) != 0) {
            return checker.typeError(operand.position(), "'typeof' cannot be applied to a bit-field");
        }
        if (Types.isVariablyModified(operand.type())) checker.arraySizes.require(located(operand));
        return operand.type();
    }

    /// The argument of `_Alignas` or `aligned`: a power of two, or 0 for no request.
    public int requestedAlignment(Expr argument) {
        long alignment = checker.constants.integer(argument, "an alignment", 0);
        if (alignment >= 0 && alignment <= ALIGNMENT_LIMIT && Long.bitCount(alignment) <= 1) return (int) alignment;
        checker.error(argument.position(), "an alignment must be a power of two up to 2^28, not %s", alignment);
        return 0;
    }
}
