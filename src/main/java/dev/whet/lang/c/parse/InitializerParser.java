package dev.whet.lang.c.parse;

import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.check.InitializerBuilder;
import dev.whet.lang.c.check.Specifiers;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.CType;

/// Initializers and compound literals (C17 6.7.9 and 6.5.2.5).
final class InitializerParser {
    private final Parser parser;
    private final TokenCursor tokens;
    private final Checker checker;

    InitializerParser(Parser parser, TokenCursor tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    /// Reads the braces that follow `(type)`.
    Expr compoundLiteral(CType type, int position) {
        InitializerBuilder builder = checker.places.beginCompoundLiteral(type, position);
        initializer(builder);
        return checker.places.compoundLiteral(builder, position);
    }

    boolean acceptEmptyBraces() {
        if (!tokens.at(TokenKind.LEFT_BRACE) || !tokens.peek().is(TokenKind.RIGHT_BRACE)) return false;
        tokens.advance();
        tokens.advance();
        return true;
    }

    /// Reads C23's `(static type) {...}`, whose object outlives the block.
    Expr compoundLiteralWithStorageClass() {
        int position = tokens.advance().position();
        Specifiers specifiers = parser.specifiers.declarationSpecifiers();
        CType type = parser.declarators.typeName(specifiers);
        tokens.expect(TokenKind.RIGHT_PAREN);
        if (!tokens.at(TokenKind.LEFT_BRACE))
            throw tokens.fail(specifiers.position(), "a type name cannot have a storage class");
        InitializerBuilder builder = checker.places.beginCompoundLiteral(specifiers, type, position);
        initializer(builder);
        return checker.places.compoundLiteral(builder, position);
    }

    void initializer(InitializerBuilder builder) {
        if (!tokens.at(TokenKind.LEFT_BRACE)) {
            builder.value(parser.expressions.assignmentExpression());
            return;
        }
        Token opening = tokens.advance();
        int outer = parser.nesting.enter(opening.position());
        builder.openBrace(opening.position());
        while (tokens.continuesUntilBrace(opening)) {
            if (atDesignation()) designatedInitializer(builder);
            else initializer(builder);
            if (tokens.at(TokenKind.SEMICOLON) && !atMisplacedSemicolon(opening)) {
                tokens.imagineClosingBrace();
                break;
            }
            if (!tokens.accept(TokenKind.COMMA) && !tokens.at(TokenKind.RIGHT_BRACE)) {
                throw tokens.expected("',' or '}'");
            }
        }
        builder.closeBrace(opening.position());
        parser.nesting.leave(outer);
    }

    /// Whether a `;` was written for a `,` in the list, which the layout suggests, rather than ending the declaration.
    private boolean atMisplacedSemicolon(Token opening) {
        return !tokens.peek().has(Token.STARTS_LINE) || !tokens.isOnLineOf(opening);
    }

    private boolean atDesignation() {
        return tokens.at(TokenKind.DOT)
                || tokens.at(TokenKind.LEFT_BRACKET)
                || (tokens.at(TokenKind.IDENTIFIER) && tokens.peek().is(TokenKind.COLON));
    }

    private void designatedInitializer(InitializerBuilder builder) {
        int designation = builder.beginDesignation();
        if (tokens.at(TokenKind.IDENTIFIER)) {
            // GNU C's old `member: value`.
            builder.designateMember(tokens.advance());
            tokens.advance();
        } else {
            designatorList(builder);
        }
        initializer(builder);
        builder.endDesignation(designation);
    }

    private void designatorList(InitializerBuilder builder) {
        boolean loneIndex = tokens.at(TokenKind.LEFT_BRACKET);
        designator(builder);
        while (tokens.at(TokenKind.DOT) || tokens.at(TokenKind.LEFT_BRACKET)) {
            loneIndex = false;
            designator(builder);
        }
        // GNU C lets `[index] value` go without its `=`.
        if (!tokens.accept(TokenKind.ASSIGN) && !loneIndex) throw tokens.expected("'='");
    }

    private void designator(InitializerBuilder builder) {
        if (tokens.at(TokenKind.DOT)) {
            builder.designateMember(parser.expressions.memberName());
            return;
        }
        tokens.expect(TokenKind.LEFT_BRACKET);
        Expr first = parser.expressions.constantExpression();
        Expr last = tokens.accept(TokenKind.ELLIPSIS) ? parser.expressions.constantExpression() : null;
        tokens.expect(TokenKind.RIGHT_BRACKET);
        builder.designateElements(first, last);
    }
}
