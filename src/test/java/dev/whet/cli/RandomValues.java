package dev.whet.cli;

import dev.whet.ir.Type;
import dev.whet.rules.Arithmetic;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The variables of a [RandomFunction] and expressions over them, as IR text. No result is poison and nothing traps.
final class RandomValues {
    static final List<Type> INTEGERS = List.of(Type.I8, Type.I16, Type.I32, Type.I32, Type.I64, Type.I64);
    static final List<Type> STORABLE =
            Stream.concat(INTEGERS.stream(), Stream.of(Type.F32, Type.F64)).toList();

    private static final List<Type> ALL = Stream.of(STORABLE, STORABLE, List.of(Type.I128, Type.F80))
            .flatMap(List::stream)
            .toList();

    record Operand(String name, Type type) {
        @Override
        public String toString() {
            return name;
        }
    }

    final List<Operand> variables = new ArrayList<>();
    /// Values that may be read but not assigned.
    final List<Operand> counters = new ArrayList<>();

    private final SplittableRandom random;
    private final StringBuilder text;
    private int names;

    RandomValues(SplittableRandom random, StringBuilder text) {
        this.random = random;
        this.text = text;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    Type anyType() {
        return pick(ALL);
    }

    void line(String format, Object... arguments) {
        text.append("    ").append(format.formatted(arguments)).append('\n');
    }

    Operand fresh(Type type) {
        return new Operand("%v" + names++, type);
    }

    Operand emit(String opcode, Type type, Object... operands) {
        return assign(fresh(type), opcode, operands);
    }

    Operand assign(Operand target, String opcode, Object... operands) {
        line("%s = %s %s %s", target, opcode, target.type(), listOf(operands));
        return target;
    }

    Operand compare(String opcode, Operand left, Object right) {
        Operand result = fresh(Type.I32);
        line("%s = %s %s %s, %s", result, opcode, left.type(), left, right);
        return result;
    }

    static String listOf(Object... operands) {
        return Stream.of(operands).map(Object::toString).collect(Collectors.joining(", "));
    }

    Operand expression(Type type, int depth) {
        if (depth == 0 || random.nextInt(6) == 0) return leaf(type);
        return switch (random.nextInt(10)) {
            case 0 -> emit("select", type, condition(), expression(type, depth - 1), second(type, 0));
            case 1 -> convert(expression(anyType(), depth - 1), type);
            default -> type.isFloat() ? real(type, depth - 1) : integer(type, depth - 1);
        };
    }

    Operand condition() {
        Operand left = random.nextInt(3) == 0 ? expression(anyType(), 1) : anyVariable();
        String opcode = left.type().isFloat()
                ? pick("feq", "fne", "flt", "fle", "fgt", "fge", "funordered")
                : pick("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");
        Operand test = compare(opcode, left, second(left.type(), 0));
        return random.nextInt(6) == 0 ? emit(pick("and", "or", "xor"), Type.I32, test, condition()) : test;
    }

    Operand convert(Operand value, Type type) {
        Type from = value.type();
        if (from == type) return value;
        if (from.isFloat()) return type.isFloat() ? emit("fconvert", type, value) : convert(toInteger(value), type);
        if (type.isFloat()) {
            return emit(pick("sitof", "uitof"), type, from.bits() < Integer.SIZE ? convert(value, Type.I32) : value);
        }
        return emit(from.bits() > type.bits() ? "trunc" : pick("sext", "zext"), type, value);
    }

    /// The bits of a NaN depend on the order of operands, so none is let out.
    Operand withoutNaN(Operand value) {
        return value.type().isFloat()
                ? emit("select", value.type(), compare("funordered", value, value), "0.5", value)
                : value;
    }

    /// A number that depends on nearly all the bits of a value.
    Operand digest(Operand value) {
        Type type = value.type();
        if (type == Type.I128) {
            return emit("xor", Type.I64, convert(value, Type.I64), convert(emit("lshr", type, value, 64), Type.I64));
        }
        return type.isFloat()
                ? emit("bitcast", Type.I64, withoutNaN(convert(value, Type.F64)))
                : convert(value, Type.I64);
    }

    String constant(Type type) {
        if (type.isFloat())
            return pick("0.0", "-0.0", "1.0", "-1.0", "2.0", "0.25", "0.1", "3.0", "-7.5", "1e10", "inf");
        int bits = Math.min(type.bits(), Long.SIZE);
        long bit = 1L << random.nextInt(bits);
        long value = switch (random.nextInt(8)) {
            case 0 -> bit;
            case 1 -> bit - 1;
            case 2 -> -bit;
            case 3 -> random.nextLong();
            case 4 -> random.nextInt(bits + 1);
            default -> random.nextInt(-2, 9);
        };
        return Long.toString(Arithmetic.wrap(value, bits));
    }

    private Operand anyVariable() {
        return pick(counters.isEmpty() || random.nextInt(4) > 0 ? variables : counters);
    }

    private Operand leaf(Type type) {
        if (random.nextInt(8) == 0) return emit("copy", type, constant(type));
        Operand first = anyVariable();
        return convert(first.type() == type ? first : anyVariable(), type);
    }

    private Object second(Type type, int depth) {
        return random.nextBoolean() ? constant(type) : expression(type, depth);
    }

    private Operand real(Type type, int depth) {
        Operand left = expression(type, depth);
        if (random.nextInt(4) == 0) return emit(pick("fneg", "fabs", "fsqrt"), type, left);
        return emit(pick("fadd", "fsub", "fmul", "fdiv"), type, left, second(type, depth));
    }

    private Operand integer(Type type, int depth) {
        boolean isWord = type == Type.I32 || type == Type.I64;
        int kind = random.nextInt(16);
        if (kind == 0) return convert(condition(), type);
        if (kind <= 2 && isWord) return withoutOverflow(type, depth);
        Operand left = expression(type, depth);
        if (kind == 3)
            return emit(
                    type == Type.I8 || type == Type.I128 ? pick("neg", "not") : pick("neg", "not", "bswap", "popcount"),
                    type,
                    left);
        if (kind == 4) return emit(pick("sdiv", "udiv", "srem", "urem"), type, left, divisor(type, depth));
        if (kind == 5 && isWord) {
            return random.nextBoolean()
                    ? emit(pick("clz", "ctz"), type, emit("or", type, left, 1 << random.nextInt(31)))
                    : emit(pick("smulh", "umulh"), type, left, second(type, depth));
        }
        String opcode = kind <= 8
                ? pick("shl", "lshr", "ashr", type == Type.I128 ? "shl" : pick("rotl", "rotr"))
                : pick("add", "add", "sub", "mul", "and", "or", "xor");
        return emit(opcode, type, left, second(type, depth));
    }

    /// Arithmetic on extended bytes, which cannot overflow.
    private Operand withoutOverflow(Type type, int depth) {
        Operand result = convert(expression(Type.I8, depth), type);
        for (int steps = 1 + random.nextInt(2); steps > 0; steps--) {
            Object right = random.nextBoolean() ? random.nextInt(-9, 99) : convert(expression(Type.I8, 0), type);
            result = emit(pick("add nsw", "sub nsw", "mul nsw"), type, result, right);
        }
        return result;
    }

    /// Neither 0 nor -1.
    private Object divisor(Type type, int depth) {
        String constant = constant(type);
        if (random.nextBoolean() && !constant.equals("0") && !constant.equals("-1")) return constant;
        Operand any = expression(type, depth);
        return emit("select", type, compare("ugt", emit("add", type, any, 1), 1), any, 7);
    }

    private Operand toInteger(Operand real) {
        boolean signed = random.nextBoolean();
        Operand magnitude = emit("fabs", real.type(), real);
        Type type = random.nextBoolean() ? Type.I32 : Type.I64;
        Operand fits =
                compare("flt", magnitude, type == Type.I32 ? (signed ? "2e9" : "4e9") : (signed ? "9e18" : "18e18"));
        return emit("select", type, fits, signed ? emit("ftosi", type, real) : emit("ftoui", type, magnitude), 3);
    }
}
