package dev.whet.prove;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Remainders, quotients and powers of two, each as new integer unknowns and the facts that tie them down.
///
/// Equations are stated unconditionally, so that the solver can substitute them. Whatever the operands, the true result
/// satisfies the facts, so they never rule a mistake out.
final class NumberTheory {
    /// If the premise follows from the facts, the conclusion may join them.
    record Guess(String premise, String conclusion) {
        Guess(String fact) {
            this(fact, fact);
        }
    }

    record Division(Whole dividend, Whole divisor, Whole quotient, Whole remainder) {
        /// Given that both round the same way.
        private Guess agreesWith(Division other) {
            String isSame = Logic.and(
                    divisor.test("distinct", 0), dividend.test("=", other.dividend), divisor.test("=", other.divisor));
            return new Guess(
                    isSame, Logic.and(quotient.test("=", other.quotient), remainder.test("=", other.remainder)));
        }
    }

    private record Power(Whole exponent, Whole value) {
        Power times(Power other) {
            return new Power(exponent.plus(other.exponent), value.times(other.value));
        }

        String law(String relation, Power other) {
            return implication(exponent.test(relation, other.exponent), value.test(relation, other.value));
        }
    }

    private final StringBuilder script;
    private final Map<List<Whole>, Division> truncations = new LinkedHashMap<>();
    private final Map<List<Whole>, Division> floors = new HashMap<>();
    private final Map<List<Object>, Whole> residues = new HashMap<>();
    private final Map<Whole, Power> powers = new LinkedHashMap<>();
    private final List<Guess> guesses = new ArrayList<>();
    private int names;

    NumberTheory(StringBuilder script) {
        this.script = script;
    }

    /// What would make the facts simpler if it followed from them: that nothing wraps, or divisions are exact or alike.
    List<Guess> guesses() {
        return guesses;
    }

    Whole unknown(BigInteger least, BigInteger most) {
        if (least.equals(most)) return Whole.of(least);
        var unknown = new Whole("n" + names++, least, most);
        script.append(Logic.call("declare-const", unknown.term(), "Int")).append('\n');
        assume(Logic.and(unknown.test(">=", Whole.of(least)), unknown.test("<=", Whole.of(most))));
        return unknown;
    }

    /// The one of the `2^bits` numbers from `least` up that has the same low bits as `value`.
    Whole residue(Whole value, BigInteger least, int bits) {
        BigInteger fewestTurns = value.least().subtract(least).shiftRight(bits);
        BigInteger mostTurns = value.most().subtract(least).shiftRight(bits);
        if (fewestTurns.signum() == 0 && mostTurns.signum() == 0) return value;
        Whole modulus = Whole.of(Whole.twoTo(bits));
        if (fewestTurns.equals(mostTurns)) return value.minus(modulus.times(Whole.of(mostTurns)));
        return residues.computeIfAbsent(List.of(value, least, bits), _ -> {
            Whole residue = unknown(least, least.add(modulus.most()).subtract(BigInteger.ONE));
            Whole turns = unknown(fewestTurns, mostTurns);
            assume(residue.test("=", value.minus(modulus.times(turns))));
            guesses.add(new Guess(turns.test("=", 0)));
            return residue;
        });
    }

    /// Rounds toward zero. With a divisor of zero the remainder is the dividend, and the quotient is left open.
    Division truncate(Whole dividend, Whole divisor) {
        return truncations.computeIfAbsent(List.of(dividend, divisor), _ -> {
            BigInteger size = dividend.magnitude();
            boolean isNatural =
                    dividend.least().signum() >= 0 && divisor.least().signum() >= 0;
            Whole quotient = unknown(isNatural ? BigInteger.ZERO : size.negate(), size);
            Whole remainder = unknown(
                    dividend.least().min(BigInteger.ZERO), dividend.most().max(BigInteger.ZERO));
            Whole opposite = Whole.of(0).minus(divisor);
            assume(dividend.test("=", quotient.times(divisor).plus(remainder)));
            imply(divisor.test(">", 0), Logic.and(remainder.test("<", divisor), remainder.test(">", opposite)));
            imply(divisor.test("<", 0), Logic.and(remainder.test(">", divisor), remainder.test("<", opposite)));
            imply(dividend.test(">=", 0), Logic.and(remainder.test(">=", 0), remainder.test("<=", dividend)));
            imply(dividend.test("<=", 0), Logic.and(remainder.test("<=", 0), remainder.test(">=", dividend)));
            guesses.add(new Guess(divisor.test("distinct", 0)));
            guesses.add(new Guess(remainder.test("=", 0)));
            var division = new Division(dividend, divisor, quotient, remainder);
            for (Division earlier : truncations.values()) guesses.add(division.agreesWith(earlier));
            return division;
        });
    }

    /// Rounds down. The divisor is positive.
    Division floor(Whole dividend, Whole divisor) {
        return floors.computeIfAbsent(List.of(dividend, divisor), _ -> {
            Whole quotient = unknown(
                    dividend.least().min(BigInteger.ZERO), dividend.most().max(BigInteger.ZERO));
            Whole remainder = unknown(BigInteger.ZERO, divisor.most().subtract(BigInteger.ONE));
            assume(dividend.test("=", quotient.times(divisor).plus(remainder)));
            assume(remainder.test("<", divisor));
            guesses.add(new Guess(remainder.test("=", 0)));
            return new Division(dividend, divisor, quotient, remainder);
        });
    }

    /// The exponent's bounds are small and not negative.
    Whole twoTo(Whole exponent) {
        return powers.computeIfAbsent(exponent, this::newPower).value();
    }

    /// Only the ends of the range are tied down, since a table of every power would slow each search.
    private Power newPower(Whole exponent) {
        int least = exponent.least().intValueExact();
        int most = exponent.most().intValueExact();
        Whole power = unknown(Whole.twoTo(least), Whole.twoTo(most));
        imply(exponent.test("=", least), power.test("=", Whole.of(power.least())));
        imply(exponent.test("=", most), power.test("=", Whole.of(power.most())));
        imply(exponent.test("<", most), power.test("<=", Whole.of(power.most().shiftRight(1))));
        return new Power(exponent, power);
    }

    /// Assertions that the powers are related as their exponents are.
    String lawsOfExponents() {
        var laws = new StringBuilder();
        for (Power result : powers.values()) {
            List<Power> others =
                    powers.values().stream().filter(each -> each != result).toList();
            for (int i = 0; i < others.size(); i++) {
                laws.append(result.law("=", others.get(i)));
                for (Power second : others.subList(i + 1, others.size())) {
                    Power product = others.get(i).times(second);
                    laws.append(result.law("=", product)).append(result.law("<", product));
                }
            }
        }
        return laws.toString();
    }

    private void imply(String condition, String consequence) {
        script.append(implication(condition, consequence));
    }

    private static String implication(String condition, String consequence) {
        return Logic.assertion(Logic.call("=>", condition, consequence));
    }

    void assume(String fact) {
        script.append(Logic.assertion(fact));
    }
}
