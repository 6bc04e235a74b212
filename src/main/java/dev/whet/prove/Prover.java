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
    private record Outcome(Answer answer, List<String> counterExample) {
        static final Outcome OPEN = new Outcome(Answer.UNKNOWN, List.of());

        boolean isOpen() {
            return answer == Answer.UNKNOWN;
        }
    }

    /// Z3 holds its limit in 32 bits.
    public static final int MOST_EFFORT = 1000;

    /// What one query may take at the least effort, in Z3's steps.
    private static final long STEPS = 1_200_000;
    /// How many times less effort goes into a query that there is another way to answer.
    private static final int GLANCE = 8;
    /// How many times longer a step of non-linear arithmetic takes than others.
    private static final int NON_LINEAR = 4;

    private final Session session;
    private final long effort;
    private final Typings typings = new Typings();
    /// The cases of a rule are alike, so what settled one is tried first on the next.
    private Tactic lastSuccessful = Tactic.CIRCUIT;

    /// @param effort from 1 to [#MOST_EFFORT]
    public Prover(Solver solver, int effort) {
        this.session = new Session(solver);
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
                outcome = open.isEmpty() ? decide(query) : glance(query, Logic.TRUE);
            }
            if (outcome.answer() == Answer.SAT) return new Verdict.Wrong(outcome.counterExample());
            (outcome.answer() == Answer.UNSAT ? proved : open).add(query.width());
        }
        proved.removeAll(open);
        if (!open.isEmpty()) return new Verdict.Undecided(proved, open);
        for (Query query : queries) {
            if (!neverApplies(query, Logic.TRUE, effort / GLANCE)) return new Verdict.Proved();
        }
        return new Verdict.NeverApplies();
    }

    /// Tries each quick way, and then the slow one.
    private Outcome decide(Query query) throws IOException {
        Outcome outcome = glance(query, Logic.TRUE);
        if (outcome.isOpen()) outcome = askAboutIntegers(query);
        return outcome.isOpen() ? persist(query, Logic.TRUE, query.splits()) : outcome;
    }

    /// Spends the whole effort, and then divides the query.
    private Outcome persist(Query query, String condition, List<Split> splits) throws IOException {
        int chosen = 0;
        while (chosen < splits.size() && !covers(splits.get(chosen), query, condition)) chosen++;
        if (chosen == splits.size()) return tryEachTactic(query, condition, effort);
        // The widest circuits are so seldom settled whole that it does not pay to try.
        boolean isWidest = query.width() == Long.SIZE && condition.equals(Logic.TRUE);
        Outcome outcome = isWidest
                ? Outcome.OPEN
                : attempt(query, condition, query.tactics().getFirst(), effort);
        if (!outcome.isOpen()) return outcome;
        for (String each : splits.get(chosen).cases()) {
            String narrower = Logic.and(condition, each);
            outcome = glance(query, narrower);
            if (outcome.isOpen()) outcome = persist(query, narrower, splits.subList(chosen + 1, splits.size()));
            if (outcome.answer() != Answer.UNSAT) break;
        }
        return outcome;
    }

    private boolean covers(Split split, Query query, String condition) throws IOException {
        return split.otherwise().equals(Logic.FALSE)
                || neverApplies(query, Logic.and(condition, split.otherwise()), effort);
    }

    private boolean neverApplies(Query query, String condition, long steps) throws IOException {
        return session.check(query.instance(condition), query.tactics().getFirst().text, steps) == Answer.UNSAT;
    }

    private Outcome glance(Query query, String condition) throws IOException {
        return tryEachTactic(query, condition, effort / GLANCE);
    }

    private Outcome tryEachTactic(Query query, String condition, long steps) throws IOException {
        List<Tactic> tactics = new ArrayList<>(query.tactics());
        tactics.sort(Comparator.comparing(tactic -> tactic != lastSuccessful));
        for (Tactic tactic : tactics) {
            Outcome outcome = attempt(query, condition, tactic, steps);
            if (!outcome.isOpen()) {
                lastSuccessful = tactic;
                return outcome;
            }
        }
        return Outcome.OPEN;
    }

    /// The integer form allows more than the query does, so what it finds is a mistake only if a circuit agrees.
    private Outcome askAboutIntegers(Query query) throws IOException {
        if (!query.hasIntegerForm()) return Outcome.OPEN;
        IntegerSearch.Finding finding = IntegerSearch.run(session, query.mistake(Logic.TRUE), effort / NON_LINEAR);
        if (finding.solution() == null) return new Outcome(finding.answer(), List.of());
        Outcome there = glance(query, finding.solution());
        return there.answer() == Answer.SAT ? there : Outcome.OPEN;
    }

    private Outcome attempt(Query query, String condition, Tactic tactic, long steps) throws IOException {
        String mistake = query.mistake(condition);
        Answer answer = session.check(mistake, tactic.text, steps);
        if (answer != Answer.SAT) return new Outcome(answer, List.of());
        String printed = session.run(mistake, tactic.text, 0, query.askForCounterExample());
        return new Outcome(answer, query.readCounterExample(printed));
    }

    private List<Query> claims(Vocabulary vocabulary, Rule rule) {
        return switch (vocabulary) {
            case AlgebraRuleSet _ -> IrClaim.about(rule, typings);
            case PeepholeRuleSet _ -> PeepholeClaim.about(rule);
            default -> throw rule.error("is about trees, and only rules for 'ir' and 'x64' can be proved");
        };
    }
}
