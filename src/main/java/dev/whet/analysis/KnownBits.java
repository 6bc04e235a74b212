package dev.whet.analysis;

import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;

/// Which bits of an integer in SSA are certain, as far as a few levels of its definition tell. Nothing is cached, so
/// the answer is right whatever has changed. It says nothing of a value that is poison.
///
/// Both masks are sign-extended from the value's width, as constants are.
///
/// @param ones the bits that are certainly set
/// @param possibleOnes the bits that may be set; the others are certainly clear
public record KnownBits(long ones, long possibleOnes) {
    public static final KnownBits NOTHING = new KnownBits(0, -1);

    private static final KnownBits BOOLEAN = new KnownBits(0, 1);
    private static final int DEPTH = 5;
    private static final int WIDEST_PHI = 4;

    public static KnownBits of(Value value) {
        return of(value, DEPTH);
    }

    /// How many of the top bits are certainly equal to the sign bit, which counts.
    public static int signBits(Value value) {
        return Math.max(signBits(value, DEPTH), of(value).signBits(value.type()));
    }

    public boolean isNonNegative() {
        return possibleOnes >= 0;
    }

    private int signBits(Type type) {
        long varying = isNonNegative() ? possibleOnes : ~ones;
        return Math.max(1, Long.numberOfLeadingZeros(varying) - (Long.SIZE - type.bits()));
    }

    private static boolean isTracked(Type type) {
        return type.isInteger() && type != Type.I128;
    }

    private static KnownBits of(Value value, int depth) {
        if (!isTracked(value.type())) {
            return NOTHING;
        }
        if (value instanceof Constant constant) {
            return new KnownBits(constant.low(), constant.low());
        }
        Instruction definition = value.definition();
        if (definition == null) {
            return NOTHING;
        }
        if (definition.op().isComparison()) {
            return BOOLEAN;
        }
        return depth == 0 ? NOTHING : ofResult(definition, depth - 1).wrap(value.type());
    }

    private static KnownBits ofResult(Instruction instruction, int depth) {
        return switch (instruction.op()) {
            case COPY, SEXT, TRUNC -> of(instruction.operand(0), depth);
            case ZEXT ->
                of(instruction.operand(0), depth)
                        .unsigned(instruction.operand(0).type());
            case NOT -> of(instruction.operand(0), depth).not();
            case AND, OR, XOR, ADD, SUB, MUL, UDIV, UREM, SHL, LSHR, ASHR ->
                binary(instruction, of(instruction.operand(0), depth), of(instruction.operand(1), depth));
            case CLZ, CTZ -> atMost(instruction.type().bits() - 1);
            case POPCOUNT -> atMost(instruction.type().bits());
            case SELECT -> of(instruction.operand(1), depth).either(of(instruction.operand(2), depth));
            case PHI -> instruction.operandCount() > WIDEST_PHI ? NOTHING : ofPhi(instruction, Math.min(depth, 1));
            default -> NOTHING;
        };
    }

    private static KnownBits ofPhi(Instruction phi, int depth) {
        KnownBits known = NOTHING;
        for (int i = 0; i < phi.operandCount(); i++) {
            KnownBits incoming = of(phi.operand(i), depth);
            known = i == 0 ? incoming : known.either(incoming);
        }
        return known;
    }

    private static KnownBits binary(Instruction instruction, KnownBits left, KnownBits right) {
        Type type = instruction.type();
        boolean staysNonNegative = instruction.has(Flag.NO_SIGNED_WRAP) && left.isNonNegative();
        return switch (instruction.op()) {
            case AND -> new KnownBits(left.ones & right.ones, left.possibleOnes & right.possibleOnes);
            case OR -> new KnownBits(left.ones | right.ones, left.possibleOnes | right.possibleOnes);
            case XOR -> withUnknown(left.ones ^ right.ones, left.unknown() | right.unknown());
            case ADD -> sum(left, right, 0).clearSignIf(staysNonNegative && right.isNonNegative(), type);
            case SUB -> sum(left, right.not(), 1);
            case MUL -> product(left, right).clearSignIf(staysNonNegative && right.isNonNegative(), type);
            case UDIV -> atMost(Long.divideUnsigned(left.largest(type), Math.max(1, right.ones & type.mask())));
            case UREM -> atMost(smallerUnsigned(left.largest(type), right.largest(type) - 1));
            case SHL -> shift(Op.SHL, left, right, type).clearSignIf(staysNonNegative, type);
            default -> shift(instruction.op(), left, right, type);
        };
    }

