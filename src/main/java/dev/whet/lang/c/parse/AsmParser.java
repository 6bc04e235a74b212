package dev.whet.lang.c.parse;

import dev.whet.lang.c.check.AsmStatement;
import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;

/// GNU `asm`: labels on declarations, and statements, of which only those without instructions can be compiled.
final class AsmParser {
    private final Parser parser;
    private final TokenCursor tokens;
    private final Checker checker;

    AsmParser(Parser parser, TokenCursor tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    /// Reads `asm("text")`.
    String simpleAsm() {
        tokens.expect(TokenKind.ASM);
        tokens.expect(TokenKind.LEFT_PAREN);
        String text = checker.strings.text(tokens.stringLiterals());
        tokens.expect(TokenKind.RIGHT_PAREN);
        return text;
    }

    void fileScopeAsm() {
        int position = tokens.position();
        if (!simpleAsm().isBlank()) checker.error(position, "inline assembly is not supported");
        tokens.expectSemicolon("'asm'");
    }

    Stmt asmStatement() {
        int position = tokens.advance().position();
        while (tokens.at(TokenKind.VOLATILE) || tokens.at(TokenKind.INLINE) || tokens.at(TokenKind.GOTO)) {
            tokens.advance();
        }
        tokens.expect(TokenKind.LEFT_PAREN);
        var statement = new AsmStatement(checker, checker.strings.text(tokens.stringLiterals()), position);
        // An `asm` with no operands at all is taken to clobber memory.
        if (tokens.at(TokenKind.RIGHT_PAREN)) statement.addClobber("memory");
        if (atNextSection()) operands(statement, true);
        if (atNextSection()) operands(statement, false);
        if (atNextSection()) clobbers(statement);
        if (atNextSection()) gotoLabels();
        tokens.expect(TokenKind.RIGHT_PAREN);
        tokens.expectSemicolon("'asm'");
        return statement.finish();
    }

    /// Passes a colon, and tells whether anything is listed after it.
    private boolean atNextSection() {
        return tokens.accept(TokenKind.COLON) && !tokens.at(TokenKind.COLON) && !tokens.at(TokenKind.RIGHT_PAREN);
    }

    private void operands(AsmStatement statement, boolean outputs) {
        do {
            if (tokens.accept(TokenKind.LEFT_BRACKET)) {
                tokens.expectIdentifier("an operand's name");
                tokens.expect(TokenKind.RIGHT_BRACKET);
            }
            String constraint = checker.strings.text(tokens.stringLiterals());
            Expr operand = parser.expressions.parenthesized();
            if (outputs) statement.addOutput(constraint, operand);
            else statement.addInput(constraint, operand);
        } while (tokens.accept(TokenKind.COMMA));
    }

    private void clobbers(AsmStatement statement) {
        do {
            statement.addClobber(checker.strings.text(tokens.stringLiterals()));
        } while (tokens.accept(TokenKind.COMMA));
    }

    /// With no instructions there is no jump, so the labels do not matter.
    private void gotoLabels() {
        do {
            tokens.expectIdentifier("a label's name");
        } while (tokens.accept(TokenKind.COMMA));
    }
}
