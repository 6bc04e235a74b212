package dev.whet.prove;

import static java.util.Objects.requireNonNull;

import dev.whet.rules.Arithmetic;
import dev.whet.rules.Primitive;
import dev.whet.rules.Term;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Guards and computed constants in SMT-LIB, with the meaning that [Arithmetic] gives them.
///
/// They compute in 64 bits, but a number is held in only as many as it can need, and stands for their sign extension.
/// Otherwise a rule about bytes would cost the solver a 64-bit multiplier.
final class Expressions {
    /// What a vocabulary knows about the values that a pattern matched.
    interface Matched {
        /// The signed value of a constant.
        Bits constant(String variable);

        int width(String variable);

        /// The answer to one of the vocabulary's other questions that gives a number.
        Bits number(String primitive, String variable);

        String truth(String primitive, List<String> variables);
    }

    private static final Map<String, String> FUNCTIONS = Map.ofEntries(
            Map.entry("+", "bvadd"),
            Map.entry("-", "bvsub"),
            Map.entry("*", "bvmul"),
            Map.entry("&", "bvand"),
            Map.entry("|", "bvor"),
            Map.entry("^", "bvxor"),
            Map.entry("<<", "bvshl"),
            Map.entry(">>", "bvashr"),
            Map.entry(">>>", "bvlshr"),
            Map.entry("=", "="),
            Map.entry("!=", "distinct"),
            Map.entry("<", "bvslt"),
            Map.entry("<=", "bvsle"),
            Map.entry(">", "bvsgt"),
            Map.entry(">=", "bvsge"),
            Map.entry("u<", "bvult"),
            Map.entry("u<=", "bvule"),
            Map.entry("min", "bvslt"),
            Map.entry("max", "bvsgt"),
            Map.entry("sum-fits", "bvadd"),
            Map.entry("difference-fits", "bvsub"),
            Map.entry("product-fits", "bvmul"));

    private final Query query;
    private final Matched matched;

    Expressions(Query query, Matched matched) {
        this.query = query;
        this.matched = matched;
    }

    String truth(Term term) {
        Long answer = known(term);
        if (answer != null) return Logic.of(answer != 0);
        Term.Call call = (Term.Call) term;
        String name = call.primitive().name();
        List<Term> arguments = call.arguments();
        if (asksAboutValues(call)) return matched.truth(name, variables(call));
        if (name.equals("=") && arguments.getLast().equals(new Term.Whole(1)) && isBitCount(arguments.getFirst())) {
            return isOneBit(
                    full(number(((Term.Call) arguments.getFirst()).arguments().getFirst())));
        }
        return switch (name) {
            case "&&" -> Logic.and(truth(arguments.getFirst()), truth(arguments.getLast()));
            case "||" -> Logic.or(truth(arguments.getFirst()), truth(arguments.getLast()));
            case "!" -> Logic.not(truth(arguments.getFirst()));
            case "sum-fits", "difference-fits", "product-fits" -> {
                Bits exact = query.name(exactly(function(name), number(arguments.get(0)), number(arguments.get(1))));
                yield compare("=", exact, wrap(exact, arguments.get(2)));
            }
            default -> compare(function(name), number(arguments.getFirst()), number(arguments.getLast()));
        };
    }

    Bits number(Term term) {
        Long value = known(term);
        if (value != null) return Bits.of(value, BigInteger.valueOf(value).bitLength() + 1);
        if (term instanceof Term.Variable variable) return matched.constant(variable.name());
        Term.Call call = (Term.Call) term;
        String name = call.primitive().name();
        if (asksAboutValues(call)) return matched.number(name, variables(call).getFirst());
        Bits result = compute(name, call.arguments());
        return query.name(result.signed(Math.min(result.width(), Long.SIZE)));
    }

    private Bits compute(String name, List<Term> arguments) {
        if (name.equals("if"))
            return choose(truth(arguments.get(0)), number(arguments.get(1)), number(arguments.get(2)));
        Bits left = number(arguments.getFirst());
        if (name.equals("wrap")) return wrap(left, arguments.getLast());
        if (arguments.size() == 1) return unary(name, left);
        Bits right = number(arguments.getLast());
        return switch (name) {
            case "+", "-", "*" -> exactly(function(name), left, right);
            case "&", "|", "^" -> inWidth(wider(left, right), function(name), left, right);
            case "/" -> choose(right.is(0), Bits.of(0, 1), inWidth(wider(left, right) + 1, "bvsdiv", left, right));
            case "%" -> inWidth(wider(left, right), "bvsrem", left, right);
            case "min", "max" -> choose(compare(function(name), left, right), left, right);
            default -> full(left).apply(function(name), full(right).asShiftCount());
        };
    }

