package dev.whet.prove;

import dev.whet.ir.Op;
import dev.whet.ir.Type;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The IR's pure operations in SMT-LIB: the values that the evaluator gives, and where they are poison or may trap.
///
/// Poison spreads through everything but the unchosen side of a `select`. All NaNs are one value, and arithmetic rounds
/// in either of the modes that a module can have.
final class Operations {
    /// An IR value. Its term is a bit-vector, or a floating-point number if its type is.
    record Datum(Type type, String term, String poison) {
        Bits bits() {
            return new Bits(term, type.bits());
        }
    }

    private final Query query;
    /// The bits that floating-point numbers were made of, which tell one NaN from another.
    private final Map<String, Bits> encodings = new HashMap<>();
    private @Nullable String rounding;

    Operations(Query query) {
        this.query = query;
    }

    Datum fromBits(Type type, Bits bits, String poison) {
        if (!type.isFloat()) return new Datum(type, query.name(bits).term(), poison);
        query.require(Tactic.FLOAT_CIRCUIT);
        String number = query.name(sort(type), Logic.call(toFloat(type), bits.term()));
        encodings.put(number, bits);
        return new Datum(type, number, poison);
    }

    /// The bits of a value. Those of a computed NaN are the processor's choice, so here the solver's.
    Bits toBits(Datum datum) {
        if (!datum.type().isFloat()) return datum.bits();
        return encodings.computeIfAbsent(datum.term(), number -> {
            Bits bits = query.unknownBits(datum.type().bits());
            query.assume(Logic.equal(Logic.call(toFloat(datum.type()), bits.term()), number));
            return bits;
        });
    }

    /// @param flag whether the operation has `nsw` or `exact`, of which it can have only one
    Datum apply(Op op, Type type, String flag, List<Datum> operands) {
        Datum left = operands.getFirst();
        Datum right = operands.getLast();
        if (op == Op.BITCAST) return fromBits(type, toBits(left), left.poison());
        if (op == Op.SELECT) {
            String isZero = left.bits().is(0);
            Datum middle = operands.get(1);
            String poison = Logic.or(left.poison(), Logic.choose(isZero, right.poison(), middle.poison()));
            return named(type, Logic.choose(isZero, right.term(), middle.term()), poison);
        }
        String broken = flag.equals(Logic.FALSE) ? flag : Logic.and(flag, breaksFlag(op, left.bits(), right.bits()));
        String poison = Logic.or(left.poison(), right.poison(), broken, isOutOfRange(op, type, left));
        return named(type, value(op, type, left, right), poison);
    }

    /// A poison operand is an arbitrary value, so it may be the one that traps.
    static String mayTrap(Op op, List<Datum> operands) {
        if (!op.mayTrap()) return Logic.FALSE;
        Datum dividend = operands.getFirst();
        Datum divisor = operands.getLast();
        String isLeast = Logic.or(
                dividend.poison(), dividend.bits().is(1L << (dividend.type().bits() - 1)));
        String overflows = Logic.and(
                Logic.of(op == Op.SDIV || op == Op.SREM),
                isLeast,
                divisor.bits().is(-1));
        return Logic.or(divisor.poison(), divisor.bits().is(0), overflows);
    }

    /// Whether this is a power of two whose reciprocal is a normal number.
    String hasExactReciprocal(Datum constant) {
        int fraction = precision(constant.type()) - 1;
        int exponentBits = constant.type().bits() - 1 - fraction;
        Bits exponent = toBits(constant).slice(fraction, exponentBits);
        return Logic.and(
                toBits(constant).slice(0, fraction).is(0), exponent.test("bvugt", 0), exponent.test("bvult", -2));
    }

    static String fitsF32(Datum constant) {
        String narrowed = Logic.call(toFloat(Type.F32), "RNE", constant.term());
        return Logic.call("fp.eq", constant.term(), Logic.call(toFloat(constant.type()), "RNE", narrowed));
    }

    private Datum named(Type type, String term, String poison) {
        if (type.isFloat()) query.require(Tactic.FLOAT_CIRCUIT);
        return new Datum(type, query.name(sort(type), term), query.nameTruth(poison));
    }

    private String value(Op op, Type type, Datum left, Datum right) {
        if (op.isComparison()) {
            Bits one = Bits.of(1, Integer.SIZE);
            return Bits.choose(compare(op, left.term(), right.term()), one, Bits.of(0, Integer.SIZE))
                    .term();
        }
        return type.isFloat() || left.type().isFloat()
                ? floating(op, type, left.term(), right.term())
                : integer(op, type.bits(), left.bits(), right.bits()).term();
    }

    private static String compare(Op op, String left, String right) {
        return switch (op) {
            case EQ -> Logic.equal(left, right);
            case NE -> Logic.not(Logic.equal(left, right));
            case FEQ, FLT, FGT -> Logic.call("fp." + op.mnemonic().substring(1), left, right);
            case FLE -> Logic.call("fp.leq", left, right);
            case FGE -> Logic.call("fp.geq", left, right);
            case FNE -> Logic.not(compare(Op.FEQ, left, right));
            case FUNORDERED -> Logic.or(Logic.call("fp.isNaN", left), Logic.call("fp.isNaN", right));
            default -> Logic.call("bv" + op.mnemonic(), left, right);
        };
    }

