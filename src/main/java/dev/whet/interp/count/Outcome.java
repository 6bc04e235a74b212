package dev.whet.interp.count;

/// How a counted run ended. A block's evaluations count as it is entered, just as an instrumented program counts them.
///
/// @param error the message of the run-time error, if that was the ending, and else empty
/// @param position where in the source the run stopped early, or 0
public record Outcome(Ending ending, long evaluations, long steps, String error, int position) {
    public enum Ending {
        FINISHED,
        FAILED,
        OUT_OF_STEPS
    }
}
