package dev.whet.lang.c.check;

import static dev.whet.lang.c.check.Conversions.convert;
import static dev.whet.lang.c.check.Synthesis.binary;
import static dev.whet.lang.c.check.Synthesis.choose;
import static dev.whet.lang.c.check.Synthesis.compare;

import dev.whet.ir.Constant;
import dev.whet.ir.eval.FloatLiterals;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.ComplexType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.Types;
import java.nio.charset.StandardCharsets;

/// The built-ins behind `<math.h>`: special values, classification and quiet comparisons.
final class FloatingBuiltins {
    private final BuiltinUse call;

    FloatingBuiltins(BuiltinUse call) {
        this.call = call;
    }

    /// The number of arguments of `__builtin_` and `stem`, or -1 if that is not one of these.
    static int argumentCount(String stem) {
        return switch (family(stem)) {
            case "inf", "huge_val" -> 0;
            case "nan", "nans", "fabs", "signbit" -> 1;
            case "isnan", "isinf", "finite", "isfinite", "isnormal", "isinf_sign" -> 1;
            case "isgreater", "isgreaterequal", "isless", "islessequal", "islessgreater", "isunordered", "complex" -> 2;
            case "fpclassify" -> 6;
            default -> -1;
        };
    }

    /// The name without the `f`, `l` or `q` that selects a type.
    private static String family(String stem) {
        if (stem.equals("infq") || stem.equals("huge_valq") || stem.equals("fabsq"))
            return stem.substring(0, stem.length() - 1);
        if (!stem.endsWith("f") && !stem.endsWith("l")) return stem;
        String shorter = stem.substring(0, stem.length() - 1);
        return switch (shorter) {
            case "inf", "huge_val", "nan", "nans", "fabs", "signbit", "isnan", "isinf", "finite" -> shorter;
            default -> stem;
        };
    }

    Expr expand(String stem) {
        call.requireArguments(argumentCount(stem), false);
        String family = family(stem);
        BasicType named = BasicType.DOUBLE;
        if (!family.equals(stem))
            named = stem.endsWith("f")
                    ? BasicType.FLOAT
                    : stem.endsWith("l") ? BasicType.LONG_DOUBLE : BasicType.FLOAT128;
        Expr result = switch (family) {
            case "inf", "huge_val" -> infinity(named);
            case "nan", "nans" -> nan(named, family.equals("nans"));
            case "fabs" -> magnitude(call.as(0, named));
            case "complex" -> complex();
            case "fpclassify" -> classify(call.save(floating(5)));
            case "finite" -> test(family, call.as(0, named));
            default -> {
                if (argumentCount(stem) == 2) yield quietComparison(family);
                yield test(family, family.equals(stem) ? floating(0) : call.as(0, named));
            }
        };
        return call.finish(result);
    }

    private Expr floating(int index) {
        Expr value = call.value(index);
        if (!value.type().isFloating()) throw call.reject("needs a floating value, not '" + value.type() + "'");
        return value;
    }

    private Expr infinity(CType type) {
        return new Expr.FloatingConstant(FloatLiterals.infinity(Arithmetic.irType(type)), type, call.position);
    }

    private Expr leastNormal(CType type) {
        String power = type.size() == 4 ? "0x1p-126" : type.size() == 8 ? "0x1p-1022" : "0x1p-16382";
        return new Expr.FloatingConstant(FloatLiterals.parse(Arithmetic.irType(type), power), type, call.position);
    }

    private Expr nan(BasicType type, boolean signaling) {
        Constant quiet = FloatLiterals.nan(Arithmetic.irType(type));
        long quietBit = Long.lowestOneBit(quiet.low());
        long payload = payload() & (quietBit - 1);
        if (signaling && payload == 0) payload = quietBit >>> 1;
        long bits = (signaling ? quiet.low() ^ quietBit : quiet.low()) | payload;
        return new Expr.FloatingConstant(Constant.ofBits(quiet.type(), bits, quiet.high()), type, call.position);
    }

