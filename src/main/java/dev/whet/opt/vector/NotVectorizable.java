package dev.whet.opt.vector;

/// Abandons an attempt. The message completes "did not vectorize the loop because".
final class NotVectorizable extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotVectorizable(String reason) {
        super(reason, null, false, false);
    }
}
