package dev.whet.lang.c.check;

import dev.whet.ir.Constant;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.VectorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// GNU C's vector types and their operators (the GCC manual, "Vector Extensions").
public final class Vectors {
    /// Operations on a vector are spelled out piece by piece, so its size is bounded.
    private static final int MAX_SIZE = 1 << 16;

    private final Checker checker;

    Vectors(Checker checker) {
        this.checker = checker;
    }

    /// The vector of `size` bytes whose lanes have the given type. It takes over that type's qualifiers.
    CType typeOf(CType element, long size, int position) {
        BasicType lane = element.basic();
        if (element.isInvalid()) return element;
        if (lane == null || !lane.isReal() || lane.isBool() || lane == BasicType.FLOAT128) {
            return checker.typeError(position, "a vector cannot have lanes of type '%s'", element);
        }
        if (size < lane.size() || Long.bitCount(size) != 1) {
            return checker.typeError(position, "a vector's size must be that of a lane times a power of two");
        }
        if (size > MAX_SIZE) return checker.typeError(position, "the vector is too large: the limit is 64 KiB");
        return new VectorType(lane, (int) (size / lane.size())).qualified(element.qualifiers());
    }

    static boolean isEither(Expr left, Expr right) {
        return left.type().isVector() || right.type().isVector();
    }

    static boolean hasIntegerLanes(CType type) {
        return type instanceof VectorType vector && vector.lane().isInteger();
    }

    /// Whether a value becomes a vector of the given type without a cast. A comparison's mask fits any of its size.
    static boolean isAssignable(Expr value, CType type) {
        return value.type() instanceof VectorType from
                && type instanceof VectorType to
                && (haveLikeLanes(from, to) || (value instanceof Expr.Compare && from.size() == to.size()));
    }

    private static boolean haveLikeLanes(VectorType a, VectorType b) {
        return a.lanes() == b.lanes()
                && a.size() == b.size()
                && a.lane().isInteger() == b.lane().isInteger();
    }

    Expr binary(BinaryOperator operator, Expr left, Expr right, int position) {
        VectorType type = commonType(left, right);
        Expr a = left.type().isVector() ? left : widened(left, type);
        Expr b = operand(operator, right, type);
        if (a == null || b == null) return checker.operators.mismatch(operator.toString(), left, right, position);
        return new Expr.Binary(operator, Conversions.convert(a, type), b, type, position);
    }

    Expr compare(Relation relation, Expr left, Expr right, int position) {
        VectorType type = commonType(left, right);
        Expr a = widened(left, type);
        Expr b = widened(right, type);
        if (a == null || b == null) return checker.operators.mismatch(relation.toString(), left, right, position);
        return new Expr.Compare(relation, a, b, type.mask(), position);
    }

    private static VectorType commonType(Expr left, Expr right) {
        return (VectorType) (left.type().isVector() ? left : right).type();
    }

    /// The right operand of `operator` as a vector of `type`, or null if the operation is not allowed.
    static @Nullable Expr operand(BinaryOperator operator, Expr value, VectorType type) {
        if (type.lane().isFloating() && operator.compareTo(BinaryOperator.DIVIDE) > 0) return null;
        return operator.isShift() && value.type().isInteger() ? splat(value, type) : widened(value, type);
    }

    /// A like vector, or a number that fits a lane, as a vector of `type`; else null.
    private static @Nullable Expr widened(Expr value, VectorType type) {
        if (value.type() instanceof VectorType own)
            return haveLikeLanes(own, type) ? Conversions.convert(value, type) : null;
        return value.type().isReal() && fits(value, type.lane()) ? splat(value, type) : null;
    }

    /// A narrower expression may hide behind C's promotions, so only constants and objects are judged by their width.
    private static boolean fits(Expr number, BasicType lane) {
        CType type = number.type();
        if (type.isFloating() && lane.isInteger()) return false;
        if (type.size() <= lane.size()) return true;
        Constant constant = ConstantEvaluator.scalar(number);
        if (constant == null) return !(number instanceof Expr.Load) || Conversions.bitWidthOf(number) != 0;
        return survives(constant, type, lane)
                || (lane.isInteger() && survives(constant, type, BasicType.integer(lane.size(), !lane.isSigned())));
    }

    private static boolean survives(Constant constant, CType type, BasicType lane) {
        return constant.equals(Arithmetic.convert(Arithmetic.convert(constant, type, lane), lane, type));
    }

    private static Expr splat(Expr number, VectorType type) {
        return new Expr.BuiltinCall(
                Builtin.SPLAT, List.of(Conversions.convert(number, type.lane())), type, number.position());
    }

    /// `__builtin_convertvector(operand, target)`
    ///
    /// @param lowLanes whether this is instead between two `double`s and the lower two of four lanes
    public Expr convertLanes(Expr operand, CType target, boolean lowLanes, int position) {
        Expr value = checker.conversions.value(operand);
        if (target.isInvalid()) return new Expr.Invalid(position);
        if (value.type() instanceof VectorType from
                && target.unqualified() instanceof VectorType to
                && (lowLanes ? convertsLowLanes(from, to) || convertsLowLanes(to, from) : from.lanes() == to.lanes())) {
            return new Expr.BuiltinCall(Builtin.CONVERT_LANES, List.of(value), to, position);
        }
        return checker.reject(
                value, position, "cannot convert the lanes of '%s' to those of '%s'", value.type(), target);
    }

    private static boolean convertsLowLanes(VectorType two, VectorType four) {
        return two.fillsRegister()
                && four.fillsRegister()
                && two.lane() == BasicType.DOUBLE
                && (four.lane() == BasicType.INT || four.lane() == BasicType.FLOAT);
    }
}
