package dev.whet.report;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// What one run of a program showed. Its standard error is kept but not compared, since programs put timings there.
public final class Behaviour {
    /// The ending of a run that was stopped for taking far longer, or printing more, than the unoptimized program.
    public static final String STOPPED = "had to be stopped";

    /// Outputs are held in memory.
    public static final int MAX_OUTPUT = 128 << 20;

    private static final int SHOWN_CHARACTERS = 100;

    private final byte[] output;
    private final byte[] errors;
    private final String ending;
    private final int status;
    private final long effort;

    /// @param ending completes "it ...", as in "exited with status 1"
    /// @param effort how long it ran, in any unit that all runs of the program share
    public Behaviour(byte[] output, byte[] errors, String ending, int status, long effort) {
        this.effort = effort;
        this.output = output;
        this.errors = errors;
        this.ending = ending;
        this.status = status;
    }

    boolean matches(Behaviour other) {
        return ending.equals(other.ending) && Arrays.equals(output, other.output);
    }

    boolean wasStopped() {
        return ending.equals(STOPPED);
    }

    /// How much another run may print before it is stopped.
    public static int outputLimit(@Nullable Behaviour expected) {
        return expected == null ? MAX_OUTPUT : expected.output.length + SHOWN_CHARACTERS;
    }

    /// How long another run may take before it is stopped.
    ///
    /// @param slack what any run is allowed
    public static long effortLimit(@Nullable Behaviour expected, long slack) {
        return expected == null ? Long.MAX_VALUE : 10 * expected.effort + slack;
    }

    /// Prints what the run did, and returns its exit status.
    public int replay(OutputStream out, OutputStream err) throws IOException {
        out.write(output);
        out.flush();
        err.write(errors);
        return status;
    }

    /// The first line of output that differs, and the endings if those do.
    String differenceFrom(Behaviour expected) {
        var text = new StringBuilder();
        int at = Arrays.mismatch(output, expected.output);
        if (at >= 0) {
            int line = 1;
            int start = 0;
            for (int i = 0; i < at; i++) {
                if (output[i] == '\n') {
                    line++;
                    start = i + 1;
                }
            }
            start = Math.max(start, at - SHOWN_CHARACTERS / 2);
            text.append("line " + line + " of the output was " + expected.lineFrom(start));
            text.append(", and is now " + lineFrom(start) + "\n");
        }
        if (!ending.equals(expected.ending)) text.append("it " + expected.ending + ", and now it " + ending + "\n");
        return text.toString();
    }

    private String lineFrom(int start) {
        if (start >= output.length) return "missing";
        String text =
                new String(output, start, Math.min(SHOWN_CHARACTERS, output.length - start), StandardCharsets.UTF_8);
        return "'" + text.lines().findFirst().orElse("").replaceAll("\\p{Cntrl}", "?") + "'";
    }
}
