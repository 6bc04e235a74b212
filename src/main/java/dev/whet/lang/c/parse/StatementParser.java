package dev.whet.lang.c.parse;

import dev.whet.lang.c.check.Attributes;
import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.check.SwitchCases;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.type.BasicType;
import dev.whet.source.Warning;
import java.util.ArrayList;
import java.util.List;

/// Statements (C17 6.8).
final class StatementParser {
    private final Parser parser;
    private final TokenCursor tokens;
    private final Checker checker;

    StatementParser(Parser parser, TokenCursor tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    private Stmt compoundStatement() {
        int position = tokens.position();
        List<Stmt> statements = new ArrayList<>();
        Checker.State outside = checker.enterBlock();
        bracedBlockItems(statements);
        checker.restore(outside);
        return new Stmt.Block(statements, position);
    }

    Expr statementExpression() {
        int position = tokens.advance().position();
        if (!checker.isInFunction()) throw tokens.fail(position, "a statement expression must be inside a function");
        List<Stmt> statements = new ArrayList<>();
        Checker.State outside = checker.enterBlock();
        checker.jumps().enterStatementExpression(position);
        boolean endsInStatement = bracedBlockItems(statements);
        checker.restore(outside);
        tokens.expect(TokenKind.RIGHT_PAREN);
        if (endsInStatement && statements.getLast() instanceof Stmt.Evaluate(Expr result, int _)) {
            statements.removeLast();
            return new Expr.StatementExpression(statements, result, result.type(), position);
        }
        return new Expr.StatementExpression(statements, null, BasicType.VOID, position);
    }

    /// Reads `{ items }` in the current scope. Returns whether the last item is a statement.
    boolean bracedBlockItems(List<Stmt> statements) {
        Token opening = tokens.expect(TokenKind.LEFT_BRACE);
        boolean endsInStatement = false;
        while (tokens.continuesUntilBrace(opening)) {
            Parser.Checkpoint start = parser.checkpoint();
            try {
                endsInStatement = blockItem(statements, endsInStatement);
            } catch (SyntaxError _) {
                parser.recover(start);
                checker.body().markDamaged();
                statements.add(new Stmt.Evaluate(new Expr.Invalid(opening.position()), opening.position()));
                endsInStatement = true;
            }
        }
        return endsInStatement;
    }

    /// Returns whether the item is a statement, rather than a label or a declaration.
    private boolean blockItem(List<Stmt> statements, boolean afterStatement) {
        while (tokens.at(TokenKind.EXTENSION)) tokens.advance();
        Attributes leading = parser.attributes.standardAttributes();
        if (atLabel()) {
            label(leading, statements);
        } else if (tokens.at(TokenKind.LABEL)) {
            localLabelDeclaration();
        } else if (atDeclaration()) {
            if (afterStatement)
                checker.warn(
                        Warning.DECLARATION_AFTER_STATEMENT, tokens.position(), "this declaration follows a statement");
            parser.declarations.declaration(leading, statements);
        } else {
            statements.add(statement());
            return true;
        }
        return false;
    }

    private boolean atDeclaration() {
        return tokens.at(TokenKind.STATIC_ASSERT) || parser.specifiers.atDeclaration();
    }

    private boolean atLabel() {
        return tokens.at(TokenKind.CASE)
                || tokens.at(TokenKind.DEFAULT)
                || (tokens.at(TokenKind.IDENTIFIER) && tokens.peek().is(TokenKind.COLON));
    }

    private void label(Attributes leading, List<Stmt> statements) {
        Token first = tokens.advance();
        if (first.is(TokenKind.CASE)) {
            Expr low = parser.expressions.constantExpression();
            Expr high = tokens.accept(TokenKind.ELLIPSIS) ? parser.expressions.constantExpression() : null;
            tokens.expect(TokenKind.COLON);
            checker.body().caseLabel(low, high, first.position(), statements);
            return;
        }
        tokens.expect(TokenKind.COLON);
        if (first.is(TokenKind.DEFAULT)) {
            checker.body().defaultLabel(first.position(), statements);
        } else {
            Attributes trailing = tokens.at(TokenKind.ATTRIBUTE) ? parser.attributes.attributes() : Attributes.NONE;
            statements.add(checker.jumps().defineLabel(first, leading.plus(trailing)));
        }
    }

    private void localLabelDeclaration() {
        tokens.advance();
        do {
            checker.jumps().declareLocalLabel(tokens.expectIdentifier("a label's name"));
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expectSemicolon("the declaration");
    }

    private Stmt statement() {
        parser.attributes.standardAttributes();
        int position = tokens.position();
        int outer = parser.nesting.enter(position);
        Stmt result = switch (tokens.kind()) {
            case LEFT_BRACE -> compoundStatement();
            case IF, SWITCH, WHILE, DO, FOR -> selectionOrIterationStatement();
            case GOTO, CONTINUE, BREAK, RETURN -> jumpStatement();
            case ASM -> parser.assembly.asmStatement();
            case ELSE -> throw tokens.fail(position, "this 'else' has no 'if'");
            case SEMICOLON, ATTRIBUTE -> nullStatement();
            default -> atLabel() ? labeledStatement() : expressionStatement();
        };
        parser.nesting.leave(outer);
        return result;
    }

    private Stmt nullStatement() {
        parser.attributes.attributes();
        return new Stmt.Block(List.of(), tokens.expect(TokenKind.SEMICOLON).position());
    }

    private Stmt labeledStatement() {
        int position = tokens.position();
        List<Stmt> statements = new ArrayList<>();
        while (atLabel()) label(Attributes.NONE, statements);
        if (!tokens.at(TokenKind.RIGHT_BRACE)) statements.add(statement());
        return new Stmt.Block(statements, position);
    }

    private Stmt expressionStatement() {
        int position = tokens.position();
        Expr value = checker.conversions.value(parser.expressions.expression());
        tokens.expectSemicolon("the expression");
        boolean isResult = tokens.at(TokenKind.RIGHT_BRACE) && tokens.peek().is(TokenKind.RIGHT_PAREN);
        if (!isResult) checker.usage.discard(value);
        return new Stmt.Evaluate(value, position);
    }

    private Stmt selectionOrIterationStatement() {
        Checker.State outside = checker.enterImplicitBlock();
        Token keyword = tokens.advance();
        int position = keyword.position();
        Stmt result = switch (keyword.kind()) {
            case IF -> ifStatement(position);
            case SWITCH -> switchStatement(position);
            case WHILE -> new Stmt.While(condition(), loopBody(), position);
            case DO -> doStatement(position);
            default -> forStatement(position);
        };
        checker.restore(outside);
        return result;
    }

    private Stmt substatement() {
        parser.attributes.standardAttributes();
        if (!atLabel() && !tokens.at(TokenKind.ATTRIBUTE) && atDeclaration()) {
            throw tokens.fail(tokens.position(), "a declaration needs braces around it here");
        }
        Checker.State outside = checker.enterImplicitBlock();
        Stmt result = statement();
        checker.restore(outside);
        return result;
    }

    private Expr condition() {
        return parser.expressions.condition(parser.expressions.parenthesized());
    }

    private Stmt ifStatement(int position) {
        Expr condition = condition();
        Stmt then = substatement();
        return new Stmt.If(condition, then, tokens.accept(TokenKind.ELSE) ? substatement() : null, position);
    }

    private Stmt switchStatement(int position) {
        SwitchCases cases = checker.body().enterSwitch(parser.expressions.parenthesized());
        return cases.finish(substatement(), position);
    }

    private Stmt loopBody() {
        Checker.State outside = checker.state();
        checker.jumps().enterLoop();
        Stmt body = substatement();
        checker.restore(outside);
        return body;
    }

    private Stmt doStatement(int position) {
        Stmt body = loopBody();
        tokens.expect(TokenKind.WHILE);
        Expr condition = condition();
        tokens.expectSemicolon("'do ... while'");
        return new Stmt.DoWhile(body, condition, position);
    }

    private Stmt forStatement(int position) {
        int depth = tokens.parenthesisDepth();
        List<Stmt> statements = new ArrayList<>(2);
        Expr condition = null;
        Expr step = null;
        try {
            tokens.expect(TokenKind.LEFT_PAREN);
            firstClause(statements);
            if (!tokens.at(TokenKind.SEMICOLON)) {
                condition = parser.expressions.condition(parser.expressions.expression());
            }
            tokens.expect(TokenKind.SEMICOLON);
            if (!tokens.at(TokenKind.RIGHT_PAREN)) step = checker.conversions.value(parser.expressions.expression());
            tokens.expect(TokenKind.RIGHT_PAREN);
        } catch (SyntaxError error) {
            // The semicolons left in the header must not be mistaken for the end of the statement.
            tokens.skipParentheses(depth);
            throw error;
        }
        var loop = new Stmt.For(condition, step, loopBody(), position);
        if (statements.isEmpty()) return loop;
        statements.add(loop);
        return new Stmt.Block(statements, position);
    }

    private void firstClause(List<Stmt> statements) {
        while (tokens.at(TokenKind.EXTENSION)) tokens.advance();
        if (atDeclaration()) {
            checker.scopes.enter();
            parser.declarations.declaration(statements);
            checker.declarations.checkLoopDeclarations();
        } else if (!tokens.accept(TokenKind.SEMICOLON)) {
            statements.add(expressionStatement());
        }
    }

    private Stmt jumpStatement() {
        Token keyword = tokens.advance();
        int position = keyword.position();
        Stmt result = switch (keyword.kind()) {
            case GOTO ->
                tokens.accept(TokenKind.STAR)
                        ? checker.jumps().computedGoto(parser.expressions.expression(), position)
                        : checker.jumps().gotoLabel(tokens.expectIdentifier("a label's name"));
            case CONTINUE -> checker.jumps().continueLoop(position);
            case BREAK -> checker.jumps().breakOut(position);
            default -> {
                Expr value = tokens.at(TokenKind.SEMICOLON) ? null : parser.expressions.expression();
                yield checker.body().returnStatement(value, position);
            }
        };
        tokens.expectSemicolon("the statement");
        return result;
    }
}
