package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Lexer;
import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Names;
import dev.whet.lang.c.lex.SplicedText;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.source.SourceFile;
import java.nio.charset.StandardCharsets;

/// Conversions among tokens, text and spellings, which are strings that hold one source byte in each `char`.
final class Spellings {
    private Spellings() {}

    static String of(Token token) {
        return token.hasName() ? new String(token.bytes(), StandardCharsets.ISO_8859_1) : token.spelling();
    }

    static String of(Name name) {
        return new String(name.text().getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    static byte[] bytes(String spelling) {
        return spelling.getBytes(StandardCharsets.ISO_8859_1);
    }

    static String decode(String spelling) {
        return new String(bytes(spelling), StandardCharsets.UTF_8);
    }

    /// The spelling of a string literal that holds `text`.
    static String quote(String text) {
        String spelling = new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        return '"' + escape(spelling).replace("\n", "\\n").replace("\r", "\\r") + '"';
    }

    static String escape(String spelling) {
        return spelling.replace("\\", "\\\\").replace("\"", "\\\"");
    }

    /// The text of a string literal, "destringized" as in C17 6.10.9: only `\"` and `\\` are escapes.
    static String unquote(Token literal) {
        String spelling = literal.spelling();
        var text = new StringBuilder();
        int at = spelling.indexOf('"') + 1;
        while (at < spelling.length() - 1) {
            if (spelling.startsWith("\\\\", at) || spelling.startsWith("\\\"", at)) at++;
            text.append(spelling.charAt(at++));
        }
        return decode(text.toString());
    }

    /// Lexes a line that no file holds, and puts all its tokens at `position`.
    static TokenList lex(byte[] text, Names names, int position) {
        var lexer = new Lexer(new SplicedText(new SourceFile("", text), Dialect.DEFAULT), position, names);
        var tokens = new TokenList(1);
        for (Token token = lexer.nextOnLine(); !token.is(TokenKind.END_OF_LINE); token = lexer.nextOnLine()) {
            tokens.add(token.with(position, token.flags()));
        }
        return tokens;
    }
}
