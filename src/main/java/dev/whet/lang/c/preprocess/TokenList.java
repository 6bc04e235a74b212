package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Lexer;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import java.util.Arrays;

/// A growable run of tokens.
final class TokenList {
    private Token[] tokens;
    private int size;

    TokenList() {
        this(4);
    }

    TokenList(int capacity) {
        tokens = new Token[capacity];
    }

    static TokenList of(Token token) {
        var list = new TokenList(1);
        list.add(token);
        return list;
    }

    /// The tokens that remain on the lexer's line.
    static TokenList restOfLine(Lexer lexer) {
        var line = new TokenList();
        for (Token token = lexer.nextOnLine(); !token.is(TokenKind.END_OF_LINE); token = lexer.nextOnLine()) {
            line.add(token);
        }
        return line;
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    Token get(int index) {
        return tokens[index];
    }

    /// Whether there is a token at `index`, and it has this kind.
    boolean isAt(int index, TokenKind kind) {
        return index >= 0 && index < size && tokens[index].is(kind);
    }

    void add(Token token) {
        if (size == tokens.length) tokens = Arrays.copyOf(tokens, size * 2 + 4);
        tokens[size++] = token;
    }

    Token removeLast() {
        return tokens[--size];
    }

    TokenList slice(int from, int to) {
        var part = new TokenList(to - from);
        for (int i = from; i < to; i++) part.add(tokens[i]);
        return part;
    }

    /// The index of the `)` that closes the `(` at `open`, or -1.
    int closingParenthesis(int open) {
        int depth = 0;
        for (int i = open; i < size; i++) {
            if (isAt(i, TokenKind.LEFT_PAREN)) depth++;
            if (isAt(i, TokenKind.RIGHT_PAREN) && --depth == 0) return i;
        }
        return -1;
    }

    /// The bytes, one to a `char`, of the tokens in a range, with a space wherever the source had any.
    String spell(int from, int to) {
        var text = new StringBuilder();
        for (int i = from; i < to; i++) {
            if (i > from && tokens[i].has(Token.AFTER_SPACE)) text.append(' ');
            text.append(Spellings.of(tokens[i]));
        }
        return text.toString();
    }

    /// The tokens as text for a message.
    @Override
    public String toString() {
        return Spellings.decode(spell(0, size));
    }
}
