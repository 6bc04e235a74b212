package dev.whet.opt.local;

import static java.math.BigInteger.ONE;

import dev.whet.analysis.KnownBits;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.math.BigInteger;

/// Builds the code for dividing by one constant (Granlund and Montgomery, "Division by Invariant Integers using
/// Multiplication", 1994).
///
/// Let `m` be `2^p / d` rounded up, with the error `e = m * d - 2^p`. Then `n * m / 2^p` exceeds `n / d` by
/// `n * e / (d * 2^p)`. If `n * e < 2^p` that is less than `1 / d`, too little to reach the next integer.
final class ConstantDivision {
    private record Reciprocal(BigInteger multiplier, int shift) {}

    private final Builder builder;
    private final Value dividend;
    private final Type type;
    private final boolean signed;
    private final boolean negative;
    private final BigInteger magnitude;

    ConstantDivision(Builder builder, Value dividend, Constant divisor, boolean signed) {
        this.builder = builder;
        this.dividend = dividend;
        this.type = dividend.type();
        this.signed = signed;
        this.negative = signed && divisor.low() < 0;
        this.magnitude = signed ? BigInteger.valueOf(divisor.low()).abs() : unsigned(divisor.unsigned());
    }

    Value quotient() {
        if (magnitude.bitCount() == 1) {
            return withSign(signed ? towardZero(twos()) : shift(Op.LSHR, dividend, twos()));
        }
        if (signed) {
            return withSign(signedQuotient());
        }
        return unsignedQuotient(dividend, unsigned(KnownBits.of(dividend).possibleOnes() & type.mask()), magnitude);
    }

    /// With nothing left over, dividing by an odd number is multiplying by its inverse modulo the word size.
    Value exactQuotient() {
        Value odd = shift(signed ? Op.ASHR : Op.LSHR, dividend, twos());
        return builder.binary(Op.MUL, odd, negative ? -oddInverse() : oddInverse());
    }

    /// Whether the remainder is zero, or else whether it is not. Multiplying by the inverse takes the multiples, and
    /// only those, to the smallest numbers (Warren, "Hacker's Delight", 10-17).
    Value divisibility(boolean zero) {
        if (magnitude.bitCount() == 1) {
            Value rest = builder.binary(Op.AND, dividend, magnitude.longValue() - 1);
            return builder.binary(zero ? Op.EQ : Op.NE, rest, 0);
        }
        long multiples = Long.divideUnsigned(signed ? type.mask() >>> 1 : type.mask(), magnitude.longValue());
        Value product = builder.binary(Op.MUL, dividend, oddInverse());
        Value moved = signed ? builder.binary(Op.ADD, product, multiples << twos()) : product;
        return builder.binary(
                zero ? Op.ULE : Op.UGT, shift(Op.ROTR, moved, twos()), signed ? 2 * multiples : multiples);
    }

    /// A shift rounds down, so a negative dividend first gets one less than the divisor added.
    private Value towardZero(int bits) {
        if (bits == 0) {
            return dividend;
        }
        Value bias = shift(Op.LSHR, bits == 1 ? dividend : sign(), type.bits() - bits);
        return shift(Op.ASHR, builder.binary(Op.ADD, dividend, bias), bits);
    }

    private Value signedQuotient() {
        BigInteger largest = ONE.shiftLeft(type.bits() - 1);
        Value roundedDown;
        if (type == Type.I64) {
            Reciprocal reciprocal = reciprocal(magnitude, largest, Long.SIZE);
            long multiplier = reciprocal.multiplier().longValue();
            Value high = builder.binary(Op.SMULH, dividend, multiplier);
            // A multiplier with its top bit set was read as 2^64 too small.
            Value corrected = multiplier < 0 ? builder.binary(Op.ADD, high, dividend) : high;
            roundedDown = shift(Op.ASHR, corrected, reciprocal.shift() - Long.SIZE);
        } else {
            roundedDown = multiplyWithin(Type.I64, dividend, reciprocal(magnitude, largest, 0));
        }
        return builder.binary(Op.SUB, roundedDown, sign());
    }

    private Value unsignedQuotient(Value value, BigInteger largest, BigInteger divisor) {
        if (largest.compareTo(divisor) < 0) {
            return Constant.zero(type);
        }
        Reciprocal least = reciprocal(divisor, largest, 0);
        int productBits = least.multiplier().multiply(largest).bitLength();
        if (productBits <= Long.SIZE) {
            boolean fitsInt = productBits <= Integer.SIZE && type != Type.I64;
            return multiplyWithin(fitsInt ? Type.I32 : Type.I64, value, least);
        }
        Reciprocal reciprocal = reciprocal(divisor, largest, Long.SIZE);
        boolean overflows = reciprocal.multiplier().bitLength() > Long.SIZE;
        int twos = divisor.getLowestSetBit();
        if (overflows && twos > 0) {
            return unsignedQuotient(shift(Op.LSHR, value, twos), largest.shiftRight(twos), divisor.shiftRight(twos));
        }
        Value wide = builder.resize(value, Type.I64, false);
        Value high = builder.binary(Op.UMULH, wide, reciprocal.multiplier().longValue());
        int rest = reciprocal.shift() - Long.SIZE;
        if (overflows) {
            // The multiplier's 65th bit adds the dividend; halving as we add keeps the sum within 64 bits.
            Value half = shift(Op.LSHR, builder.binary(Op.SUB, wide, high), 1);
            return shift(Op.LSHR, builder.binary(Op.ADD, half, high), rest - 1);
        }
        return builder.resize(shift(Op.LSHR, high, rest), type, false);
    }

    /// The quotient, rounded down, where the whole product fits in `wide`.
    private Value multiplyWithin(Type wide, Value value, Reciprocal reciprocal) {
        Value product = builder.binary(
                Op.MUL,
                builder.resize(value, wide, signed),
                reciprocal.multiplier().longValue());
        return builder.resize(shift(signed ? Op.ASHR : Op.LSHR, product, reciprocal.shift()), type, false);
    }

    /// The reciprocal with the least shift, from `leastShift` up, that is exact for dividends up to `largest`.
    private static Reciprocal reciprocal(BigInteger divisor, BigInteger largest, int leastShift) {
        for (int shift = leastShift; ; shift++) {
            BigInteger power = ONE.shiftLeft(shift);
            BigInteger error = power.negate().mod(divisor);
            if (error.multiply(largest).compareTo(power) < 0) {
                return new Reciprocal(power.add(error).divide(divisor), shift);
            }
        }
    }

    private long oddInverse() {
        return magnitude.shiftRight(twos()).modInverse(ONE.shiftLeft(Long.SIZE)).longValue();
    }

    private int twos() {
        return magnitude.getLowestSetBit();
    }

    private Value sign() {
        return shift(Op.ASHR, dividend, type.bits() - 1);
    }

    private Value withSign(Value quotient) {
        return negative ? builder.unary(Op.NEG, quotient) : quotient;
    }

    private Value shift(Op op, Value value, int count) {
        return count == 0 ? value : builder.binary(op, value, count);
    }

    private static BigInteger unsigned(long bits) {
        return new BigInteger(Long.toUnsignedString(bits));
    }
}
