package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.TokenKind;
import org.jspecify.annotations.Nullable;

/// The operand of `#include` or `__has_include`.
///
/// @param angled whether it is written `<path>`, rather than `"path"`
record HeaderName(String path, boolean angled) {
    /// The name that `tokens` start with, after any macro replacement (C17 6.10.2p4), or null if there is none.
    static @Nullable HeaderName of(TokenList tokens) {
        int end = 0;
        if (tokens.isAt(0, TokenKind.LESS)) {
            while (end < tokens.size() && !tokens.isAt(end, TokenKind.GREATER)) end++;
        } else if (!tokens.isAt(0, TokenKind.HEADER_NAME) && !tokens.isAt(0, TokenKind.STRING)) {
            return null;
        }
        if (end == tokens.size()) return null;
        String written = Spellings.decode(tokens.spell(0, end + 1));
        boolean angled = written.charAt(0) == '<';
        if (written.length() == 2 || (!angled && written.charAt(0) != '"')) return null;
        return new HeaderName(written.substring(1, written.length() - 1), angled);
    }
}
