package dev.whet.cli;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.CostModel;
import dev.whet.ir.Access;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Evaluator;
import dev.whet.target.x64.X64Target;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Builds random expressions of every operation and type that x86-64 supports, and knows their values.
///
/// A leaf is a constant, a load, a value that was used before, or a register with junk above its bits: each reaches
/// another form of instruction.
final class RandomExpressions {
    record Known(Value value, Constant constant) {}

    static final List<Type> INTEGERS = List.of(Type.I8, Type.I16, Type.I32, Type.I64);
    static final List<Type> TYPES = Stream.of(Type.values())
            .filter(type -> type != Type.VOID && type != Type.I128 && type != Type.PTR && !type.isWide())
            .toList();

    private static final List<Type> WORDS = List.of(Type.I32, Type.I64);
    private static final List<Type> FLOATS = List.of(Type.F32, Type.F64, Type.F80);
    private static final long[] EDGES = {
        0,
        0,
        1,
        1,
        1,
        -1,
        2,
        3,
        4,
        5,
        8,
        9,
        10,
        15,
        31,
        45,
        63,
        127,
        128,
        255,
        0xFFFF,
        1L << 31,
        0xFFFF_FFFFL,
        1L << 40,
        Long.MIN_VALUE
    };
    private static final double[] NUMBERS = {
        0, -0.0, 1, -1.5, 0.1, 3e9, 1e19, -7e5, Double.NaN, Double.POSITIVE_INFINITY
    };

    private final Random random;
    private final Builder builder;
    private final CostModel costs = new X64Target().costs();
    private final List<Known> earlier = new ArrayList<>();

    RandomExpressions(Random random, Builder builder) {
        this.random = random;
        this.builder = builder;
    }

    <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Known expression(Type type, int depth) {
        Known known = null;
        while (known == null) {
            known = depth == 0 || random.nextInt(8) == 0 ? leaf(type) : operation(type, depth - 1);
        }
        earlier.add(known);
        return known;
    }

    /// The operation's result, or null if that is undefined or a NaN, whose bits are the processor's choice.
    @Nullable
    Known apply(Op op, Type type, int lane, Known... operands) {
        Constant[] constants = Stream.of(operands).map(Known::constant).toArray(Constant[]::new);
        Constant result = Evaluator.evaluate(op, type, lane, Module.Rounding.NEAREST, constants);
        if (result == null || hasNaN(result) || isPoison(op, constants[0], result)) return null;
        Instruction instruction =
                builder.emit(op, type, Stream.of(operands).map(Known::value).toArray(Value[]::new));
        instruction.setImmediate(lane);
        return new Known(instruction.result(), result);
    }

    private @Nullable Known operation(Type type, int depth) {
        Op op = anyOf(List.of(Op.values()));
        if (op == Op.SELECT || (op == Op.BRANCH && !type.isVector())) return choice(op, type, depth);
        if (op.isComparison()) return type == Type.I32 ? comparison(depth) : null;
        if (op.isConversion()) {
            List<Type> sources =
                    TYPES.stream().filter(source -> converts(op, source, type)).toList();
            return sources.isEmpty() ? null : apply(op, type, 0, expression(anyOf(sources), depth));
        }
        if (op == Op.SPLAT || op == Op.INSERT_LANE || op == Op.EXTRACT_LANE) return laneOperation(op, type, depth);
        if (!isArithmeticOn(op, type)) return null;
        Known first = expression(type, depth);
        if (op.arity() == 1) return apply(op, type, 0, first);
        if (type.isVector() && (op == Op.SHL || op == Op.LSHR || op == Op.ASHR)) {
            Constant count = evaluate(Op.SPLAT, type, constant(type.lane()));
            return apply(op, type, 0, first, new Known(count, count));
        }
        Known second = expression(type, random.nextInt(depth + 1));
        if (op.mayTrap() && apply(anyOf(List.of(Op.SDIV, Op.UREM)), type, 0, first, second) instanceof Known partner) {
            earlier.add(partner);
        }
        return apply(op, type, 0, first, second);
    }

    private boolean isArithmeticOn(Op op, Type type) {
        if (type.isVector() && !costs.supports(op, type)) return false;
        return switch (op) {
            case FADD, FSUB, FMUL, FDIV, FNEG, FABS, FSQRT -> type.lane().isFloat();
            case SMULH, UMULH, CLZ, CTZ -> WORDS.contains(type);
            default ->
                op.compareTo(Op.ADD) >= 0
                        && op.compareTo(Op.BSWAP) <= 0
                        && type.lane().isInteger();
        };
    }

    private static boolean converts(Op op, Type from, Type to) {
        return switch (op) {
            case SEXT, ZEXT -> from.isInteger() && to.isInteger() && from.bits() < to.bits();
            case TRUNC -> from.isInteger() && to.isInteger() && from.bits() > to.bits();
            case FCONVERT -> from.isFloat() && to.isFloat() && from != to;
            case SITOF, UITOF -> WORDS.contains(from) && to.isFloat();
            case FTOSI, FTOUI -> from.isFloat() && WORDS.contains(to);
            default -> from != to && from.bits() == to.bits();
        };
    }

