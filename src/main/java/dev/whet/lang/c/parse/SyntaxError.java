package dev.whet.lang.c.parse;

/// Unwinds the parser from a syntax error, which has already been reported.
final class SyntaxError extends RuntimeException {
    private static final long serialVersionUID = 1;

    SyntaxError() {
        super(null, null, false, false);
    }
}
