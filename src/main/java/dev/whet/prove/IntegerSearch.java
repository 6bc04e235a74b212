package dev.whet.prove;

import dev.whet.prove.NumberTheory.Guess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Looks for a solution to a script in its [IntegerForm], which suits products, quotients and shifts at any width.
///
/// Z3 seldom sees by itself that nothing wraps. So each of the form's guesses is first proved alone, and then asserted,
/// which lets it substitute equations and leaves a few small polynomials.
final class IntegerSearch {
    /// @param solution where the answer is `SAT`, values that may or may not solve the original
    record Finding(Answer answer, @Nullable String solution) {}

    /// Non-linear search is erratic, so several short ones do better than one long one.
    private static final List<String> TACTICS = List.of(
            "(then simplify (repeat (then propagate-values propagate-ineqs ctx-simplify solve-eqs"
                    + " (using-params simplify :som true :arith_lhs true)) 4) smt)",
            "(then simplify propagate-values solve-eqs (using-params simplify :som true) smt)",
            "smt");

    private static final int ROUNDS = 3;

    /// A form with more than this is about single bits, which circuits do better.
    private static final int MOST_GUESSES = 32;
    /// How many times fewer steps a guess is given.
    private static final int GUESS = 10;

    private IntegerSearch() {}

    /// @param steps the limit for one tactic
    static Finding run(Session session, String original, long steps) throws IOException {
        var form = new IntegerForm(original);
        if (form.guesses().size() > MOST_GUESSES) return new Finding(Answer.UNKNOWN, null);
        String script = withProvedGuesses(session, form, steps / GUESS);
        for (int round = 0; round < ROUNDS * TACTICS.size(); round++) {
            String tactic = "(using-params %s :random_seed %d)".formatted(TACTICS.get(round % TACTICS.size()), round);
            Answer answer = session.check(script, tactic, steps);
            if (answer == Answer.UNSAT) return new Finding(answer, null);
            if (answer == Answer.SAT) {
                return new Finding(answer, form.readSolution(session.run(script, tactic, 0, form.askForSolution())));
            }
        }
        return new Finding(Answer.UNKNOWN, null);
    }

    /// One guess may help to prove another, so they are tried until no more can be.
    private static String withProvedGuesses(Session session, IntegerForm form, long steps) throws IOException {
        var script = new StringBuilder(form.script());
        List<Guess> open = new ArrayList<>(form.guesses());
        int before;
        do {
            before = open.size();
            for (Guess guess : List.copyOf(open)) {
                String denial = script + Logic.assertion(Logic.not(guess.premise()));
                if (session.check(denial, TACTICS.get(1), steps) != Answer.UNSAT) continue;
                script.append(Logic.assertion(guess.conclusion()));
                open.remove(guess);
            }
        } while (open.size() < before);
        return script.toString();
    }
}
