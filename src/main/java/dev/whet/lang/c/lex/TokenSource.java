package dev.whet.lang.c.lex;

import java.util.List;

/// Where the parser gets its tokens. Adjacent string literals arrive separately.
public interface TokenSource {
    /// The next token; after the last, a [TokenKind#END] token on every call.
    Token next();

    /// The table that the tokens' names are interned in, which also knows the dialect.
    Names names();

    /// The pragmas about symbols among the tokens so far.
    List<SymbolPragma> symbolPragmas();
}
