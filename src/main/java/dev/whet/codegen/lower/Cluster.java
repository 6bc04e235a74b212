package dev.whet.codegen.lower;

import dev.whet.ir.Cases.Case;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Neighbouring cases of a switch that one test dispatches.
record Cluster(Kind kind, List<Case> cases) {
    enum Kind {
        /// One case, found by comparing.
        RANGE,
        /// Cases with few targets and within a word's width, found by testing a mask for each target.
        BITS,
        TABLE
    }

    private static final int LEAST_TABLE_CASES = 5;
    private static final int ENTRIES_PER_COMPARISON = 10;
    /// How many cases past the last dense prefix to look for a longer one.
    private static final int LOOKAHEAD = 128;
    /// By number of targets: the comparisons that bit tests must replace to pay.
    private static final int[] LEAST_COMPARISONS_FOR_BITS = {0, 3, 5, 6};

    long low() {
        return cases.getFirst().low();
    }

    long high() {
        return cases.getLast().high();
    }

    /// Groups sorted cases greedily, into the longest tables and bit tests that pay.
    static List<Cluster> partition(List<Case> cases) {
        List<Cluster> clusters = new ArrayList<>();
        for (int first = 0; first < cases.size(); ) {
            List<Case> rest = cases.subList(first, cases.size());
            int table = longestTable(rest);
            int bits = longestBitTest(rest);
            Kind kind = table > bits ? Kind.TABLE : bits > 0 ? Kind.BITS : Kind.RANGE;
            int count = Math.max(1, Math.max(table, bits));
            clusters.add(new Cluster(kind, rest.subList(0, count)));
            first += count;
        }
        return clusters;
    }

    private static int longestTable(List<Case> cases) {
        int longest = 0;
        long comparisons = 0;
        for (int i = 0; i < cases.size() && i < longest + LOOKAHEAD; i++) {
            comparisons += comparisonsFor(cases.get(i));
            if (i + 1 >= LEAST_TABLE_CASES && fitsIn(cases, i, comparisons * ENTRIES_PER_COMPARISON)) {
                longest = i + 1;
            }
        }
        return longest;
    }

    private static int longestBitTest(List<Case> cases) {
        int longest = 0;
        int comparisons = 0;
        Set<Integer> targets = new HashSet<>();
        for (int i = 0; i < cases.size() && fitsIn(cases, i, Long.SIZE); i++) {
            targets.add(cases.get(i).successor());
            if (targets.size() == LEAST_COMPARISONS_FOR_BITS.length) {
                break;
            }
            comparisons += comparisonsFor(cases.get(i));
            if (i > 0 && comparisons >= LEAST_COMPARISONS_FOR_BITS[targets.size()]) {
                longest = i + 1;
            }
        }
        return longest;
    }

    private static boolean fitsIn(List<Case> cases, int last, long entries) {
        return Long.compareUnsigned(cases.get(last).high() - cases.getFirst().low(), entries) < 0;
    }

    private static int comparisonsFor(Case range) {
        return range.low() == range.high() ? 1 : 2;
    }
}
