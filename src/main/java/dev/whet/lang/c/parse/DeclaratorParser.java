package dev.whet.lang.c.parse;

import dev.whet.lang.c.check.Attributes;
import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.check.Declarator;
import dev.whet.lang.c.check.Parameters;
import dev.whet.lang.c.check.Specifiers;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.CType;

/// Declarators and type names (C17 6.7.6 and 6.7.7).
final class DeclaratorParser {
    /// Whether a declarator has a name.
    private enum Naming {
        REQUIRED,
        OPTIONAL,
        ABSTRACT
    }

    private final Parser parser;
    private final TokenCursor tokens;
    private final Checker checker;

    DeclaratorParser(Parser parser, TokenCursor tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    CType typeName() {
        if (!parser.specifiers.atDeclaration()) throw tokens.expected("a type");
        Specifiers specifiers = parser.specifiers.declarationSpecifiers();
        specifiers.forbidStorageClass("a type name");
        return typeName(specifiers);
    }

    /// Reads the rest of a type name.
    CType typeName(Specifiers specifiers) {
        return checker.declaredTypes.ofTypeName(specifiers, declarator(Naming.ABSTRACT));
    }

    Declarator declarator() {
        return declarator(Naming.REQUIRED);
    }

    private Declarator declarator(Naming naming) {
        var declarator = new Declarator(tokens.position());
        declarator(declarator, naming);
        return declarator;
    }

    /// Adds the derivations from the name outwards, so a pointer's comes after all those to its right.
    private void declarator(Declarator declarator, Naming naming) {
        int outer = parser.nesting.enter(tokens.position());
        declarator.addAttributes(parser.attributes.attributes());
        if (tokens.accept(TokenKind.STAR)) {
            int qualifiers = typeQualifiers(declarator);
            declarator(declarator, naming);
            declarator.add(new Declarator.Pointer(qualifiers));
        } else {
            directDeclarator(declarator, naming);
        }
        parser.nesting.leave(outer);
    }

    private int typeQualifiers(Declarator declarator) {
        int qualifiers = 0;
        while (true) {
            declarator.addAttributes(parser.attributes.attributes());
            if (SpecifierParser.qualifier(tokens.kind()) == 0) return qualifiers;
            qualifiers |= SpecifierParser.qualifier(tokens.advance().kind());
        }
    }

    private void directDeclarator(Declarator declarator, Naming naming) {
        if (tokens.at(TokenKind.IDENTIFIER) && naming != Naming.ABSTRACT) {
            declarator.setName(tokens.advance());
        } else if (tokens.accept(TokenKind.LEFT_PAREN)) {
            // In `void (__attribute__((noreturn)) *get(void))(void)`, it is not `get` that never returns.
            Attributes attributes = parser.attributes.attributes();
            declarator.addAttributes(tokens.at(TokenKind.STAR) ? attributes.aboutTypes() : attributes);
            if (naming != Naming.REQUIRED && atParameters()) {
                declarator.add(parameters());
            } else {
                declarator(declarator, naming);
                tokens.expect(TokenKind.RIGHT_PAREN);
            }
        } else if (naming == Naming.REQUIRED) {
            throw tokens.expected("a name");
        }
        while (tokens.at(TokenKind.LEFT_BRACKET) || tokens.at(TokenKind.LEFT_PAREN)) {
            parser.nesting.wrap(tokens.position());
            if (parser.attributes.atStandardList()) declarator.addAttributes(parser.attributes.standardAttributes());
            else declarator.add(tokens.advance().is(TokenKind.LEFT_PAREN) ? parameters() : arrayBounds(declarator));
        }
    }

    private boolean atParameters() {
        return tokens.at(TokenKind.RIGHT_PAREN) || tokens.at(TokenKind.ELLIPSIS) || parser.specifiers.atDeclaration();
    }

    /// Reads what follows `[`.
    private Declarator.Array arrayBounds(Declarator declarator) {
        int position = tokens.position();
        boolean isStatic = tokens.accept(TokenKind.STATIC);
        int qualifiers = typeQualifiers(declarator);
        isStatic = isStatic || tokens.accept(TokenKind.STATIC);
        boolean star = tokens.at(TokenKind.STAR) && tokens.peek().is(TokenKind.RIGHT_BRACKET);
        if (star) tokens.advance();
        boolean hasLength = isStatic || !tokens.at(TokenKind.RIGHT_BRACKET);
        Expr length = hasLength ? parser.expressions.assignmentExpression() : null;
        tokens.expect(TokenKind.RIGHT_BRACKET);
        return new Declarator.Array(length, star, qualifiers, isStatic, position);
    }

    /// Reads what follows the `(` of a function declarator.
    private Parameters parameters() {
        var parameters = new Parameters(checker);
        if (tokens.at(TokenKind.IDENTIFIER) && !parser.specifiers.atDeclaration()) identifierList(parameters);
        else if (!tokens.at(TokenKind.RIGHT_PAREN)) parameterTypeList(parameters);
        if (!tokens.accept(TokenKind.RIGHT_PAREN)) throw tokens.expected("',' or ')'");
        parameters.close();
        return parameters;
    }

    private void identifierList(Parameters parameters) {
        do {
            parameters.addIdentifier(tokens.expectIdentifier("a parameter's name"));
        } while (tokens.accept(TokenKind.COMMA));
    }

    private void parameterTypeList(Parameters parameters) {
        do {
            if (tokens.at(TokenKind.ELLIPSIS)) {
                parameters.addEllipsis(tokens.advance().position());
                return;
            }
            if (!parser.specifiers.atDeclaration()) throw tokens.expected("a parameter's type");
            Specifiers specifiers = parser.specifiers.declarationSpecifiers();
            Declarator declarator = declarator(Naming.OPTIONAL);
            declarator.addAttributes(parser.attributes.attributes());
            parameters.add(specifiers, declarator);
        } while (tokens.accept(TokenKind.COMMA));
    }
}
