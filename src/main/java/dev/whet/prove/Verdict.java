package dev.whet.prove;

import java.util.List;
import java.util.SortedSet;
import java.util.stream.Collectors;

/// What became of the attempt to prove all the cases of one named rule.
public sealed interface Verdict {
    /// The rule is right wherever it applies.
    record Proved() implements Verdict {}

    /// The rule changes a result.
    ///
    /// @param counterExample values for the rule's variables, and what each side makes of them, a fact to a line
    record Wrong(List<String> counterExample) implements Verdict {}

    /// The solver gave up. A case's width is that of its widest value.
    record Undecided(SortedSet<Integer> provedWidths, SortedSet<Integer> openWidths) implements Verdict {
        public String describe() {
            String open = "not proved at " + listOf(openWidths);
            return provedWidths.isEmpty() ? open : "proved at " + listOf(provedWidths) + ", but " + open;
        }

        private static String listOf(SortedSet<Integer> widths) {
            return widths.stream().map(String::valueOf).collect(Collectors.joining(", ", "", " bits"));
        }
    }

    /// The rule could not be put to the solver.
    record Untranslatable(String reason) implements Verdict {}

    /// No values satisfy the pattern's types and the guards, so there is nothing to prove.
    record NeverApplies() implements Verdict {}
}
