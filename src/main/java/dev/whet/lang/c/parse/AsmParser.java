package dev.whet.lang.c.parse;

import dev.whet.lang.c.check.AsmStatement;
import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;

/// GNU `asm`: labels on declarations, declarations outside functions, and statements.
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
        checker.addFileAssembly(simpleAsm(), position);
        tokens.expectSemicolon("'asm'");
    }

    Stmt asmStatement() {
        int position = tokens.advance().position();
        boolean isVolatile = false;
        while (tokens.at(TokenKind.VOLATILE) || tokens.at(TokenKind.INLINE) || tokens.at(TokenKind.GOTO)) {
            isVolatile |= tokens.at(TokenKind.VOLATILE);
            tokens.advance();
        }
        tokens.expect(TokenKind.LEFT_PAREN);
        String template = checker.strings.text(tokens.stringLiterals());
        boolean isBasic = tokens.at(TokenKind.RIGHT_PAREN);
        var statement = new AsmStatement(checker, template, isVolatile, position);
        if (atNextSection()) operands(statement, true);
        if (atNextSection()) operands(statement, false);
        if (atNextSection()) clobbers(statement);
        if (atNextSection()) gotoLabels(statement);
        tokens.expect(TokenKind.RIGHT_PAREN);
        tokens.expectSemicolon("'asm'");
        return isBasic ? AsmStatement.basic(checker, template, position) : statement.finish();
    }

    /// Passes a colon, and tells whether anything is listed after it.
    private boolean atNextSection() {
        return tokens.accept(TokenKind.COLON) && !tokens.at(TokenKind.COLON) && !tokens.at(TokenKind.RIGHT_PAREN);
    }

    private void operands(AsmStatement statement, boolean outputs) {
        do {
            String name = null;
            if (tokens.accept(TokenKind.LEFT_BRACKET)) {
                name = tokens.expectIdentifier("an operand's name").spelling();
                tokens.expect(TokenKind.RIGHT_BRACKET);
            }
            String constraint = checker.strings.text(tokens.stringLiterals());
            Expr operand = parser.expressions.parenthesized();
            statement.addOperand(name, constraint, operand, outputs);
        } while (tokens.accept(TokenKind.COMMA));
    }

    private void clobbers(AsmStatement statement) {
        do {
            statement.addClobber(checker.strings.text(tokens.stringLiterals()));
        } while (tokens.accept(TokenKind.COMMA));
    }

    private void gotoLabels(AsmStatement statement) {
        do {
            statement.addLabel(tokens.expectIdentifier("a label's name"));
        } while (tokens.accept(TokenKind.COMMA));
    }
}
