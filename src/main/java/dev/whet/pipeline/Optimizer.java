package dev.whet.pipeline;

import java.util.ArrayList;
import java.util.List;

/// The order of the [Passes] at each level. There is one order for fast machine code, and one for the teaching
/// languages, whose cost is their number of evaluations.
final class Optimizer {
    /// Stands for the target's calling convention, which goes after every pass that looks across functions. It is left
    /// out when no machine code is wanted. A user's stage with no place of its own goes just before it.
    static final String CONVENTION = "convention";

    private final List<String> order = new ArrayList<>();

    private Optimizer() {}

    static List<String> forSpeed(Level level) {
        var optimizer = new Optimizer();
        switch (level) {
            case O0 -> optimizer.add("cfg", "ssa", CONVENTION);
            case O1 -> optimizer.quickly();
            case O2, O3 -> optimizer.thoroughly(level == Level.O3);
        }
        return optimizer.order;
    }

    /// These orders leave out `licm`, which may evaluate what the program would not have.
    static List<String> forFewestEvaluations(Level level) {
        var optimizer = new Optimizer();
        switch (level) {
            case O0 -> {}
            case O1 -> optimizer.saveEvaluationsQuickly();
            case O2, O3 -> optimizer.saveEvaluationsThoroughly(level == Level.O3);
        }
        return optimizer.order;
    }

    private void quickly() {
        prepare();
        lookAcrossFunctions();
        add("cfg", "sroa", "constant-tests", "expand-memory", "rotate", "gvn", "licm", "dse");
        expandAndCombine();
        add("sink", "cfg");
    }

    private void thoroughly(boolean mayGrow) {
        prepare();
        add("tail-recursion");
        lookAcrossFunctions();
        // Clears up after inlining. Selects come before loop passes, which do better on fewer blocks.
        add("cfg", "sroa", "constant-tests", "sccp", "gvn", "builtins", "dce", "thread", "if-convert");
        // Rotation lets loads leave a loop.
        add("rotate", "ranges", "gvn", "dce", "if-convert", "licm");
        if (mayGrow) add("sroa", "unswitch", "licm");
        // Unrolling gives arrays the constant indices that `sroa` needs.
        add("unroll", "sroa", "expand-memory", "promote", "dse");
        add("widen", "dce", "idioms", "vectorize", "jam", "strength", "thread-states");
        if (mayGrow) add("gvn", "dce", "repeat");
        add("gvn-pre");
        expandAndCombine();
        add("slp", "dce", "sink", "balance", "cfg", "tail-calls");
    }

    /// Makes each function small and plain, so that the inliner sees its true size.
    private void prepare() {
        add("cfg", "ssa", "sroa", "gvn", "builtins", "combine-loads", "dce", "cfg", "merge-tests");
    }

    /// Constant arguments come first, since they may bring a global's address into view.
    private void lookAcrossFunctions() {
        add("library", "specialize", "arguments", "globals", "inline", "dead-symbols", CONVENTION);
    }

    /// Comes late, since the other passes do better on a division or on narrow accesses than on what these become.
    private void expandAndCombine() {
        add("expand-division", "gvn", "combine-loads", "combine-stores", "dce");
    }

    private void saveEvaluationsQuickly() {
        add("cfg", "ssa", "gvn", "dce", "cfg", CONVENTION);
        add("cfg", "rotate", "gvn");
        add("gvn", "dce", "sink", "cfg");
    }

    private void saveEvaluationsThoroughly(boolean tidiesTwice) {
        // No later pass raises a count, so the level can never do worse than this one alone.
        add("pre");
        add("cfg", "ssa", "gvn", "dce", "cfg", CONVENTION);
        add("cfg", "sccp", "gvn", "dce", "thread");
        add("rotate", "gvn", "dce", "unroll", "elements");
        // Regrouping makes invariants, and moving those makes more to regroup. `pre` takes what phis do not hide.
        add("pre", "gvn", "reassociate", "gvn-pre");
        add("pre", "gvn", "reassociate", "gvn-pre");
        add("gvn", "dce", "strength");
        if (tidiesTwice) add("gvn", "dce");
        // Comparisons go only now, since loop passes recognise them.
        add("dce", "branch-values", "thread", "gvn", "dce", "sink", "cfg", "gvn-pre");
        add("gvn", "dce");
        add("dce", "sink", "cfg");
    }

    private void add(String... passes) {
        order.addAll(List.of(passes));
    }
}
