package dev.whet.lang.c.parse;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.check.Attributes;
import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.check.Declarator;
import dev.whet.lang.c.check.FunctionBody;
import dev.whet.lang.c.check.InitializerBuilder;
import dev.whet.lang.c.check.Parameters;
import dev.whet.lang.c.check.Specifiers;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.CType;
import java.util.ArrayList;
import java.util.List;

/// Declarations and function definitions (C17 6.7 and 6.9).
final class DeclarationParser {
    private final Parser parser;
    private final TokenCursor tokens;
    private final Checker checker;

    DeclarationParser(Parser parser, TokenCursor tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    void externalDeclaration() {
        switch (tokens.kind()) {
            case SEMICOLON, EXTENSION -> tokens.advance();
            case ASM -> parser.assembly.fileScopeAsm();
            // Without specifiers, the type is an implicit int.
            case IDENTIFIER, STAR, LEFT_PAREN, STATIC_ASSERT -> declaration(new ArrayList<>());
            default -> {
                if (!parser.specifiers.atDeclaration()) throw tokens.expected("a declaration");
                declaration(new ArrayList<>());
            }
        }
    }

    /// Reads a declaration or a function definition, and adds to `statements` what it does at run time.
    void declaration(List<Stmt> statements) {
        declaration(Attributes.NONE, statements);
    }

    /// As [#declaration(List)], when its `leading` attributes have been read.
    void declaration(Attributes leading, List<Stmt> statements) {
        if (tokens.at(TokenKind.STATIC_ASSERT)) {
            staticAssertDeclaration();
            return;
        }
        int sizes = checker.arraySizes.mark();
        Specifiers specifiers = parser.specifiers.declarationSpecifiers();
        specifiers.addAttributes(leading);
        if (atEndOfEmptyDeclaration(specifiers)) {
            checker.declarations.declareNothing(specifiers);
            checker.arraySizes.moveTo(statements, sizes);
        } else {
            Declarator first = declaratorWithExtensions();
            if (atFunctionBody(first)) {
                checker.arraySizes.moveTo(statements, sizes);
                functionDefinition(specifiers, first);
                return;
            }
            initDeclarator(specifiers, first, statements, sizes);
            while (tokens.accept(TokenKind.COMMA)) {
                initDeclarator(specifiers, declaratorWithExtensions(), statements, sizes);
            }
        }
        tokens.expectSemicolon("the declaration");
    }

    private boolean atEndOfEmptyDeclaration(Specifiers specifiers) {
        return tokens.at(TokenKind.SEMICOLON) || (specifiers.isTagged() && tokens.at(TokenKind.END));
    }

    private Declarator declaratorWithExtensions() {
        Declarator declarator = parser.declarators.declarator();
        if (tokens.at(TokenKind.ASM)) declarator.setAsmLabel(parser.assembly.simpleAsm());
        declarator.addAttributes(parser.attributes.attributes());
        return declarator;
    }

    private boolean atFunctionBody(Declarator declarator) {
        Parameters parameters = declarator.parameters();
        if (parameters == null) return false;
        return tokens.at(TokenKind.LEFT_BRACE) || (parameters.isIdentifierList() && parser.specifiers.atDeclaration());
    }

    private void initDeclarator(Specifiers specifiers, Declarator declarator, List<Stmt> statements, int sizes) {
        boolean initialized = tokens.accept(TokenKind.ASSIGN);
        Expr inferredFrom = null;
        if (specifiers.isInferred()) {
            if (!initialized) throw tokens.fail(declarator.position(), "an inferred type needs an initializer");
            inferredFrom = checker.conversions.value(parser.expressions.assignmentExpression());
            specifiers.infer(inferredFrom.type(), declarator);
        }
        Variable variable = checker.declarations.declare(specifiers, declarator, initialized);
        checker.arraySizes.moveTo(statements, sizes);
        InitializerBuilder builder = null;
        if (initialized) {
            if (variable != null && variable.type().isVariableLength() && parser.initializers.acceptEmptyBraces()) {
                checker.declarations.completeWithZeros(variable, statements);
                return;
            }
            builder = checker.declarations.initializerFor(variable, declarator.position());
            if (inferredFrom != null) builder.value(inferredFrom);
            else parser.initializers.initializer(builder);
        }
        if (variable != null) checker.declarations.complete(variable, builder, statements);
    }

    private void functionDefinition(Specifiers specifiers, Declarator declarator) {
        int outer = parser.nesting.enter(declarator.position());
        Parameters parameters = requireNonNull(declarator.parameters());
        CType type = checker.declaredTypes.of(specifiers, declarator);
        parameters.reopen();
        while (!tokens.at(TokenKind.LEFT_BRACE)) oldStyleParameterDeclaration(parameters);
        FunctionBody body = checker.functions.beginDefinition(specifiers, declarator, type);
        int position = tokens.position();
        List<Stmt> statements = body.prologue();
        parser.statements.bracedBlockItems(statements);
        body.finish(statements, position, tokens.previousPosition());
        parser.nesting.leave(outer);
    }

    private void oldStyleParameterDeclaration(Parameters parameters) {
        if (!parser.specifiers.atDeclaration()) throw tokens.expected("'{'");
        Specifiers specifiers = parser.specifiers.declarationSpecifiers();
        do {
            parameters.declareOldStyle(specifiers, declaratorWithExtensions());
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expectSemicolon("the parameter's declaration");
    }

    void staticAssertDeclaration() {
        int position = tokens.advance().position();
        tokens.expect(TokenKind.LEFT_PAREN);
        Expr condition = parser.expressions.constantExpression();
        String message = tokens.accept(TokenKind.COMMA) ? checker.strings.text(tokens.stringLiterals()) : null;
        tokens.expect(TokenKind.RIGHT_PAREN);
        tokens.expectSemicolon("the assertion");
        checker.declarations.staticAssert(condition, message, position);
    }
}
