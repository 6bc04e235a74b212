package dev.whet.prove;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/// One case of a rule in SMT-LIB: what may be assumed, what must follow, and what to show if it does not.
final class Query {
    /// A way to divide a query. One of the cases holds unless `otherwise` does.
    record Split(List<String> cases, String otherwise) {}

    private record Fact(String term, LongFunction<String> text) {}

    /// A fact's value in a model: one digit that says whether it applies, and sixteen more.
    private static final Pattern ANSWER = Pattern.compile("\\(fact([0-9]+)\\s+#x1([0-9a-f]{16})\\)");

    private final int width;
    private final StringBuilder text = new StringBuilder();
    private final List<Fact> facts = new ArrayList<>();
    private final Set<Split> splits = new LinkedHashSet<>();
    private List<Tactic> tactics = List.of(Tactic.CIRCUIT, Tactic.ALGEBRA, Tactic.SHARED_GATES);
    private String claim = Logic.FALSE;
    private boolean isImpossible;
    private int names;

    /// @param width that of the widest value, by which cases are grouped in a report
    Query(int width) {
        this.width = width;
    }

    int width() {
        return width;
    }

    /// Says that the query has more than bit-vectors, which only this tactic can deal with.
    void require(Tactic tactic) {
        tactics = List.of(tactic);
    }

    /// Whether there is nothing here but truths and bit-vectors.
    boolean hasIntegerForm() {
        return tactics.contains(Tactic.CIRCUIT);
    }

    /// The first is the one that gains most from more effort.
    List<Tactic> tactics() {
        return tactics;
    }

    String unknown(String sort) {
        String name = "v" + names++;
        text.append(Logic.call("declare-const", name, sort)).append('\n');
        return name;
    }

    String unknownTruth() {
        return unknown("Bool");
    }

    Bits unknownBits(int bits) {
        return new Bits(unknown(Bits.sort(bits)), bits);
    }

    /// Gives a term a name, so that the text grows with a rule's size however often each part is mentioned.
    String name(String sort, String term) {
        if (!term.startsWith("(")) return term;
        String name = "v" + names++;
        text.append(Logic.call("define-fun", name, "()", sort, term)).append('\n');
        return name;
    }

    String nameTruth(String term) {
        return name("Bool", term);
    }

    Bits name(Bits bits) {
        return new Bits(name(Bits.sort(bits.width()), bits.term()), bits.width());
    }

    void assume(String condition) {
        isImpossible |= condition.equals(Logic.FALSE);
        if (!condition.equals(Logic.TRUE)) text.append(Logic.assertion(condition));
    }

    /// Whether an assumption is plainly false, so that the rule never applies in this case.
    boolean isImpossible() {
        return isImpossible;
    }

    void claim(String condition) {
        claim = condition;
    }

    /// Notes that the query may be easier for each of these values of `pivot`, if it can have no others.
    void suggestCases(Bits pivot, LongStream values) {
        String[] cases = values.mapToObj(pivot::is).toArray(String[]::new);
        boolean areAll = pivot.width() < Integer.SIZE && cases.length == 1 << pivot.width();
        splits.add(new Split(List.of(cases), areAll ? Logic.FALSE : Logic.not(Logic.or(cases))));
    }

    /// The same for conditions, if one of them must hold.
    void suggestCases(List<String> cases) {
        splits.add(new Split(cases, Logic.not(Logic.or(cases.toArray(String[]::new)))));
    }

    void suggestCases(String condition) {
        splits.add(new Split(List.of(condition, Logic.not(condition)), Logic.FALSE));
    }

    List<Split> splits() {
        return List.copyOf(splits);
    }

    /// Adds a line about `value` to each counter-example in which `condition` holds.
    void show(String condition, Bits value, LongFunction<String> line) {
        Bits applies = Bits.choose(condition, Bits.of(1, 4), Bits.of(0, 4));
        facts.add(new Fact(applies.above(value.signed(Long.SIZE)).term(), line));
    }

    void show(String condition, String line) {
        show(condition, Bits.of(0, Long.SIZE), _ -> line);
    }

    /// Assertions that can hold if the rule can apply where `condition` holds.
    String instance(String condition) {
        return text + Logic.assertion(condition);
    }

    /// Assertions that cannot hold if the claim does wherever `condition` holds.
    String mistake(String condition) {
        return instance(Logic.and(condition, Logic.not(claim)));
    }

    /// The commands whose answers [#readCounterExample] reads, once a mistake is found.
    String askForCounterExample() {
        var script = new StringBuilder();
        for (int i = 0; i < facts.size(); i++) {
            script.append("(define-fun fact%d () %s %s)\n(get-value (fact%1$d))\n"
                    .formatted(i, Bits.sort(Long.SIZE + 4), facts.get(i).term()));
        }
        return script.toString();
    }

    List<String> readCounterExample(String answer) {
        return ANSWER.matcher(answer)
                .results()
                .map(found -> facts.get(Integer.parseInt(found.group(1)))
                        .text()
                        .apply(Long.parseUnsignedLong(found.group(2), 16)))
                .toList();
    }
}
