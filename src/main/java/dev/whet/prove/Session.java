package dev.whet.prove;

import java.io.IOException;

/// Puts scripts to a solver, with a limit in Z3's own steps, which unlike time do not depend on the machine.
record Session(Solver solver) {
    /// Whether the assertions can all hold.
    Answer check(String assertions, String tactic, long steps) throws IOException {
        String answer = run(assertions, tactic, Math.max(1, steps), "");
        // Some tactics stop at the limit with an error.
        if (answer.contains("resource limit") || answer.contains("canceled")) return Answer.UNKNOWN;
        return switch (answer) {
            case "sat" -> Answer.SAT;
            case "unsat" -> Answer.UNSAT;
            case "unknown" -> Answer.UNKNOWN;
            default -> throw new IOException("Z3 gave an unexpected answer: " + answer);
        };
    }

    /// All that the solver prints, when `questions` about the solution follow the check.
    ///
    /// @param steps the limit, or 0 for none
    String run(String assertions, String tactic, long steps, String questions) throws IOException {
        return solver.run("(set-option :rlimit %d)\n%s(check-sat-using %s)\n%s"
                        .formatted(steps, assertions, tactic, questions))
                .strip();
    }
}
