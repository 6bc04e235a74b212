package dev.whet.lang.c.lex;

import java.nio.charset.StandardCharsets;

/// An identifier or keyword, interned by [Names]: equal spellings are the same object.
public final class Name {
    private final int id;
    private final String text;
    final byte[] bytes;
    final int hash;
    TokenKind kind = TokenKind.IDENTIFIER;

    Name(int id, byte[] bytes, int hash) {
        this.id = id;
        this.text = new String(bytes, StandardCharsets.UTF_8);
        this.bytes = bytes;
        this.hash = hash;
    }

    /// A small number, unique in the compilation, that indexes side tables. Ids count up from 0.
    public int id() {
        return id;
    }

    public String text() {
        return text;
    }

    /// The keyword that this name is, or [TokenKind#IDENTIFIER].
    public TokenKind kind() {
        return kind;
    }

    @Override
    public String toString() {
        return text;
    }
}