    private Bits unary(String name, Bits argument) {
        Bits full = query.name(full(argument));
        return switch (name) {
            case "~" -> argument.apply("bvnot");
            case "mask" -> {
                Bits ones = Bits.of(-1, Long.SIZE).apply("bvshl", full).apply("bvnot");
                yield choose(full.isNegative(), Bits.of(0, 1), ones);
            }
            case "trailing-zeros" -> choose(argument.is(0), Bits.of(Long.SIZE, Byte.SIZE), argument.trailingZeros());
            case "bit-length" -> bitLength(full);
            case "bit-count" -> full.bitCount();
            default -> throw new IllegalArgumentException("no primitive '" + name + "'");
        };
    }

    private Bits bitLength(Bits value) {
        Bits length = query.name(value.bitLength());
        // Each case also spells out the high bits, so that the solver can cut away the gates that they mask.
        query.suggestCases(IntStream.rangeClosed(0, Long.SIZE)
                .mapToObj(n -> Logic.and(
                        length.is(n),
                        n == 0
                                ? value.is(0)
                                : value.slice(n - 1, Long.SIZE + 1 - n).is(1)))
                .toList());
        return length;
    }

    private Bits wrap(Bits value, Term bits) {
        Long width = known(bits);
        if (width != null) {
            return value.signed(Math.clamp(width, 1, Math.min(value.width(), Long.SIZE)));
        }
        Bits count = full(number(bits));
        Bits unused = Bits.of(Long.SIZE, Long.SIZE).apply("bvsub", count);
        unused = choose(count.test("bvsgt", Long.SIZE), Bits.of(0, 1), unused);
        unused = query.name(choose(count.test("bvslt", 1), Bits.of(Long.SIZE - 1, Long.SIZE), unused));
        return full(value).apply("bvshl", unused).apply("bvashr", unused);
    }

    /// The value of an expression that depends only on types, or else null.
    private @Nullable Long known(Term term) {
        if (term instanceof Term.Whole(long value)) return value;
        if (!(term instanceof Term.Call call)) return null;
        String name = call.primitive().name();
        if (name.equals("width")) return (long) matched.width(variables(call).getFirst());
        if (asksAboutValues(call)) return null;
        long[] values = new long[3];
        for (int i = 0; i < call.arguments().size(); i++) {
            Long value = known(call.arguments().get(i));
            if (value == null) return null;
            values[i] = value;
        }
        return Arithmetic.apply(name, values[0], values[1], values[2]);
    }

    private static boolean isBitCount(Term term) {
        return term instanceof Term.Call call && call.primitive().name().equals("bit-count");
    }

    /// The usual test for a power of two, without the adders that counting would take.
    private static String isOneBit(Bits value) {
        return Logic.and(
                Logic.not(value.is(0)),
                value.apply("bvand", value.apply("bvsub", 1)).is(0));
    }

    /// A sum, difference or product with no wrapping, which may take more than 64 bits.
    private static Bits exactly(String function, Bits left, Bits right) {
        int width = function.equals("bvmul") ? left.width() + right.width() : wider(left, right) + 1;
        return inWidth(width, function, left, right);
    }

    /// Sign extension keeps the unsigned order too.
    private static String compare(String relation, Bits left, Bits right) {
        return inWidth(wider(left, right), relation, left, right).term();
    }

    private static Bits inWidth(int width, String function, Bits left, Bits right) {
        return left.signed(width).apply(function, right.signed(width));
    }

    private static Bits choose(String condition, Bits ifTrue, Bits ifFalse) {
        int width = wider(ifTrue, ifFalse);
        return Bits.choose(condition, ifTrue.signed(width), ifFalse.signed(width));
    }

    private static int wider(Bits left, Bits right) {
        return Math.max(left.width(), right.width());
    }

    private static Bits full(Bits number) {
        return number.signed(Long.SIZE);
    }

    private static String function(String primitive) {
        return requireNonNull(FUNCTIONS.get(primitive), primitive);
    }

    private static boolean asksAboutValues(Term.Call call) {
        return call.primitive().parameters().getFirst() == Primitive.Sort.VALUE;
    }

    private static List<String> variables(Term.Call call) {
        return call.arguments().stream()
                .map(each -> ((Term.Variable) each).name())
                .toList();
    }
}
