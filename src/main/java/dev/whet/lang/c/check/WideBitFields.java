package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import java.math.BigInteger;
import java.util.IdentityHashMap;

/// gcc's arithmetic on bit-fields of more than 32 bits, which no promotion reaches.
///
/// C17 6.7.2.1p10 gives a bit-field an integer type of its own width, and gcc computes in that type: the sum of two
/// unsigned fields of 40 bits wraps at 2^40. Here such a value has its declared type, and is masked where it wraps.
final class WideBitFields {
    /// The width of each value that came out of such arithmetic.
    private final IdentityHashMap<Expr, Integer> widths = new IdentityHashMap<>();

    /// The number of bits in the type that a value has for gcc, after the promotions.
    private int widthOf(Expr value) {
        int width = Conversions.bitWidthOf(value);
        if (width == 0 && !widths.isEmpty()) width = recordedWidth(value);
        return width != 0 ? width : 8 * (int) value.type().size();
    }

    private int recordedWidth(Expr value) {
        return value instanceof Expr.Comma comma ? recordedWidth(comma.right()) : widths.getOrDefault(value, 0);
    }

    /// Gives the `result` of an operation the width of the wider operand. A signed one needs no mask, since it must not
    /// overflow, but its width still decides the type of the next operation.
    Expr resultOf(Expr result, Expr left, Expr right) {
        if (!result.type().isInteger() || result.type().size() < Long.BYTES) return result;
        if (!result.type().isSigned()) return wrap(result, wrappingWidth(left, right));
        int width = Math.max(widthOf(left), widthOf(right));
        if (width < Byte.SIZE * result.type().size()) widths.put(result, width);
        return result;
    }

    /// The width at which an operation on these operands wraps, or 0 if its C type says it all.
    int wrappingWidth(Expr left, Expr right) {
        if (!left.type().isInteger() || !right.type().isInteger()) return 0;
        int width = Math.max(widthOf(left), widthOf(right));
        if (width <= Integer.SIZE
                || width >= Byte.SIZE * Operators.commonType(left, right).size()) return 0;
        return isUnsignedOf(left, width) || isUnsignedOf(right, width) ? width : 0;
    }

    /// The operands' `common` type, made signed if it is unsigned only on account of the narrower operand.
    CType withSignOfWider(CType common, Expr left, Expr right) {
        if (!common.isInteger() || common.isSigned() || common.size() < Long.BYTES) return common;
        int width = Math.max(widthOf(left), widthOf(right));
        if (isUnsignedOf(left, width) || isUnsignedOf(right, width)) return common;
        return common.size() == Long.BYTES ? BasicType.LONG : BasicType.INT128;
    }

    private boolean isUnsignedOf(Expr value, int width) {
        return !value.type().isSigned() && widthOf(value) == width;
    }

    /// An integer value cut to a [#wrappingWidth].
    Expr wrap(Expr value, int width) {
        if (width == 0) return value;
        Expr wrapped = Synthesis.binary(BinaryOperator.AND, value, mask(width, value.position()));
        widths.put(wrapped, width);
        return wrapped;
    }

    /// A `number` of the declared type of `value`, converted to the type that `value` has for gcc.
    BigInteger convertLike(Expr value, BigInteger number) {
        int width = widthOf(value);
        if (width <= Integer.SIZE || width == Byte.SIZE * value.type().size()) return number;
        BigInteger modulus = BigInteger.ONE.shiftLeft(width);
        BigInteger low = number.mod(modulus);
        return value.type().isSigned() && low.testBit(width - 1) ? low.subtract(modulus) : low;
    }

    private static Expr mask(int width, int position) {
        if (width < Long.SIZE) return Synthesis.integer((1L << width) - 1, BasicType.LONG, position);
        Expr ones = Synthesis.integer(-1, BasicType.UNSIGNED_INT128, position);
        return Synthesis.binary(BinaryOperator.SHIFT_RIGHT, ones, 2 * Long.SIZE - width);
    }

    /// Whether a value is narrower than its type says, as a bit-field's is.
    boolean isNarrowed(Expr value) {
        return Conversions.bitWidthOf(value) != 0 || recordedWidth(value) != 0;
    }
}
