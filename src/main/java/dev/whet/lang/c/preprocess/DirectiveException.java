package dev.whet.lang.c.preprocess;

import dev.whet.source.Diagnostic;

/// Abandons one malformed directive, whose error has been reported. Preprocessing goes on at the next line.
final class DirectiveException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private DirectiveException() {
        super(null, null, false, false);
    }

    /// Reports `error` and returns the exception to throw.
    static DirectiveException after(Diagnostic error) {
        error.report();
        return new DirectiveException();
    }
}
