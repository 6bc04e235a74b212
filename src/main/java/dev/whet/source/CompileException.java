package dev.whet.source;

/// The input is wrong, or asks for something that Whet refuses, and the compilation cannot go on (exit status 1).
///
/// Any stage may throw one. Whoever catches it passes it to [Diagnostics#report(CompileException)].
public final class CompileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int position;
    private final boolean reported;

    public CompileException(int position, String message) {
        this(position, message, false);
    }

    private CompileException(int position, String message, boolean reported) {
        super(message);
        this.position = position;
        this.reported = reported;
    }

    /// Ends a compilation whose errors the user has already seen.
    public static CompileException alreadyReported() {
        return new CompileException(Sources.NONE, "the input has errors", true);
    }

    public int position() {
        return position;
    }

    public boolean isReported() {
        return reported;
    }
}
