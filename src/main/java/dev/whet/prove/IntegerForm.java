package dev.whet.prove;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/// Restates a script about bit-vectors as one about integers, where a product is one term and not thousands of gates.
///
/// A vector becomes any integer with the same low bits, and is brought into the signed or unsigned range only for an
/// operation that cares. What has no arithmetic form, such as the `and` of unknowns, becomes a new unknown. So every
/// solution of the original is one of this form: `unsat` carries back, and `sat` only suggests values to try.
///
/// Zohar et al., "Bit-Precise Reasoning via Int-Blasting", VMCAI 2022.
final class IntegerForm {
    private record Vector(Whole value, int width) {}

    private static final int LONGEST_TERM = 1000;
    private static final Set<String> CONNECTIVES = Set.of("and", "or", "not", "xor");
    private static final Pattern RELATION = Pattern.compile("=|distinct|bv[su][lg][te]");

    private final StringBuilder script = new StringBuilder();
    private final NumberTheory numbers = new NumberTheory(script);
    private final Map<String, Vector> vectors = new HashMap<>();
    private final Map<String, Vector> unknowns = new LinkedHashMap<>();
    private final Map<List<Object>, Whole> opaque = new HashMap<>();

    /// @param original declarations, definitions and assertions, about truths and bit-vectors alone
    IntegerForm(String original) {
        for (Sexp command : Sexp.parse(original)) restate(command);
    }

    String script() {
        return script + numbers.lawsOfExponents();
    }

    List<NumberTheory.Guess> guesses() {
        return numbers.guesses();
    }

    /// The command that asks for the values which [#readSolution] reads.
    String askForSolution() {
        List<String> terms =
                unknowns.values().stream().map(each -> each.value.term()).toList();
        return "(get-value (" + String.join(" ", terms) + "))\n";
    }

    /// The condition that each of the original's unknown vectors has its value in an answer that starts with `sat`.
    String readSolution(String answer) {
        var values = Sexp.parse(answer).getLast().parts().iterator();
        String solution = Logic.TRUE;
        for (var unknown : unknowns.entrySet()) {
            Sexp numeral = values.next().part(1);
            long value = new BigInteger(numeral.isWord() ? numeral.word() : "-" + numeral.wordAt(1)).longValue();
            solution = Logic.and(solution, new Bits(unknown.getKey(), unknown.getValue().width).is(value));
        }
        return solution;
    }

    private void restate(Sexp command) {
        String name = command.wordAt(1);
        switch (command.wordAt(0)) {
            case "assert" -> numbers.assume(truth(command.part(1)));
            case "declare-const" -> {
                if (command.part(2).isWord()) {
                    script.append(Logic.call("declare-const", name, "Bool"));
                } else {
                    int width = command.part(2).numberAt(2);
                    unknowns.put(name, new Vector(anySigned(width), width));
                    vectors.put(name, unknowns.get(name));
                }
            }
            case "define-fun" -> {
                if (command.part(3).isWord()) {
                    String body = truth(command.part(4));
                    script.append(Logic.call("define-fun", name, "()", "Bool", body));
                } else {
                    vectors.put(name, shortened(vector(command.part(4))));
                }
            }
            default -> throw untranslatable(command);
        }
    }

    /// A term is written out wherever it is used, which would be exponential if it were never given a name.
    private Vector shortened(Vector vector) {
        if (vector.value.term().length() <= LONGEST_TERM) return vector;
        Whole name = anySigned(vector.width);
        numbers.assume(name.test("=", signed(vector)));
        return new Vector(name, vector.width);
    }

    private String truth(Sexp term) {
        if (term.isWord()) return term.word();
        String function = term.wordAt(0);
        if (!isVector(term.part(1))) {
            return Logic.call(
                    function, term.arguments().stream().map(this::truth).toArray(String[]::new));
        }
        if (!RELATION.matcher(function).matches() || term.arguments().size() != 2) throw untranslatable(term);
        Vector left = vector(term.part(1));
        Vector right = vector(term.part(2));
        if (!function.startsWith("bv")) {
            return isUnsigned(left) && isUnsigned(right)
                    ? left.value.test(function, right.value)
                    : signed(left).test(function, signed(right));
        }
        String relation = (function.charAt(3) == 'l' ? "<" : ">") + (function.endsWith("e") ? "=" : "");
        return function.startsWith("bvu")
                ? unsigned(left).test(relation, unsigned(right))
                : signed(left).test(relation, signed(right));
    }

    private boolean isVector(Sexp term) {
        if (term.isWord()) return vectors.containsKey(term.word());
        String function = term.wordAt(0);
        if (function.equals("ite")) return isVector(term.part(2));
        return !CONNECTIVES.contains(function) && !RELATION.matcher(function).matches();
    }

