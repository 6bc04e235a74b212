package dev.whet.lang;

import dev.whet.analysis.EvaluationCosts;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import org.jspecify.annotations.Nullable;

/// A program in a teaching language. It holds the IR, and what it takes to write that IR back in the same language.
public interface TeachingProgram {
    /// Its `main` only starts the user's code and reports on it.
    Module module();

    EvaluationCosts costs();

    /// The user's code, if it is a single function that calls none, and so can keep a count in a variable.
    @Nullable
    Function onlyFunction();

    /// The module as it is now, which must not be in SSA.
    Listing list();
}
