package dev.whet.lang.c.parse;

import dev.whet.lang.c.lex.SymbolPragma;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.lex.TokenSource;
import dev.whet.source.Diagnostic;
import dev.whet.source.Diagnostics;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The parser's view of the tokens: the current one, one more of lookahead, and the reporting of syntax errors.
final class TokenCursor {
    private final TokenSource source;
    private final Diagnostics diagnostics;
    private Token previous;
    private Token current;
    private @Nullable Token lookahead;
    private int braceDepth;
    private int parenthesisDepth;
    private int lastErrorPosition = -1;

    TokenCursor(TokenSource source, Diagnostics diagnostics) {
        this.source = source;
        this.diagnostics = diagnostics;
        current = source.next();
        previous = current;
    }

    List<SymbolPragma> symbolPragmas() {
        return source.symbolPragmas();
    }

    Token current() {
        return current;
    }

    TokenKind kind() {
        return current.kind();
    }

    int position() {
        return current.position();
    }

    boolean at(TokenKind kind) {
        return current.kind() == kind;
    }

    /// The token after the current one.
    Token peek() {
        if (lookahead == null) lookahead = source.next();
        return lookahead;
    }

    /// Moves on, and returns the token passed.
    Token advance() {
        switch (current.kind()) {
            case LEFT_BRACE -> braceDepth++;
            case RIGHT_BRACE -> braceDepth--;
            case LEFT_PAREN -> parenthesisDepth++;
            case RIGHT_PAREN -> parenthesisDepth--;
            default -> {}
        }
        previous = current;
        current = lookahead != null ? lookahead : source.next();
        lookahead = null;
        return previous;
    }

    boolean accept(TokenKind kind) {
        if (current.kind() != kind) return false;
        advance();
        return true;
    }

    Token expect(TokenKind kind) {
        if (current.kind() != kind) throw expected("'" + kind.spelling() + "'");
        return advance();
    }

    Token expectIdentifier(String role) {
        if (!at(TokenKind.IDENTIFIER)) throw expected(role);
        return advance();
    }

    /// Expects the `;` that ends `construct`. One missing at the end of a line or block is reported and imagined.
    void expectSemicolon(String construct) {
        if (accept(TokenKind.SEMICOLON)) return;
        boolean forgotten = current.has(Token.STARTS_LINE) || at(TokenKind.RIGHT_BRACE) || at(TokenKind.END);
        if (!forgotten) throw expected("';'");
        if (isFirstErrorHere()) {
            diagnostics
                    .error(endOfPrevious(), "expected ';' after %s", construct)
                    .help("add ';'")
                    .report();
        }
    }

    /// Whether a list in braces goes on. If not, passes its closing brace.
    boolean continuesUntilBrace(Token opening) {
        if (accept(TokenKind.RIGHT_BRACE)) return false;
        if (!at(TokenKind.END)) return true;
        if (isFirstErrorHere()) {
            diagnostics
                    .error(endOfPrevious(), "expected '}' at the end of the input")
                    .note(opening.position(), "this '{' is never closed")
                    .report();
        }
        throw new SyntaxError();
    }

    int previousPosition() {
        return previous.position();
    }

    /// Reports that `wanted` should be here, and returns the error to throw.
    SyntaxError expected(String wanted) {
        if (!isFirstErrorHere()) return new SyntaxError();
        if (at(TokenKind.END)) {
            diagnostics
                    .error(endOfPrevious(), "expected %s at the end of the input", wanted)
                    .report();
        } else {
            diagnostics
                    .error(position(), "expected %s before '%s'", wanted, current)
                    .report();
        }
        return new SyntaxError();
    }

    /// Reports an error that the construct cannot be parsed past, and returns the error to throw.
    SyntaxError fail(int position, String format, Object... arguments) {
        if (isFirstErrorHere()) diagnostics.error(position, format, arguments).report();
        return new SyntaxError();
    }

    private boolean isFirstErrorHere() {
        boolean first = lastErrorPosition != position() && !followsFaultyToken();
        lastErrorPosition = position();
        return first;
    }

    /// Whether the last error is about the previous token, such as a misspelled keyword, or about what lay after it.
    private boolean followsFaultyToken() {
        List<Diagnostic> reported = diagnostics.reported();
        if (reported.isEmpty() || reported.getLast().severity() != Diagnostic.Severity.ERROR) return false;
        int faulty = reported.getLast().position();
        if (current.has(Token.STARTS_LINE)) return false;
        return faulty == previous.position() || (faulty > previous.position() && faulty < position());
    }

    /// Reports that the `}` of a list is missing before a `;`, and carries on as if it were there.
    void imagineClosingBrace() {
        if (isFirstErrorHere())
            diagnostics.error(position(), "expected '}' before ';'").report();
        braceDepth--;
    }

    private int endOfPrevious() {
        int position = previous.position();
        return diagnostics.sources().isInMacro(position) ? position : position + previous.bytes().length;
    }

    boolean isOnLineOf(Token earlier) {
        Sources sources = diagnostics.sources();
        return sources.line(earlier.position()) == sources.line(position());
    }

    int braceDepth() {
        return braceDepth;
    }

    int parenthesisDepth() {
        return parenthesisDepth;
    }

    /// Skips the rest of a statement or declaration that began inside `depth` braces.
    void skipConstruct(int depth) {
        while (!at(TokenKind.END) && !(at(TokenKind.RIGHT_BRACE) && braceDepth <= depth)) {
            Token passed = advance();
            if (braceDepth > depth || at(TokenKind.ELSE)) continue;
            if (passed.is(TokenKind.SEMICOLON) || (passed.is(TokenKind.RIGHT_BRACE) && !continuesAfterBrace())) return;
        }
        // What the open constructs lack at the end of the input follows from the error being skipped.
        if (at(TokenKind.END)) lastErrorPosition = position();
    }

    private boolean continuesAfterBrace() {
        return !current.has(Token.STARTS_LINE) && (at(TokenKind.IDENTIFIER) || kind().isPunctuator());
    }

    /// Skips until only `depth` parentheses are open, but never past a brace.
    void skipParentheses(int depth) {
        while (parenthesisDepth > depth
                && !at(TokenKind.END)
                && !at(TokenKind.LEFT_BRACE)
                && !at(TokenKind.RIGHT_BRACE)) {
            advance();
        }
    }

    /// Reads one or more adjacent string literals.
    List<Token> stringLiterals() {
        if (!at(TokenKind.STRING)) throw expected("a string literal");
        List<Token> pieces = new ArrayList<>(2);
        while (at(TokenKind.STRING)) pieces.add(advance());
        return pieces;
    }
}
