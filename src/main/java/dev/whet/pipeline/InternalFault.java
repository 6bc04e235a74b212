package dev.whet.pipeline;

import dev.whet.source.CompileException;

/// Whet itself went wrong (exit status 70). The message is one line, and names the stage and the function.
public final class InternalFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String detail;

    private InternalFault(String detail, Throwable cause) {
        super("internal error " + detail, cause);
        this.detail = detail;
    }

    /// The place and the cause.
    String detail() {
        return detail;
    }

    /// What to throw for a failure in `place`: errors in the input or the request, and faults already placed, stay.
    public static RuntimeException blame(String place, Throwable failure) {
        if (failure instanceof CompileException
                || failure instanceof UsageException
                || failure instanceof InternalFault) {
            return (RuntimeException) failure;
        }
        String summary = failure.toString().lines().findFirst().orElse("");
        return new InternalFault("in " + place + ": " + summary + origin(failure), failure);
    }

    private static String origin(Throwable failure) {
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (frame.getClassName().startsWith("dev.whet.")) {
                return " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            }
        }
        return "";
    }
}
