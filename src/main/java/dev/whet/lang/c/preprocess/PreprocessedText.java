package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.source.Sources;
import org.jspecify.annotations.Nullable;

/// Writes tokens out as text that gives the same tokens, on the same lines, when it is compiled.
final class PreprocessedText {
    /// A longer gap is bridged by a line marker rather than by empty lines.
    private static final int MAX_EMPTY_LINES = 8;

    /// Characters that can go on, or start a comment or a digraph with, a punctuator that ends in another of them.
    private static final String JOINING = "+-*/%<>=!&|^#:.";

    private final Sources sources;
    private final boolean lineMarkers;
    private final StringBuilder text = new StringBuilder();
    private String file = "";
    private int line;
    private @Nullable Token previous;

    PreprocessedText(Sources sources, boolean lineMarkers) {
        this.sources = sources;
        this.lineMarkers = lineMarkers;
    }

    void append(Token token) {
        if (previous == null || token.has(Token.STARTS_LINE)) {
            startLine(token.position());
        } else if (token.has(Token.AFTER_SPACE) || mightJoin(previous, token)) {
            text.append(' ');
        }
        if (token.is(TokenKind.PRAGMA)) text.append("#pragma ");
        text.append(Spellings.of(token));
        previous = token;
        if (token.is(TokenKind.PRAGMA)) endLine();
    }

    byte[] finish() {
        endLine();
        return Spellings.bytes(text.toString());
    }

    private void endLine() {
        if (previous == null) return;
        text.append('\n');
        line++;
        previous = null;
    }

    private void startLine(int position) {
        endLine();
        if (!lineMarkers) return;
        String nextFile = sources.fileName(position);
        int nextLine = sources.line(position);
        if (nextFile.equals(file) && nextLine >= line && nextLine - line <= MAX_EMPTY_LINES) {
            text.repeat('\n', nextLine - line);
        } else {
            text.append("# ").append(nextLine).append(' ').append(Spellings.quote(nextFile));
            text.append(sources.isSystem(sources.origin(position)) ? " 3\n" : "\n");
        }
        file = nextFile;
        line = nextLine;
    }

    /// Whether the two might be read as other tokens if nothing came between them. Neighbours in a file cannot.
    private static boolean mightJoin(Token left, Token right) {
        if (left.position() + left.spelling().length() == right.position()) return false;
        boolean rightIsWord = right.hasName() || right.is(TokenKind.NUMBER);
        boolean rightIsLiteral = right.is(TokenKind.STRING) || right.is(TokenKind.CHARACTER);
        char first = right.spelling().charAt(0);
        if (left.hasName()) return rightIsWord || rightIsLiteral;
        if (left.is(TokenKind.NUMBER)) return rightIsWord || rightIsLiteral || "+-.".indexOf(first) >= 0;
        if (left.is(TokenKind.DOT) && right.is(TokenKind.NUMBER)) return true;
        return JOINING.indexOf(left.spelling().charAt(left.spelling().length() - 1)) >= 0
                && JOINING.indexOf(first) >= 0;
    }
}
