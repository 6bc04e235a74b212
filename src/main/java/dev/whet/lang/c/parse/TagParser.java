package dev.whet.lang.c.parse;

import dev.whet.lang.c.check.Attributes;
import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.check.Declarator;
import dev.whet.lang.c.check.EnumDefinition;
import dev.whet.lang.c.check.Specifiers;
import dev.whet.lang.c.check.StructDefinition;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.EnumType;
import dev.whet.lang.c.type.StructType;
import org.jspecify.annotations.Nullable;

/// Structure, union and enumeration specifiers (C17 6.7.2.1 to 6.7.2.3).
final class TagParser {
    private final Parser parser;
    private final TokenCursor tokens;
    private final Checker checker;

    TagParser(Parser parser, TokenCursor tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    CType structOrUnionSpecifier(Specifiers specifiers) {
        Token keyword = tokens.advance();
        Attributes attributes = parser.attributes.attributes();
        Token tag = tag(specifiers);
        if (!tokens.at(TokenKind.LEFT_BRACE)) return reference(keyword, tag, specifiers);
        var definition = new StructDefinition(checker, (StructType) checker.tags.define(keyword.kind(), tag));
        Token opening = tokens.advance();
        int packLimit = tokens.current().packing();
        while (tokens.continuesUntilBrace(opening)) {
            Parser.Checkpoint start = parser.checkpoint();
            try {
                structDeclaration(definition);
            } catch (SyntaxError _) {
                parser.recover(start);
            }
            packLimit = tokens.current().packing();
        }
        CType type = definition.finish(attributes.plus(parser.attributes.attributes()), packLimit, keyword.position());
        return tag == null ? type : checker.tags.settle(type, tag);
    }

    private @Nullable Token tag(Specifiers specifiers) {
        specifiers.markTagged();
        return tokens.at(TokenKind.IDENTIFIER) ? tokens.advance() : null;
    }

    private CType reference(Token keyword, @Nullable Token tag, Specifiers specifiers) {
        if (tag == null) throw tokens.expected("a name or '{'");
        boolean standsAlone = tokens.at(TokenKind.SEMICOLON) && specifiers.position() == keyword.position();
        return checker.tags.refer(keyword.kind(), tag, standsAlone);
    }

    private void structDeclaration(StructDefinition definition) {
        while (tokens.at(TokenKind.EXTENSION)) tokens.advance();
        if (tokens.accept(TokenKind.SEMICOLON)) return;
        if (tokens.at(TokenKind.STATIC_ASSERT)) {
            parser.declarations.staticAssertDeclaration();
            return;
        }
        if (!parser.specifiers.atDeclaration()) throw tokens.expected("a member's type");
        Specifiers specifiers = parser.specifiers.declarationSpecifiers();
        specifiers.forbidStorageClass("a member");
        if (tokens.at(TokenKind.SEMICOLON)) {
            definition.addAnonymous(specifiers);
        } else {
            do {
                structDeclarator(definition, specifiers);
            } while (tokens.accept(TokenKind.COMMA));
        }
        // gcc lets the last member go without its semicolon.
        if (tokens.at(TokenKind.RIGHT_BRACE)) checker.warn(tokens.position(), "the last member has no ';'");
        else tokens.expectSemicolon("the member");
    }

    private void structDeclarator(StructDefinition definition, Specifiers specifiers) {
        Declarator declarator =
                tokens.at(TokenKind.COLON) ? new Declarator(tokens.position()) : parser.declarators.declarator();
        Expr width = tokens.accept(TokenKind.COLON) ? parser.expressions.constantExpression() : null;
        declarator.addAttributes(parser.attributes.attributes());
        definition.add(specifiers, declarator, width);
    }

    CType enumSpecifier(Specifiers specifiers) {
        Token keyword = tokens.advance();
        Attributes attributes = parser.attributes.attributes();
        Token tag = tag(specifiers);
        CType underlying = underlyingType();
        if (underlying != null && tag != null && tokens.at(TokenKind.SEMICOLON)) {
            CType declared = checker.tags.refer(TokenKind.ENUM, tag, true);
            if (declared instanceof EnumType type) EnumDefinition.fix(checker, type, underlying, tag.position());
            return declared;
        }
        if (underlying == null && !tokens.at(TokenKind.LEFT_BRACE)) return reference(keyword, tag, specifiers);
        tokens.expect(TokenKind.LEFT_BRACE);
        var type = (EnumType) checker.tags.define(TokenKind.ENUM, tag);
        if (underlying != null) EnumDefinition.fix(checker, type, underlying, keyword.position());
        var definition = new EnumDefinition(checker, type);
        do {
            Token name = tokens.expectIdentifier("an enumerator's name");
            parser.attributes.attributes();
            definition.add(name, tokens.accept(TokenKind.ASSIGN) ? parser.expressions.constantExpression() : null);
        } while (tokens.accept(TokenKind.COMMA) && !tokens.at(TokenKind.RIGHT_BRACE));
        if (!tokens.accept(TokenKind.RIGHT_BRACE)) throw tokens.expected("',' or '}'");
        return definition.finish(attributes.plus(parser.attributes.attributes()), keyword.position());
    }

    /// Reads C23's `: type`, if it is here. Any other colon belongs to a bit-field or to `_Generic`.
    private @Nullable CType underlyingType() {
        if (!tokens.at(TokenKind.COLON) || !parser.specifiers.startsTypeName(tokens.peek())) return null;
        int position = tokens.advance().position();
        Specifiers specifiers = parser.specifiers.declarationSpecifiers();
        specifiers.forbidStorageClass("an enumeration's type");
        return checker.declaredTypes.of(specifiers, new Declarator(position));
    }
}