    private @Nullable Known laneOperation(Op op, Type type, int depth) {
        if (op == Op.EXTRACT_LANE) {
            Type vector = anyOf(TYPES);
            if (!vector.isVector() || vector.lane() != type) return null;
            return apply(op, type, random.nextInt(vector.lanes()), expression(vector, depth));
        }
        if (!type.isVector()) return null;
        Known scalar = expression(type.lane(), depth);
        return op == Op.SPLAT
                ? apply(op, type, 0, scalar)
                : apply(op, type, random.nextInt(type.lanes()), expression(type, depth), scalar);
    }

    private Known comparison(int depth) {
        Op op = anyOf(Stream.of(Op.values()).filter(Op::isComparison).toList());
        Type type = anyOf(op.isIntegerComparison() ? INTEGERS : FLOATS);
        return requireNonNull(apply(op, Type.I32, 0, expression(type, depth), expression(type, 0)));
    }

    private @Nullable Known choice(Op op, Type type, int depth) {
        Known ifTrue = expression(type, random.nextInt(depth + 1));
        Known ifFalse = expression(type, 0);
        Known condition = switch (random.nextInt(4)) {
            case 0 -> expression(anyOf(INTEGERS), depth);
            case 1 -> type.isVector() ? null : apply(type.isFloat() ? Op.FLT : Op.SLT, Type.I32, 0, ifTrue, ifFalse);
            default -> comparison(depth);
        };
        if (condition == null) return null;
        if (op == Op.SELECT) return apply(op, type, 0, condition, ifTrue, ifFalse);
        Block otherwise = builder.function().newBlock();
        Block join = builder.function().newBlock();
        builder.branch(condition.value(), join, otherwise);
        builder.moveToEnd(otherwise);
        builder.jump(join);
        builder.moveToEnd(join);
        Value merged =
                builder.emit(Op.PHI, type, ifTrue.value(), ifFalse.value()).result();
        return new Known(merged, (condition.constant().isZero() ? ifFalse : ifTrue).constant());
    }

    private Known leaf(Type type) {
        Constant constant = constant(type);
        List<Known> old =
                earlier.stream().filter(known -> known.value().type() == type).toList();
        return switch (random.nextInt(5)) {
            case 0, 1 -> new Known(constant, constant);
            case 2 ->
                new Known(
                        builder.load(type, addressOf(constant), 0, Access.aligned(type.alignment()))
                                .result(),
                        constant);
            case 3 -> old.isEmpty() ? leaf(type) : anyOf(old);
            default -> new Known(inRegister(constant), constant);
        };
    }

    private Value inRegister(Constant constant) {
        Type type = constant.type();
        if (!type.isInteger()) return builder.unary(Op.OPAQUE, constant);
        Value junk = Constant.i64(constant.unsigned() | (random.nextLong() & ~type.mask()));
        return builder.resize(builder.unary(Op.OPAQUE, junk), type, false);
    }

    /// The address of a new global that holds the constant, perhaps as a sum with a scaled index.
    Value addressOf(Constant constant) {
        Module module = builder.function().module();
        Global global = module.add(new Global(builder.function().name() + "."
                + builder.function().newRegister(Type.I8).id()));
        ByteBuffer bytes = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
        global.define(16, bytes.putLong(constant.low()).putLong(constant.high()).array(), List.of());
        global.setAlignment(16);
        if (random.nextBoolean()) return global.address();
        int index = random.nextInt(-40, 40);
        int step = random.nextInt(3);
        int shift = random.nextInt(5);
        Value scaled = builder.binary(Op.SHL, builder.binary(Op.ADD, inRegister(Constant.i64(index)), step), shift);
        Value base = random.nextBoolean() ? global.address() : builder.unary(Op.OPAQUE, global.address());
        return builder.offset(builder.binary(Op.PTRADD, base, scaled), -((long) (index + step) << shift));
    }

    Constant constant(Type type) {
        if (type.isInteger()) {
            return Constant.of(type, random.nextInt(4) == 0 ? random.nextLong() : EDGES[random.nextInt(EDGES.length)]);
        }
        if (type.isFloat()) {
            Constant number = Constant.f64(NUMBERS[random.nextInt(NUMBERS.length)]);
            return type == Type.F64 ? number : evaluate(Op.FCONVERT, type, number);
        }
        return Constant.ofBits(type, random.nextLong(), random.nextLong());
    }

    private static boolean isPoison(Op op, Constant operand, Constant result) {
        return switch (op) {
            case CLZ, CTZ -> operand.isZero();
            case FTOSI, FTOUI -> {
                double number = operand.type() == Type.F64
                        ? operand.toDouble()
                        : evaluate(Op.FCONVERT, Type.F64, operand).toDouble();
                double limit = Math.scalb(1.0, result.type().bits() - (op == Op.FTOSI ? 1 : 0));
                yield !(number < limit && number > (op == Op.FTOSI ? -limit : -1));
            }
            default -> false;
        };
    }

    private static boolean hasNaN(Constant constant) {
        Type type = constant.type();
        if (!type.isVector())
            return type.isFloat()
                    && !evaluate(Op.FUNORDERED, Type.I32, constant, constant).isZero();
        return IntStream.range(0, type.lanes())
                .mapToObj(lane ->
                        Evaluator.evaluate(Op.EXTRACT_LANE, type.lane(), lane, Module.Rounding.NEAREST, constant))
                .anyMatch(lane -> hasNaN(requireNonNull(lane)));
    }

    private static Constant evaluate(Op op, Type type, Constant... operands) {
        return requireNonNull(Evaluator.evaluate(op, type, 0, Module.Rounding.NEAREST, operands));
    }
}
