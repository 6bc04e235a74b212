package dev.whet.prove;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

/// A Z3, in this process or another.
public interface Solver {
    /// What it prints for an SMT-LIB script, from a fresh start.
    String run(String script) throws IOException;

    /// The program `z3` on the search path, or another name or path for it.
    static Solver installed(String program) {
        return script -> {
            Process process;
            try {
                process = new ProcessBuilder(program, "-smt2", "-in")
                        .redirectErrorStream(true)
                        .start();
            } catch (IOException missing) {
                throw new IOException(
                        "cannot run '" + program
                                + "'; install Z3, as with 'apt install z3' or 'brew install z3', or give its path with --z3",
                        missing);
            }
            try {
                // A script's answers are too short to fill the pipe before it has all been read.
                try (Writer input = process.outputWriter(StandardCharsets.UTF_8)) {
                    input.write(script);
                }
                return process.inputReader(StandardCharsets.UTF_8).readAllAsString();
            } finally {
                process.destroy();
            }
        };
    }
}
