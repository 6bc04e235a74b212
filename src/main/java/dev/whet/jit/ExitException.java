package dev.whet.jit;

/// Loaded code called `exit` or `abort`, or failed an `assert`. That ends the call from Java, not the JVM.
public final class ExitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    ExitException(int status, String message) {
        super(message);
        this.status = status;
    }

    /// The argument of `exit`; otherwise 134, as a shell reports an aborted program.
    public int status() {
        return status;
    }
}
