package dev.whet.target.x64.lower;

import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import dev.whet.ir.Value;

/// The arithmetic that [Legalize] spells out.
final class Expansions {
    private static final int F80_BIAS = 16_383;

    private Expansions() {}

    static void widenDivision(Instruction division) {
        if (division.type().bits() >= Integer.SIZE) return;
        Builder builder = Builder.before(division);
        Value wide = widened(builder, division.op(), division, Type.I32);
        division.replaceWith(builder.resize(wide, division.type(), false));
    }

    /// One 64-bit product has no fixed registers, and its shift can take in the one that a division by a constant adds.
    static void widenHighProduct(Instruction product) {
        if (product.type() != Type.I32) return;
        Builder builder = Builder.before(product);
        Op shift = product.op() == Op.SMULH ? Op.ASHR : Op.LSHR;
        Value wide = widened(builder, Op.MUL, product, Type.I64);
        for (Use use : product.result().uses()) {
            Instruction user = use.user();
            if (user.op() == shift && user.operand(1) instanceof Constant count) {
                user.become(Op.TRUNC, Builder.before(user).binary(shift, wide, Integer.SIZE + (count.low() & 31)));
            }
        }
        product.replaceWith(builder.resize(builder.binary(shift, wide, Integer.SIZE), Type.I32, false));
    }

    private static Value widened(Builder builder, Op op, Instruction narrow, Type type) {
        boolean signed = narrow.op() == Op.SDIV || narrow.op() == Op.SREM || narrow.op() == Op.SMULH;
        return builder.binary(
                op, extend(builder, narrow.operand(0), type, signed), extend(builder, narrow.operand(1), type, signed));
    }

    private static Value extend(Builder builder, Value value, Type type, boolean signed) {
        return value instanceof Constant constant
                ? Constant.of(type, signed ? constant.low() : constant.unsigned())
                : builder.resize(value, type, signed);
    }

    /// Adds up the bits in pairs, then in fours, then in bytes (Warren, "Hacker's Delight", section 5-1).
    static void countBits(Instruction count) {
        Builder builder = Builder.before(count);
        Type type = count.type() == Type.I64 ? Type.I64 : Type.I32;
        Value bits = builder.resize(count.operand(0), type, false);
        Value odd = builder.binary(Op.AND, builder.binary(Op.LSHR, bits, 1), 0x5555_5555_5555_5555L);
        Value pairs = builder.binary(Op.SUB, bits, odd);
        Value fours = builder.binary(
                Op.ADD,
                builder.binary(Op.AND, pairs, 0x3333_3333_3333_3333L),
                builder.binary(Op.AND, builder.binary(Op.LSHR, pairs, 2), 0x3333_3333_3333_3333L));
        Value bytes = builder.binary(
                Op.AND, builder.binary(Op.ADD, fours, builder.binary(Op.LSHR, fours, 4)), 0x0F0F_0F0F_0F0F_0F0FL);
        Value total =
                builder.binary(Op.LSHR, builder.binary(Op.MUL, bytes, 0x0101_0101_0101_0101L), type.bits() - Byte.SIZE);
        count.replaceWith(builder.resize(total, count.type(), false));
    }

    static void fromUnsigned(Instruction conversion) {
        Builder builder = Builder.before(conversion);
        Type type = conversion.type();
        Value integer = conversion.operand(0);
        if (integer.type() == Type.I32) {
            conversion.become(Op.SITOF, builder.resize(integer, Type.I64, false));
            return;
        }
        Value large = builder.binary(Op.SLT, integer, 0);
        if (type == Type.F80) {
            Value correction = builder.select(large, powerOfTwo(type, 64), Constant.zero(type));
            conversion.become(Op.FADD, builder.convert(Op.SITOF, type, integer), correction);
            return;
        }
        // Halving keeps the lost bit in the lowest place, so the result still rounds the right way.
        Value half = builder.binary(Op.OR, builder.binary(Op.LSHR, integer, 1), builder.binary(Op.AND, integer, 1));
        Value converted = builder.convert(Op.SITOF, type, builder.select(large, half, integer));
        conversion.become(Op.SELECT, large, builder.binary(Op.FADD, converted, converted), converted);
    }

    static void toUnsigned(Instruction conversion) {
        Builder builder = Builder.before(conversion);
        Value number = conversion.operand(0);
        if (conversion.type() == Type.I32) {
            conversion.become(Op.TRUNC, builder.convert(Op.FTOSI, Type.I64, number));
            return;
        }
        // The top bit is taken off first, since a conversion that is in range must raise no exception (C17 F.4).
        Constant top = powerOfTwo(number.type(), 63);
        Value large = builder.binary(Op.FGE, number, top);
        Value reduced = builder.binary(Op.FSUB, number, builder.select(large, top, Constant.zero(number.type())));
        Value topBit = builder.binary(Op.SHL, builder.resize(large, Type.I64, false), 63);
        conversion.become(Op.XOR, builder.convert(Op.FTOSI, Type.I64, reduced), topBit);
    }

    private static Constant powerOfTwo(Type type, int exponent) {
        return switch (type) {
            case F32 -> Constant.f32(Math.scalb(1f, exponent));
            case F64 -> Constant.f64(Math.scalb(1d, exponent));
            default -> Constant.ofBits(type, Long.MIN_VALUE, F80_BIAS + exponent);
        };
    }
}
