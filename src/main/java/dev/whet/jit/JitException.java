package dev.whet.jit;

import dev.whet.pipeline.Compilation;
import java.util.List;

/// A module could not be compiled or loaded. The message holds the diagnostics as `whet cc` would print them.
public final class JitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Compilation.Mistake> errors;

    JitException(String diagnostics, List<Compilation.Mistake> errors) {
        super(diagnostics);
        this.errors = errors;
    }

    /// Each error, in order, with its file, line and column if it has a place in a text.
    public List<Compilation.Mistake> errors() {
        return errors;
    }
}