    /// A bit of the sum is known where the least and the greatest possible sums have the same carry into it.
    private static KnownBits sum(KnownBits left, KnownBits right, int carry) {
        long least = left.ones + right.ones + carry;
        long greatest = left.possibleOnes + right.possibleOnes + carry;
        return withUnknown(least, (least ^ greatest) | left.unknown() | right.unknown());
    }

    private static KnownBits product(KnownBits left, KnownBits right) {
        int lowZeros = Long.numberOfTrailingZeros(left.possibleOnes) + Long.numberOfTrailingZeros(right.possibleOnes);
        int highZeros = Long.numberOfLeadingZeros(left.possibleOnes) + Long.numberOfLeadingZeros(right.possibleOnes);
        long possible = highZeros > Long.SIZE ? atMost(left.possibleOnes * right.possibleOnes).possibleOnes : -1;
        return new KnownBits(0, lowZeros >= Long.SIZE ? 0 : possible & (-1L << lowZeros));
    }

    private static KnownBits shift(Op op, KnownBits value, KnownBits count, Type type) {
        KnownBits shifted = op == Op.LSHR ? value.unsigned(type) : value;
        if (count.unknown() != 0) {
            return op == Op.SHL
                    ? new KnownBits(0, -Long.lowestOneBit(value.possibleOnes))
                    : atMost(shifted.possibleOnes);
        }
        int by = (int) count.ones & (Math.max(Integer.SIZE, type.bits()) - 1);
        return switch (op) {
            case SHL -> new KnownBits(shifted.ones << by, shifted.possibleOnes << by);
            case LSHR -> new KnownBits(shifted.ones >>> by, shifted.possibleOnes >>> by);
            default -> new KnownBits(shifted.ones >> by, shifted.possibleOnes >> by);
        };
    }

    private static int signBits(Value value, int depth) {
        if (!isTracked(value.type())) {
            return 1;
        }
        Instruction definition = value.definition();
        if (definition == null || depth == 0) {
            return of(value, 0).signBits(value.type());
        }
        int width = value.type().bits();
        return switch (definition.op()) {
            case SEXT, TRUNC -> {
                Value source = definition.operand(0);
                yield Math.max(
                        1, signBits(source, depth - 1) + width - source.type().bits());
            }
            case ZEXT -> width - definition.operand(0).type().bits();
            case NOT -> signBits(definition.operand(0), depth - 1);
            case NEG -> Math.max(1, signBits(definition.operand(0), depth - 1) - 1);
            case ASHR -> Math.min(width, signBits(definition.operand(0), depth - 1) + constantCount(definition));
            case AND, OR, XOR -> fewerSignBits(definition, 0, depth - 1);
            case ADD, SUB -> Math.max(1, fewerSignBits(definition, 0, depth - 1) - 1);
            case SELECT -> fewerSignBits(definition, 1, depth - 1);
            default -> of(value, 0).signBits(value.type());
        };
    }

    private static int constantCount(Instruction shift) {
        return shift.operand(1) instanceof Constant count
                        && count.low() > 0
                        && count.low() < shift.type().bits()
                ? (int) count.low()
                : 0;
    }

    private static int fewerSignBits(Instruction instruction, int first, int depth) {
        int left = signBits(instruction.operand(first), depth);
        return left == 1 ? 1 : Math.min(left, signBits(instruction.operand(first + 1), depth));
    }

    /// What is known of an unsigned number from its upper bound alone.
    private static KnownBits atMost(long bound) {
        return new KnownBits(0, bound == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(bound));
    }

    private static KnownBits withUnknown(long bits, long unknown) {
        return new KnownBits(bits & ~unknown, bits | unknown);
    }

    private static long smallerUnsigned(long left, long right) {
        return Long.compareUnsigned(left, right) < 0 ? left : right;
    }

    private long unknown() {
        return ones ^ possibleOnes;
    }

    private long largest(Type type) {
        return possibleOnes & type.mask();
    }

    private KnownBits not() {
        return new KnownBits(~possibleOnes, ~ones);
    }

    private KnownBits either(KnownBits other) {
        return new KnownBits(ones & other.ones, possibleOnes | other.possibleOnes);
    }

    private KnownBits unsigned(Type type) {
        return new KnownBits(ones & type.mask(), possibleOnes & type.mask());
    }

    private KnownBits clearSignIf(boolean condition, Type type) {
        long magnitude = type.mask() >>> 1;
        return condition ? new KnownBits(ones & magnitude, possibleOnes & magnitude) : this;
    }

    private KnownBits wrap(Type type) {
        int unused = Long.SIZE - type.bits();
        return unused == 0 ? this : new KnownBits(ones << unused >> unused, possibleOnes << unused >> unused);
    }
}