    private Vector vector(Sexp term) {
        if (term.isWord()) return requireNonNull(vectors.get(term.word()));
        if (!term.part(0).isWord()) return resize(term.part(0), vector(term.part(1)));
        String function = term.wordAt(0);
        if (function.equals("_")) {
            var constant = new Vector(Whole.of(new BigInteger(term.wordAt(1).substring(2))), term.numberAt(2));
            return new Vector(signed(constant), constant.width);
        }
        Vector right = vector(term.parts().getLast());
        if (function.equals("ite")) {
            return new Vector(Whole.choose(truth(term.part(1)), vector(term.part(2)).value, right.value), right.width);
        }
        if (term.arguments().size() > 2) throw untranslatable(term);
        Vector left = term.arguments().size() == 1 ? right : vector(term.part(1));
        if (function.equals("concat")) {
            Whole high = left.value.times(Whole.of(Whole.twoTo(right.width)));
            return new Vector(high.plus(unsigned(right)), left.width + right.width);
        }
        return new Vector(compute(function, left, right), left.width);
    }

    private Vector resize(Sexp function, Vector operand) {
        int index = function.numberAt(2);
        return switch (function.wordAt(1)) {
            case "sign_extend" -> new Vector(signed(operand), operand.width + index);
            case "zero_extend" -> new Vector(unsigned(operand), operand.width + index);
            case "extract" -> {
                int lowest = function.numberAt(3);
                Whole scale = Whole.of(Whole.twoTo(lowest));
                Whole shifted = lowest == 0
                        ? operand.value
                        : numbers.floor(operand.value, scale).quotient();
                yield new Vector(shifted, index - lowest + 1);
            }
            default -> throw untranslatable(function);
        };
    }

    private Whole compute(String function, Vector left, Vector right) {
        return switch (function) {
            case "bvadd" -> left.value.plus(right.value);
            case "bvsub" -> left.value.minus(right.value);
            case "bvmul" -> left.value.times(right.value);
            case "bvneg" -> Whole.of(0).minus(left.value);
            case "bvnot" -> Whole.of(-1).minus(left.value);
            case "bvsdiv" -> quotient(signed(left), signed(right));
            case "bvudiv" -> quotient(unsigned(left), unsigned(right));
            case "bvsrem" -> numbers.truncate(signed(left), signed(right)).remainder();
            case "bvurem" -> numbers.truncate(unsigned(left), unsigned(right)).remainder();
            case "bvshl" -> left.value.times(scale(right));
            case "bvashr" -> numbers.floor(signed(left), scale(right)).quotient();
            case "bvlshr" -> numbers.floor(unsigned(left), scale(right)).quotient();
            case "bvand" -> and(left, right);
            case "bvor" -> left.value.plus(right.value).minus(and(left, right));
            case "bvxor" -> left.value.plus(right.value).minus(Whole.of(2).times(and(left, right)));
            default -> throw untranslatable(function);
        };
    }

    private Whole quotient(Whole dividend, Whole divisor) {
        Whole byZero = Whole.choose(dividend.test("<", 0), Whole.of(1), Whole.of(-1));
        return Whole.choose(
                divisor.test("=", 0),
                byZero,
                numbers.truncate(dividend, divisor).quotient());
    }

    /// A count past the width does what the width does.
    private Whole scale(Vector count) {
        Whole places = unsigned(count);
        BigInteger most = BigInteger.valueOf(Math.max(count.width, Long.SIZE));
        if (places.most().compareTo(most) <= 0) return numbers.twoTo(places);
        Whole clamped = Whole.choose(places.test("<", Whole.of(most)), places, Whole.of(most));
        return numbers.twoTo(new Whole(clamped.term(), BigInteger.ZERO, most));
    }

    /// A mask of low bits takes a remainder. Of any other `and`, only bounds are known.
    private Whole and(Vector left, Vector right) {
        Whole second = unsigned(right);
        if (second.isKnown() && second.most().bitCount() == second.most().bitLength()) {
            return numbers.residue(left.value, BigInteger.ZERO, second.most().bitLength());
        }
        Whole first = unsigned(left);
        return opaque.computeIfAbsent(List.of(first, second), _ -> {
            Whole common = numbers.unknown(BigInteger.ZERO, first.most().min(second.most()));
            numbers.assume(Logic.and(common.test("<=", first), common.test("<=", second)));
            BigInteger ceiling = Whole.twoTo(first.most().max(second.most()).bitLength());
            numbers.assume(first.plus(second).minus(common).test("<", Whole.of(ceiling)));
            return common;
        });
    }

    private static IllegalArgumentException untranslatable(Object what) {
        return new IllegalArgumentException("no integer form: " + what);
    }

    private Whole anySigned(int width) {
        BigInteger half = Whole.twoTo(width - 1);
        return numbers.unknown(half.negate(), half.subtract(BigInteger.ONE));
    }

    private static boolean isUnsigned(Vector vector) {
        return vector.value.least().signum() >= 0 && vector.value.most().bitLength() <= vector.width;
    }

    private Whole signed(Vector vector) {
        return numbers.residue(vector.value, Whole.twoTo(vector.width - 1).negate(), vector.width);
    }

    private Whole unsigned(Vector vector) {
        return numbers.residue(vector.value, BigInteger.ZERO, vector.width);
    }
}
