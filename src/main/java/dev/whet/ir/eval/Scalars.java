package dev.whet.ir.eval;

import dev.whet.ir.Constant;
import dev.whet.ir.Module.Rounding;
import dev.whet.ir.Op;
import dev.whet.ir.Type;

/// Pure operations on types of up to 64 bits. Values are held as [Constant#low] holds them: integers sign-extended,
/// floating-point bits zero-extended. Nothing is allocated, except to round toward zero.
public final class Scalars {
    private Scalars() {}

    /// Whether a value of this type fits in a `long`.
    public static boolean covers(Type type) {
        return type.bits() <= Long.SIZE;
    }

    /// Applies arithmetic, a comparison or a conversion. One with a single operand ignores `right`, and the caller has
    /// checked a division with [#divisionTraps].
    public static long evaluate(Op op, Type resultType, Type operandType, Rounding rounding, long left, long right) {
        if (op == Op.BITCAST) return normalize(resultType, left);
        if (operandType.isFloat() || resultType.isFloat()) {
            return rounding == Rounding.NEAREST
                    ? HardFloat.evaluate(op, resultType, operandType, left, right)
                    : SoftFloat.evaluate(
                                    op,
                                    resultType,
                                    rounding,
                                    Constant.ofBits(operandType, left, 0),
                                    Constant.ofBits(operandType, right, 0))
                            .low();
        }
        if (op.isComparison()) return compare(op, left, right) ? 1 : 0;
        return normalize(resultType, integer(op, operandType, left, right));
    }

    /// The low bits of `bits`, as a value of the type is held.
    public static long normalize(Type type, long bits) {
        int unused = Long.SIZE - type.bits();
        return type == Type.F32 ? bits & type.mask() : bits << unused >> unused;
    }

    public static boolean divisionTraps(Op op, Type type, long dividend, long divisor) {
        boolean signed = op == Op.SDIV || op == Op.SREM;
        return divisor == 0 || (signed && divisor == -1 && dividend == -1L << (type.bits() - 1));
    }

    /// An integer comparison. Sign extension keeps the unsigned order too, so the width does not matter.
    public static boolean compare(Op op, long left, long right) {
        return switch (op) {
            case EQ -> left == right;
            case NE -> left != right;
            case SLT -> left < right;
            case SLE -> left <= right;
            case SGT -> left > right;
            case SGE -> left >= right;
            case ULT -> Long.compareUnsigned(left, right) < 0;
            case ULE -> Long.compareUnsigned(left, right) <= 0;
            case UGT -> Long.compareUnsigned(left, right) > 0;
            case UGE -> Long.compareUnsigned(left, right) >= 0;
            default -> throw new IllegalArgumentException(op.mnemonic() + " does not compare integers");
        };
    }

    /// The result's low bits; the rest are arbitrary.
    private static long integer(Op op, Type type, long left, long right) {
        int bits = type.bits();
        long mask = type.mask();
        return switch (op) {
            case COPY, SEXT, TRUNC -> left;
            case ZEXT -> left & mask;
            case ADD, PTRADD -> left + right;
            case SUB -> left - right;
            case MUL -> left * right;
            case SDIV -> left / right;
            case SREM -> left % right;
            case UDIV -> Long.divideUnsigned(left & mask, right & mask);
            case UREM -> Long.remainderUnsigned(left & mask, right & mask);
            case SMULH -> bits == Long.SIZE ? Math.multiplyHigh(left, right) : (left * right) >> bits;
            case UMULH ->
                bits == Long.SIZE ? Math.unsignedMultiplyHigh(left, right) : ((left & mask) * (right & mask)) >>> bits;
            case AND -> left & right;
            case OR -> left | right;
            case XOR -> left ^ right;
            case SHL -> left << shiftCount(bits, right);
            case LSHR -> (left & mask) >>> shiftCount(bits, right);
            case ASHR -> left >> shiftCount(bits, right);
            case ROTL -> rotateLeft(bits, left & mask, right);
            case ROTR -> rotateLeft(bits, left & mask, -right);
            case LOGICAL_AND -> left != 0 && right != 0 ? 1 : 0;
            case LOGICAL_OR -> left != 0 || right != 0 ? 1 : 0;
            case LOGICAL_NOT -> left == 0 ? 1 : 0;
            case NEG -> -left;
            case NOT -> ~left;
            case CLZ -> Long.numberOfLeadingZeros(left & mask) - (long) (Long.SIZE - bits);
            case CTZ -> Math.min(bits, Long.numberOfTrailingZeros(left));
            case POPCOUNT -> Long.bitCount(left & mask);
            case BSWAP -> Long.reverseBytes(left) >>> (Long.SIZE - bits);
            default -> throw new IllegalArgumentException(op.mnemonic() + " does not apply to " + type);
        };
    }

    private static int shiftCount(int bits, long count) {
        return (int) count & (Math.max(bits, Integer.SIZE) - 1);
    }

    private static long rotateLeft(int bits, long value, long count) {
        int distance = (int) count & (bits - 1);
        return (value << distance) | (value >>> (bits - distance));
    }
}
