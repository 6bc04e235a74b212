package dev.whet.prove;

/// A way for Z3 to attack a query. Each is quick where the others are hopeless.
enum Tactic {
    /// As a circuit: good at bits, bad at multipliers.
    CIRCUIT("(then simplify propagate-values solve-eqs (using-params simplify :mul2concat true) bit-blast sat)"),
    /// As polynomials first, which settles the laws of rings at any width. It also knows arrays.
    ALGEBRA("(then simplify solve-eqs smt)"),
    /// As bounded integers, which suits order and division. Z3 has had it since 4.13.
    INTEGERS("(using-params smt :bv.solver 2)"),
    FLOAT_CIRCUIT("(then simplify propagate-values solve-eqs fpa2bv simplify ackermannize_bv bit-blast sat)");

    final String text;

    Tactic(String text) {
        this.text = text;
    }

    /// Whether one of its steps takes no longer than is usual.
    boolean isCheap() {
        return this != INTEGERS;
    }
}
