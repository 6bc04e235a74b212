package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Token;

/// Hears what the preprocessor does that leaves no token behind.
interface PreprocessorListener {
    PreprocessorListener NONE = new PreprocessorListener() {};

    /// A header is entered at position `start`, for the `#include` at `includedAt`.
    default void entered(int start, int includedAt) {}

    /// The header of the `#include` at `includedAt` has ended.
    default void left(int includedAt) {}

    /// Heard only under `-C`, and perhaps before some tokens that precede it, as macro expansion reads ahead.
    default void comment(Token comment) {}

    default void defined(Macro macro) {}

    default void undefined(Token name) {}
}
