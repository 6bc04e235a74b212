package dev.whet.lang.c.check;

import static dev.whet.lang.c.check.Conversions.convert;
import static dev.whet.lang.c.check.Synthesis.assign;
import static dev.whet.lang.c.check.Synthesis.binary;
import static dev.whet.lang.c.check.Synthesis.choose;
import static dev.whet.lang.c.check.Synthesis.compare;

import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.Types;
import org.jspecify.annotations.Nullable;

/// The built-ins that count and swap bits, and those that detect overflow.
final class IntegerBuiltins {
    private final BuiltinUse call;

    IntegerBuiltins(BuiltinUse call) {
        this.call = call;
    }

    /// The number of arguments of `__builtin_` and `stem`, or -1 if that is not one of these.
    static int argumentCount(String stem) {
        if (overflowOperator(stem) != null) return 3;
        return switch (withoutWidth(stem)) {
            case "clz", "ctz", "popcount", "parity", "ffs", "clrsb" -> 1;
            default ->
                switch (stem) {
                    case "bswap16", "bswap32", "bswap64", "bswap128" -> 1;
                    default -> -1;
                };
        };
    }

    /// `clz` for `clz`, `clzl` and `clzll`.
    private static String withoutWidth(String stem) {
        int suffix = stem.endsWith("ll") ? 2 : stem.endsWith("l") ? 1 : 0;
        return stem.substring(0, stem.length() - suffix);
    }

    private static @Nullable BinaryOperator overflowOperator(String stem) {
        int end = stem.indexOf('_');
        String rest = end < 0 ? "" : stem.substring(end);
        if (!rest.equals("_overflow") && !rest.equals("_overflow_p")) return null;
        return switch (stem.substring(0, end)) {
            case "add", "sadd", "saddl", "saddll", "uadd", "uaddl", "uaddll" -> BinaryOperator.ADD;
            case "sub", "ssub", "ssubl", "ssubll", "usub", "usubl", "usubll" -> BinaryOperator.SUBTRACT;
            case "mul", "smul", "smull", "smulll", "umul", "umull", "umulll" -> BinaryOperator.MULTIPLY;
            default -> null;
        };
    }

    Expr expand(String stem) {
        call.requireArguments(argumentCount(stem), false);
        BinaryOperator operator = overflowOperator(stem);
        if (operator != null) return call.finish(overflow(stem, operator));
        if (stem.startsWith("bswap")) {
            BasicType type = BasicType.integer(Integer.parseInt(stem.substring("bswap".length())) / 8, false);
            return call.finish(swapBytes(call.as(0, type)));
        }
        BasicType type = stem.endsWith("l") ? BasicType.UNSIGNED_LONG : BasicType.UNSIGNED_INT;
        return call.finish(convert(count(withoutWidth(stem), call.as(0, type)), BasicType.INT));
    }

    private Expr swapBytes(Expr value) {
        if (value.type().size() <= Long.BYTES) return call.primitive(Builtin.BYTE_SWAP, value.type(), value);
        Expr x = call.save(value);
        Expr upper = widest(swapBytes(convert(x, BasicType.UNSIGNED_LONG)));
        return either(
                binary(BinaryOperator.SHIFT_LEFT, upper, Long.SIZE),
                swapBytes(convert(upperHalf(x), BasicType.UNSIGNED_LONG)));
    }

    private Expr count(String what, Expr bits) {
        CType type = bits.type();
        return switch (what) {
            case "clz" -> call.primitive(Builtin.COUNT_LEADING_ZEROS, type, bits);
            case "ctz" -> call.primitive(Builtin.COUNT_TRAILING_ZEROS, type, bits);
            case "popcount" -> call.primitive(Builtin.POPULATION_COUNT, type, bits);
            case "parity" -> binary(BinaryOperator.AND, count("popcount", bits), 1);
            case "ffs" -> {
                Expr x = call.save(bits);
                yield choose(x, binary(BinaryOperator.ADD, count("ctz", x), 1), x);
            }
            default -> {
                // The redundant sign bits are the leading zeros of (x ^ x << 1) | 1.
                Expr x = call.save(bits);
                Expr changes = binary(BinaryOperator.XOR, x, binary(BinaryOperator.SHIFT_LEFT, x, 1));
                yield count("clz", binary(BinaryOperator.OR, changes, 1));
            }
        };
    }

    private Expr overflow(String stem, BinaryOperator operator) {
        BasicType fixed = fixedType(stem.substring(0, stem.indexOf('_')));
        boolean onlyAsks = stem.endsWith("_p");
        Expr a = call.save(fixed != null ? call.as(0, fixed) : integer(0));
        Expr b = call.save(fixed != null ? call.as(1, fixed) : integer(1));
        Expr third = fixed != null ? call.as(2, new PointerType(fixed)) : call.value(2);
        CType type = onlyAsks ? third.type() : third.type().pointee();
        if (type == null || !type.isInteger() || type.isBool() || type.has(CType.CONST)) {
            throw call.reject("needs " + (onlyAsks ? "an integer" : "a pointer to an integer") + " as argument 3");
        }
        if (Conversions.bitWidthOf(third) != 0) throw call.reject("is not supported for bit-fields");
        Expr destination = call.save(third);
        BasicType result = Types.realPart(type);
        boolean uniform = result.size() >= 4 && fitsIn(a, result) && fitsIn(b, result);
        Outcome outcome = uniform && operator != BinaryOperator.MULTIPLY
                ? inOwnWidth(operator, convert(a, result), convert(b, result), result)
                : inDoubleWidth(operator, a, b, result);
        if (!onlyAsks) call.run(assign(new Expr.Dereference(destination, type, call.position), outcome.value()));
        return convert(outcome.overflowed(), BasicType.BOOL);
    }

