package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Token;
import dev.whet.source.CompileException;

/// Stops a few lines of macros from taking all time and memory.
///
/// Handling a token costs time, and one that reaches the parser also costs memory. The allowances for both grow with
/// the text, so that no file is refused for its length alone.
final class ExpansionBudget {
    /// For one use of a macro in a file, counting all the macros that it leads to.
    private static final int MAX_HANDLED_PER_USE = 1 << 23;

    private static final long MAX_HANDLED = 1 << 25;
    private static final long MAX_PRODUCED = 1 << 23;

    /// What each token in a file adds to both of those.
    private static final int ALLOWANCE_PER_TOKEN = 64;

    /// A long token counts as one more for every so many bytes.
    private static final int BYTES_PER_TOKEN = 16;

    private int handledForUse;
    private long handled;
    private long produced;
    private long allowance;

    /// Starts a directive, or a use of a macro in a file.
    void beginUse() {
        handledForUse = 0;
    }

    void noteTokenInFile() {
        allowance += ALLOWANCE_PER_TOKEN;
    }

    void handle(int tokens, Token use) {
        handledForUse += tokens;
        handled += tokens;
        if (handledForUse > MAX_HANDLED_PER_USE) {
            throw new CompileException(
                    use.position(), "this macro expands to more than " + MAX_HANDLED_PER_USE + " tokens");
        }
        if (handled > MAX_HANDLED + allowance) throw spent(use, "handle", MAX_HANDLED);
    }

    /// Counts a token that replacement has finished with.
    void produce(Token token) {
        produced += 1 + token.spelling().length() / BYTES_PER_TOKEN;
        if (produced > MAX_PRODUCED + allowance) throw spent(token, "produce", MAX_PRODUCED);
    }

    private CompileException spent(Token token, String verb, long limit) {
        return new CompileException(
                token.position(), "the macros in this file " + verb + " more than " + (limit + allowance) + " tokens");
    }
}
