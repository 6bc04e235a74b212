package dev.whet.prove;

/// A way for Z3 to attack a query about bit-vectors. Each is quick where the others are hopeless.
enum Tactic {
    /// As a circuit: good at bits, bad at multipliers.
    CIRCUIT("(then simplify propagate-values solve-eqs (using-params simplify :mul2concat true) bit-blast sat)"),
    /// As polynomials first, which settles the laws of rings at any width. It also knows arrays.
    ALGEBRA("(then simplify solve-eqs smt)"),
    /// As a circuit whose equal gates are merged, for two multipliers that agree in the bits that matter. Nothing is
    /// simplified before, as that may swap the operands of one of them.
    SHARED_GATES("(or-else (then (using-params bit-blast :blast_full true)"
            + " (repeat (then simplify propagate-values solve-eqs) 4) aig sat) skip)"),
    FLOAT_CIRCUIT("(then simplify propagate-values solve-eqs fpa2bv simplify ackermannize_bv bit-blast sat)");

    final String text;

    Tactic(String text) {
        this.text = text;
    }
}