    private long payload() {
        byte[] bytes = Strings.bytesOf(call.arguments.getFirst());
        if (bytes == null) throw call.reject("needs a string literal");
        try {
            return bytes.length == 1 ? 0 : Long.decode(new String(bytes, 0, bytes.length - 1, StandardCharsets.UTF_8));
        } catch (NumberFormatException _) {
            throw call.reject("needs a number in its string, or nothing");
        }
    }

    private Expr magnitude(Expr value) {
        return call.primitive(Builtin.FLOATING_ABSOLUTE, value.type(), value);
    }

    private Expr complex() {
        Expr real = floating(0);
        Expr imaginary = floating(1);
        if (!Types.compatible(real.type(), imaginary.type())) throw call.reject("needs two values of the same type");
        return call.primitive(Builtin.MAKE_COMPLEX, new ComplexType(Types.realPart(real.type())), real, imaginary);
    }

    private Expr test(String family, Expr operand) {
        Expr x = call.save(operand);
        Expr infinity = infinity(x.type());
        return switch (family) {
            case "isnan" -> compare(Relation.NOT_EQUAL, x, x);
            case "isinf" -> compare(Relation.EQUAL, magnitude(x), infinity);
            case "isinf_sign" -> {
                Expr negative = compare(Relation.EQUAL, new Expr.Negate(x, x.type(), call.position), infinity);
                yield binary(BinaryOperator.SUBTRACT, compare(Relation.EQUAL, x, infinity), negative);
            }
            case "isnormal" -> {
                Expr large = compare(Relation.GREATER_OR_EQUAL, magnitude(x), leastNormal(x.type()));
                yield binary(BinaryOperator.AND, large, compare(Relation.LESS, magnitude(x), infinity));
            }
            case "signbit" -> signBit(x);
            default -> compare(Relation.LESS, magnitude(x), infinity);
        };
    }

    private Expr signBit(Expr x) {
        Constant known = ConstantEvaluator.scalar(x);
        if (known != null) return call.integer(known.equals(ConstantEvaluator.scalar(magnitude(x))) ? 0 : 1);
        Expr.Lvalue copy = call.checker.synthesis.objectHolding(x, x.type());
        boolean extended = x.type().size() > 8;
        BasicType word = extended ? BasicType.SHORT : BasicType.integer(x.type().size(), true);
        Expr address = Places.address(copy, new PointerType(word), call.position);
        // In the wide types, the sign and the exponent are the last two bytes in use.
        int last = Arithmetic.irType(x.type()).bytes() / Short.BYTES - 1;
        if (extended) address = call.checker.operators.pointerAdd(address, call.integer(last), call.position);
        return compare(Relation.LESS, Synthesis.load(Synthesis.viewAs(address, word)), 0);
    }

    /// `__builtin_fpclassify(nan, infinite, normal, subnormal, zero, x)`
    private Expr classify(Expr x) {
        Expr size = magnitude(x);
        Expr small = choose(compare(Relation.EQUAL, x, 0), category(4), category(3));
        Expr finite = choose(compare(Relation.LESS, size, leastNormal(x.type())), small, category(2));
        Expr number = choose(compare(Relation.EQUAL, size, infinity(x.type())), category(1), finite);
        return choose(compare(Relation.EQUAL, x, x), number, category(0));
    }

    private Expr category(int index) {
        return call.integer(call.constant(index));
    }

    private Expr quietComparison(String family) {
        Expr left = call.value(0);
        Expr right = call.value(1);
        CType type = left.type().isReal() && right.type().isReal() ? Operators.commonType(left, right) : BasicType.VOID;
        if (!type.isFloating()) throw call.reject("needs floating values");
        Expr a = call.save(convert(left, type));
        Expr b = call.save(convert(right, type));
        return switch (family) {
            case "isgreater" -> compare(Relation.GREATER, a, b);
            case "isgreaterequal" -> compare(Relation.GREATER_OR_EQUAL, a, b);
            case "isless" -> compare(Relation.LESS, a, b);
            case "islessequal" -> compare(Relation.LESS_OR_EQUAL, a, b);
            case "isunordered" -> binary(BinaryOperator.OR, test("isnan", a), test("isnan", b));
            default -> binary(BinaryOperator.OR, compare(Relation.LESS, a, b), compare(Relation.LESS, b, a));
        };
    }
}