    /// The operand type that a name such as `uaddl` states, or null for the generic `add`, `sub` and `mul`.
    private static @Nullable BasicType fixedType(String name) {
        BasicType signed = switch (name.length() - "sadd".length()) {
            case 0 -> BasicType.INT;
            case 1 -> BasicType.LONG;
            case 2 -> BasicType.LONG_LONG;
            default -> null;
        };
        return signed != null && name.startsWith("u") ? signed.toUnsigned() : signed;
    }

    private Expr integer(int index) {
        Expr value = call.value(index);
        if (!value.type().isInteger()) throw call.reject("needs integers, not '" + value.type() + "'");
        return value;
    }

    /// Whether converting `value` to `type` surely keeps it.
    private static boolean fitsIn(Expr value, BasicType type) {
        CType from = value.type();
        if (value instanceof Expr.IntegerConstant constant && constant.value() >>> 31 == 0) return true;
        if (from.isSigned() == type.isSigned()) return from.size() <= type.size();
        return type.isSigned() && from.size() < type.size();
    }

    private record Outcome(Expr value, Expr overflowed) {}

    /// Adds or subtracts with wrapping. A signed result is wrong when its sign contradicts those of the operands.
    private Outcome inOwnWidth(BinaryOperator operator, Expr a, Expr b, BasicType type) {
        boolean adds = operator == BinaryOperator.ADD;
        Expr result = call.save(convert(binary(operator, convert(a, type.toUnsigned()), b), type));
        if (!type.isSigned()) return new Outcome(result, compare(Relation.LESS, adds ? result : a, adds ? a : b));
        Expr suspect = binary(BinaryOperator.XOR, b, adds ? result : a);
        Expr signs = binary(BinaryOperator.AND, binary(BinaryOperator.XOR, a, result), suspect);
        return new Outcome(result, compare(Relation.LESS, signs, 0));
    }

    /// Computes the exact result in a type twice as wide, and sees whether it survives the conversion.
    private Outcome inDoubleWidth(BinaryOperator operator, Expr a, Expr b, BasicType type) {
        long widest = Math.max(type.size(), Math.max(a.type().size(), b.type().size()));
        if (widest > 8)
            return operator == BinaryOperator.MULTIPLY ? wideProduct(a, b, type) : wideSum(operator, a, b, type);
        boolean signed = operator != BinaryOperator.MULTIPLY
                || a.type().isSigned()
                || b.type().isSigned();
        BasicType wide = BasicType.integer(widest <= 4 ? 8 : 16, signed);
        Expr exact = call.save(binary(operator, convert(a, wide), b));
        Expr result = convert(exact, type);
        return new Outcome(result, compare(Relation.NOT_EQUAL, exact, result));
    }

    /// Computes the exact result as 128 bits, and an `int` that holds the bits above them.
    private Outcome wideSum(BinaryOperator operator, Expr a, Expr b, BasicType type) {
        boolean adds = operator == BinaryOperator.ADD;
        Expr low = call.save(binary(operator, widest(a), b));
        Expr carry = compare(Relation.LESS, adds ? low : widest(a), adds ? a : b);
        Expr high = binary(operator, binary(operator, signWord(a), signWord(b)), carry);
        Expr result = convert(low, type);
        return new Outcome(
                result,
                either(compare(Relation.NOT_EQUAL, low, result), compare(Relation.NOT_EQUAL, high, signWord(result))));
    }

    /// Multiplies the magnitudes by halves, to see whether their product fits in 128 bits.
    private Outcome wideProduct(Expr a, Expr b, BasicType type) {
        Expr x = call.save(magnitude(a));
        Expr y = call.save(magnitude(b));
        Expr cross = binary(BinaryOperator.ADD, times(upperHalf(x), lowerHalf(y)), times(lowerHalf(x), upperHalf(y)));
        Expr carried = upperHalf(binary(BinaryOperator.ADD, cross, upperHalf(times(lowerHalf(x), lowerHalf(y)))));
        Expr tooLong = compare(Relation.NOT_EQUAL, either(carried, times(upperHalf(x), upperHalf(y))), 0);
        Expr size = call.save(times(x, y));
        Expr sign = choose(size, binary(BinaryOperator.XOR, signWord(a), signWord(b)), call.integer(0));
        Expr result = call.save(convert(times(widest(a), b), type));
        Expr changed = either(
                compare(Relation.NOT_EQUAL, size, magnitude(result)),
                compare(Relation.NOT_EQUAL, sign, signWord(result)));
        return new Outcome(result, either(tooLong, changed));
    }

    private static Expr widest(Expr value) {
        return convert(value, BasicType.UNSIGNED_INT128);
    }

    /// -1 for a negative value, and else 0.
    private static Expr signWord(Expr value) {
        return new Expr.Negate(compare(Relation.LESS, value, 0), BasicType.INT, value.position());
    }

    private static Expr magnitude(Expr value) {
        Expr negated = new Expr.Negate(widest(value), BasicType.UNSIGNED_INT128, value.position());
        return choose(compare(Relation.LESS, value, 0), negated, value);
    }

    private static Expr upperHalf(Expr value) {
        return binary(BinaryOperator.SHIFT_RIGHT, value, Long.SIZE);
    }

    private static Expr lowerHalf(Expr value) {
        return widest(convert(value, BasicType.UNSIGNED_LONG));
    }

    private static Expr times(Expr a, Expr b) {
        return binary(BinaryOperator.MULTIPLY, a, b);
    }

    private static Expr either(Expr a, Expr b) {
        return binary(BinaryOperator.OR, a, b);
    }
}
