package dev.whet.opt.vector;

import static java.util.Objects.requireNonNull;

/// Abandons an attempt. The message completes "did not vectorize the loop because".
final class NotVectorizable extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotVectorizable(String reason) {
        super(reason, null, false, false);
    }

    String reason() {
        return requireNonNull(getMessage());
    }
}
