package dev.whet.ir.eval;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.ir.Intrinsic;
import dev.whet.ir.Module.Rounding;
import dev.whet.ir.Op;
import dev.whet.ir.Type;

/// What each [Intrinsic] computes (Intel's Software Developer's Manual, volume 2), when rounding to nearest. The
/// approximate reciprocals are as exact as they can be.
public final class Intrinsics {
    private Intrinsics() {}

    /// The result for operands `a` and `b`, which are the same if there is only one.
    public static Constant evaluate(int immediate, Constant a, Constant b) {
        Intrinsic intrinsic = Intrinsic.of(immediate);
        int control = Intrinsic.controlOf(immediate);
        Type type = intrinsic.result();
        Constant x = Lanes.get(a, 0);
        Constant y = Lanes.get(b, 0);
        return switch (intrinsic) {
            case PMOVMSKB, MOVMSKPS, MOVMSKPD -> signs(a);
            case CVTTSS2SI, CVTTSS2SIQ, CVTTSD2SI, CVTTSD2SIQ -> apply(Op.FTOSI, type, x);
            case CVTSS2SI, CVTSS2SIQ, CVTSD2SI, CVTSD2SIQ -> nearest(x, type);
            case ADDSS, ADDSD -> Lanes.with(a, 0, apply(Op.FADD, x.type(), x, y));
            case SUBSS, SUBSD -> Lanes.with(a, 0, apply(Op.FSUB, x.type(), x, y));
            case MULSS, MULSD -> Lanes.with(a, 0, apply(Op.FMUL, x.type(), x, y));
            case DIVSS, DIVSD -> Lanes.with(a, 0, apply(Op.FDIV, x.type(), x, y));
            case MINSS, MINSD -> Lanes.with(a, 0, x.toDouble() < y.toDouble() ? x : y);
            case MAXSS, MAXSD -> Lanes.with(a, 0, x.toDouble() > y.toDouble() ? x : y);
            case SQRTSS, SQRTSD -> Lanes.with(a, 0, apply(Op.FSQRT, y.type(), y));
            case CMPSS, CMPSD, RCPSS, RSQRTSS -> Lanes.with(a, 0, lane(intrinsic, control, a, b, 0));
            default -> {
                Constant result = Constant.zero(type);
                for (int i = 0; i < type.lanes(); i++)
                    result = Lanes.with(result, i, lane(intrinsic, control, a, b, i));
                yield result;
            }
        };
    }

    private static Constant lane(Intrinsic intrinsic, int control, Constant a, Constant b, int i) {
        Type type = intrinsic.result().lane();
        return switch (intrinsic) {
            case CMPPS, CMPPD, CMPSS, CMPSD ->
                Constant.ofBits(
                        type,
                        holds(
                                        control,
                                        Lanes.get(a, i).toDouble(),
                                        Lanes.get(b, i).toDouble())
                                ? -1
                                : 0,
                        0);
            case RCPPS, RCPSS -> reciprocal(Lanes.get(b, i));
            case RSQRTPS, RSQRTSS -> reciprocal(apply(Op.FSQRT, type, Lanes.get(b, i)));
            case CVTPS2DQ, CVTPD2DQ -> i < a.type().lanes() ? nearest(Lanes.get(a, i), type) : Constant.zero(type);
            default -> Constant.of(type, integerLane(intrinsic, a, b, i));
        };
    }

    private static long integerLane(Intrinsic intrinsic, Constant a, Constant b, int i) {
        Type type = intrinsic.result().lane();
        long greatest = type.mask() >>> 1;
        boolean shiftsOut = Long.compareUnsigned(b.low(), type.bits()) >= 0;
        return switch (intrinsic) {
            case PADDSB, PADDSW -> Math.clamp(signed(a, i) + signed(b, i), ~greatest, greatest);
            case PSUBSB, PSUBSW -> Math.clamp(signed(a, i) - signed(b, i), ~greatest, greatest);
            case PADDUSB, PADDUSW -> Math.min(unsigned(a, i) + unsigned(b, i), type.mask());
            case PSUBUSB, PSUBUSW -> Math.max(unsigned(a, i) - unsigned(b, i), 0);
            case PAVGB, PAVGW -> (unsigned(a, i) + unsigned(b, i) + 1) >> 1;
            case PMULHW -> (signed(a, i) * signed(b, i)) >> Short.SIZE;
            case PMULHUW -> (unsigned(a, i) * unsigned(b, i)) >> Short.SIZE;
            case PMULUDQ -> unsigned(a, 2 * i) * unsigned(b, 2 * i);
            case PMADDWD -> signed(a, 2 * i) * signed(b, 2 * i) + signed(a, 2 * i + 1) * signed(b, 2 * i + 1);
            case PSADBW -> distance(a, b, i * Long.BYTES);
            case PACKSSWB, PACKSSDW -> Math.clamp(ofEither(a, b, i), ~greatest, greatest);
            case PACKUSWB -> Math.clamp(ofEither(a, b, i), 0, type.mask());
            case PSLLW, PSLLD, PSLLQ -> shiftsOut ? 0 : unsigned(a, i) << b.low();
            case PSRLW, PSRLD, PSRLQ -> shiftsOut ? 0 : unsigned(a, i) >>> b.low();
            case PSRAW, PSRAD -> signed(a, i) >> (shiftsOut ? type.bits() : b.low());
            default -> throw new IllegalArgumentException(intrinsic + " does not work on integer lanes");
        };
    }

    private static long signed(Constant vector, int lane) {
        return Lanes.get(vector, lane).low();
    }

    private static long unsigned(Constant vector, int lane) {
        return Lanes.get(vector, lane).unsigned();
    }

    private static long ofEither(Constant a, Constant b, int lane) {
        int lanes = a.type().lanes();
        return signed(lane < lanes ? a : b, lane % lanes);
    }

    private static long distance(Constant a, Constant b, int firstByte) {
        long sum = 0;
        for (int i = firstByte; i < firstByte + Long.BYTES; i++) sum += Math.abs(unsigned(a, i) - unsigned(b, i));
        return sum;
    }

    private static Constant signs(Constant vector) {
        int bits = 0;
        int signBit = vector.type().lane().bits() - 1;
        for (int i = 0; i < vector.type().lanes(); i++) bits |= (int) (unsigned(vector, i) >>> signBit) << i;
        return Constant.i32(bits);
    }

    /// The predicates are equal, less, less or equal and unordered; and then their opposites.
    private static boolean holds(int predicate, double x, double y) {
        boolean plain = switch (predicate % 4) {
            case 0 -> x == y;
            case 1 -> x < y;
            case 2 -> x <= y;
            default -> Double.isNaN(x) || Double.isNaN(y);
        };
        return plain == (predicate < 4);
    }

    private static Constant nearest(Constant number, Type integer) {
        return apply(Op.FTOSI, integer, Constant.f64(Math.rint(number.toDouble())));
    }

    private static Constant reciprocal(Constant number) {
        return apply(Op.FDIV, Type.F32, Constant.f32(1), number);
    }

    private static Constant apply(Op op, Type type, Constant... operands) {
        return requireNonNull(Evaluator.evaluate(op, type, 0, Rounding.NEAREST, operands));
    }
}
