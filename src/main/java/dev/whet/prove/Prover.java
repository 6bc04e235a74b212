package dev.whet.prove;

import static java.util.Objects.requireNonNull;

import dev.whet.opt.local.AlgebraRuleSet;
import dev.whet.prove.Query.Split;
import dev.whet.rules.Rule;
import dev.whet.rules.Vocabulary;
import dev.whet.source.CompileException;
import dev.whet.target.x64.peephole.PeepholeRuleSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/// Proves rules about the IR and about x86-64 instructions. Not thread-safe.
public final class Prover {
    private enum Answer {
        SAT,
        UNSAT,
        UNKNOWN
    }

    private record Outcome(Answer answer, List<String> counterExample) {
        static final Outcome OPEN = new Outcome(Answer.UNKNOWN, List.of());
    }

    /// Z3 holds its limit in 32 bits.
    public static final int MOST_EFFORT = 1000;

    /// What one query may take at the least effort, in Z3's own steps, which unlike time do not depend on the machine.
    private static final long STEPS = 1_200_000;
    /// How many times less effort goes into a query that there is another way to answer.
    private static final int GLANCE = 8;

    private final Solver solver;
    private final long effort;
    private final Typings typings = new Typings();
    /// The cases of a rule are alike, so what settled one is tried first on the next.
    private Tactic lastSuccessful = Tactic.CIRCUIT;

    /// @param effort from 1 to [#MOST_EFFORT]
    public Prover(Solver solver, int effort) {
        this.solver = solver;
        this.effort = effort * STEPS;
    }

    /// The cases of each rule, in the order of their files.
    public static Collection<List<Rule>> byName(List<Rule> rules) {
        return rules.stream()
                .collect(Collectors.groupingBy(Rule::name, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /// Proves the cases of one rule, narrowest first.
    ///
    /// @param skipped the widths to leave open without trying
    public Verdict prove(Vocabulary vocabulary, List<Rule> cases, Set<Integer> skipped) throws IOException {
        List<Query> queries = new ArrayList<>();
        try {
            for (Rule rule : cases) queries.addAll(claims(vocabulary, rule));
        } catch (CompileException refusal) {
            return new Verdict.Untranslatable(requireNonNull(refusal.getMessage()));
        }
        queries.removeIf(Query::isImpossible);
        queries.sort(Comparator.comparingInt(Query::width));
        return proveAll(queries, skipped);
    }

    private Verdict proveAll(List<Query> queries, Set<Integer> skipped) throws IOException {
        lastSuccessful = Tactic.CIRCUIT;
        SortedSet<Integer> proved = new TreeSet<>();
        SortedSet<Integer> open = new TreeSet<>();
        for (Query query : queries) {
            Outcome outcome = Outcome.OPEN;
            if (!skipped.contains(query.width()) && !open.contains(query.width())) {
                // Past a width that was too hard, all that can be hoped for is a quick counter-example.
                outcome = open.isEmpty() ? decide(query, Logic.TRUE, query.splits()) : glance(query, Logic.TRUE);
            }
            if (outcome.answer() == Answer.SAT) return new Verdict.Wrong(outcome.counterExample());
            (outcome.answer() == Answer.UNSAT ? proved : open).add(query.width());
        }
        proved.removeAll(open);
        if (!open.isEmpty()) return new Verdict.Undecided(proved, open);
        for (Query query : queries) {
            if (ask(query.searchForInstance(Logic.TRUE), effort / GLANCE) != Answer.UNSAT) return new Verdict.Proved();
        }
        return new Verdict.NeverApplies();
    }

    /// Where a glance is not enough, spends the whole effort, and then divides the query.
    private Outcome decide(Query query, String condition, List<Split> splits) throws IOException {
        Outcome outcome = glance(query, condition);
        if (outcome.answer() != Answer.UNKNOWN) return outcome;
        int chosen = 0;
        while (chosen < splits.size() && !covers(splits.get(chosen), query, condition)) chosen++;
        boolean canDivide = chosen < splits.size();
        // The widest circuits are so seldom settled whole that it does not pay to try.
        if (!canDivide || query.width() < Long.SIZE || !condition.equals(Logic.TRUE)) {
            outcome = attempt(query, condition, query.tactics().getFirst(), effort);
        }
        if (outcome.answer() != Answer.UNKNOWN || !canDivide) return outcome;
        for (String each : splits.get(chosen).cases()) {
            outcome = decide(query, Logic.and(condition, each), splits.subList(chosen + 1, splits.size()));
            if (outcome.answer() != Answer.UNSAT) break;
        }
        return outcome;
    }

    private boolean covers(Split split, Query query, String condition) throws IOException {
        return split.otherwise().equals(Logic.FALSE)
                || ask(query.searchForInstance(Logic.and(condition, split.otherwise())), effort) == Answer.UNSAT;
    }

    private Outcome glance(Query query, String condition) throws IOException {
        List<Tactic> tactics = new ArrayList<>(query.tactics());
        tactics.sort(Comparator.comparing(tactic -> tactic != lastSuccessful));
        for (Tactic tactic : tactics) {
            Outcome outcome = attempt(query, condition, tactic, effort / GLANCE);
            if (outcome.answer() != Answer.UNKNOWN) {
                if (tactic.isCheap()) lastSuccessful = tactic;
                return outcome;
            }
        }
        return Outcome.OPEN;
    }

    private Outcome attempt(Query query, String condition, Tactic tactic, long steps) throws IOException {
        Answer answer = ask(query.searchForMistake(condition, tactic), tactic.isCheap() ? steps : steps / 4);
        if (answer != Answer.SAT) return new Outcome(answer, List.of());
        return new Outcome(answer, query.readCounterExample(run(query.describeMistake(condition, tactic), 0)));
    }

    private List<Query> claims(Vocabulary vocabulary, Rule rule) {
        return switch (vocabulary) {
            case AlgebraRuleSet _ -> IrClaim.about(rule, typings);
            case PeepholeRuleSet _ -> PeepholeClaim.about(rule);
            default -> throw rule.error("is about trees, and only rules for 'ir' and 'x64' can be proved");
        };
    }

    /// @param steps the limit, or 0 for none
    private String run(String script, long steps) throws IOException {
        return solver.run("(set-option :rlimit " + steps + ")\n" + script).strip();
    }

    private Answer ask(String script, long steps) throws IOException {
        String answer = run(script, Math.max(1, steps));
        // An older Z3 refuses the parameter of a tactic that it lacks.
        if (answer.contains("bv.solver")) return Answer.UNKNOWN;
        return switch (answer) {
            case "sat" -> Answer.SAT;
            case "unsat" -> Answer.UNSAT;
            case "unknown" -> Answer.UNKNOWN;
            default -> throw new IOException("Z3 gave an unexpected answer: " + answer);
        };
    }
}
