package dev.whet.interp;

import static java.util.Objects.requireNonNull;

import dev.whet.source.Sources;

/// The interpreted program has stopped before the call that started it could return.
public final class ProgramStop extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Reason {
        /// It called `exit` or one of its kin.
        EXIT,
        /// It did something that would have got the native program a signal.
        FAULT,
        STEP_LIMIT
    }

    static final int SIGILL = 4;
    static final int SIGABRT = 6;
    static final int SIGFPE = 8;
    static final int SIGSEGV = 11;
    private static final int SIGXCPU = 24;

    /// A shell reports death by a signal as this plus the signal's number.
    private static final int SIGNALLED = 128;

    private final Reason reason;
    private final int status;
    private final int position;

    private ProgramStop(Reason reason, int status, int position, String message) {
        super(message, null, false, false);
        this.reason = reason;
        this.status = status;
        this.position = position;
    }

    static ProgramStop exit(long status) {
        int reported = (int) status & 0xFF;
        return new ProgramStop(Reason.EXIT, reported, Sources.NONE, "the program exited with status " + reported);
    }

    static ProgramStop fault(int signal, String message) {
        return new ProgramStop(Reason.FAULT, SIGNALLED + signal, Sources.NONE, message);
    }

    static ProgramStop stepLimit(long limit) {
        String message = "the program was stopped after " + limit + " instructions";
        return new ProgramStop(Reason.STEP_LIMIT, SIGNALLED + SIGXCPU, Sources.NONE, message);
    }

    /// This stop at the given position, unless it has one.
    ProgramStop at(int fallback) {
        return position == Sources.NONE
                ? new ProgramStop(reason, status, fallback, requireNonNull(getMessage()))
                : this;
    }

    public Reason reason() {
        return reason;
    }

    /// The exit status that a shell would report for the native program.
    public int status() {
        return status;
    }

    public int position() {
        return position;
    }
}