    private static Bits integer(Op op, int width, Bits left, Bits right) {
        String namesake = "bv" + op.mnemonic();
        return switch (op) {
            case ADD, SUB, MUL, SDIV, UDIV, SREM, UREM, AND, OR, XOR -> left.apply(namesake, right);
            case PTRADD -> left.apply("bvadd", right);
            case NEG, NOT -> left.apply(namesake);
            case SHL, LSHR, ASHR -> left.apply(namesake, right.asShiftCount());
            case ROTL -> rotateLeft(left, right);
            case ROTR -> rotateLeft(left, right.apply("bvneg"));
            case SMULH ->
                left.signed(2 * width).apply("bvmul", right.signed(2 * width)).slice(width, width);
            case UMULH ->
                left.unsigned(2 * width)
                        .apply("bvmul", right.unsigned(2 * width))
                        .slice(width, width);
            case SEXT, TRUNC -> left.signed(width);
            case ZEXT -> left.unsigned(width);
            case CLZ -> Bits.of(width, width).apply("bvsub", left.bitLength().unsigned(width));
            case CTZ -> left.trailingZeros().unsigned(width);
            case POPCOUNT -> left.bitCount().unsigned(width);
            case BSWAP ->
                IntStream.range(0, width / Byte.SIZE)
                        .mapToObj(i -> left.slice(i * Byte.SIZE, Byte.SIZE))
                        .reduce(Bits::above)
                        .orElseThrow();
            default -> throw new IllegalArgumentException("'" + op.mnemonic() + "' has no translation");
        };
    }

    private static Bits rotateLeft(Bits value, Bits count) {
        int width = value.width();
        Bits back = count.apply("bvneg").apply("bvand", width - 1L);
        return value.apply("bvshl", count.apply("bvand", width - 1L)).apply("bvor", value.apply("bvlshr", back));
    }

    private String floating(Op op, Type type, String left, String right) {
        String namesake = "fp." + op.mnemonic().substring(1);
        return switch (op) {
            case FADD, FSUB, FMUL, FDIV -> Logic.call(namesake, rounding(), left, right);
            case FNEG, FABS -> Logic.call(namesake, left);
            case FSQRT -> Logic.call(namesake, rounding(), left);
            case FCONVERT, SITOF -> Logic.call(toFloat(type), rounding(), left);
            case UITOF -> Logic.call(indexed("to_fp_unsigned", type), rounding(), left);
            case FTOSI -> Logic.call("(_ fp.to_sbv " + type.bits() + ")", "RTZ", left);
            case FTOUI -> Logic.call("(_ fp.to_ubv " + type.bits() + ")", "RTZ", left);
            default -> throw new IllegalArgumentException("'" + op.mnemonic() + "' has no translation");
        };
    }

    private static String breaksFlag(Op op, Bits left, Bits right) {
        int width = left.width();
        return switch (op) {
            case ADD, SUB, MUL -> left.overflows("bv" + op.mnemonic(), right);
            case NEG -> left.is(1L << (width - 1));
            case SHL ->
                Logic.not(integer(Op.ASHR, width, integer(op, width, left, right), right)
                        .is(left));
            case LSHR, ASHR ->
                Logic.not(integer(Op.SHL, width, integer(op, width, left, right), right)
                        .is(left));
            case SDIV -> Logic.not(left.apply("bvsrem", right).is(0));
            case UDIV -> Logic.not(left.apply("bvurem", right).is(0));
            default -> throw new IllegalArgumentException("'" + op.mnemonic() + "' has no flag");
        };
    }

    private static String isOutOfRange(Op op, Type type, Datum operand) {
        if (op == Op.CLZ || op == Op.CTZ) return operand.bits().is(0);
        if (op != Op.FTOSI && op != Op.FTOUI) return Logic.FALSE;
        BigInteger limit = BigInteger.TWO.pow(op == Op.FTOSI ? type.bits() - 1 : type.bits());
        String above = Logic.call(toFloat(operand.type()), "RNE", limit + ".0");
        String least = op == Op.FTOSI ? Logic.call("fp.neg", above) : indexed("+zero", operand.type());
        String whole = Logic.call("fp.roundToIntegral", "RTZ", operand.term());
        return Logic.not(Logic.and(Logic.call("fp.leq", least, whole), Logic.call("fp.lt", whole, above)));
    }

    String rounding() {
        if (rounding == null) {
            String truncates = query.unknownTruth();
            query.show(truncates, "the module rounds toward zero");
            rounding = Logic.choose(truncates, "RTZ", "RNE");
        }
        return rounding;
    }

    private static String sort(Type type) {
        return type.isFloat() ? indexed("FloatingPoint", type) : Bits.sort(type.bits());
    }

    private static String toFloat(Type type) {
        return indexed("to_fp", type);
    }

    private static String indexed(String symbol, Type type) {
        return "(_ " + symbol + " " + (type.bits() - precision(type)) + " " + precision(type) + ")";
    }

    private static int precision(Type type) {
        return type == Type.F32 ? Float.PRECISION : Double.PRECISION;
    }
}
