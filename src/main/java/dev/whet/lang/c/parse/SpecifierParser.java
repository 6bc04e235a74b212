package dev.whet.lang.c.parse;

import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.check.Specifiers;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;

/// Declaration specifiers (C17 6.7.1 to 6.7.5): all that comes before the first declarator.
final class SpecifierParser {
    private final Parser parser;
    private final TokenCursor tokens;
    private final Checker checker;

    SpecifierParser(Parser parser, TokenCursor tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    boolean startsTypeName(Token token) {
        return switch (token.kind()) {
            case VOID, BOOL, CHAR, SHORT, INT, LONG, INT128, FLOAT, DOUBLE, SIGNED, UNSIGNED, COMPLEX -> true;
            case STRUCT, UNION, ENUM, TYPEOF, CONST, VOLATILE, RESTRICT, ATOMIC, ALIGNAS, ATTRIBUTE -> true;
            case TYPEOF_UNQUAL, UNSUPPORTED_TYPE -> true;
            case IDENTIFIER -> checker.scopes.typedef(token.name()) != null;
            default -> false;
        };
    }

    /// Whether a declaration starts at the current token.
    boolean atDeclaration() {
        return switch (tokens.kind()) {
            case TYPEDEF, EXTERN, STATIC, AUTO, REGISTER, THREAD_LOCAL, INLINE, NORETURN, AUTO_TYPE, CONSTEXPR -> true;
            case LEFT_BRACKET -> parser.attributes.atStandardList();
            default -> startsTypeName(tokens.current()) || atUnknownTypeName();
        };
    }

    /// Whether an undeclared name is evidently meant as a type, as in `size_t n` or `FILE *f`.
    private boolean atUnknownTypeName() {
        if (!tokens.at(TokenKind.IDENTIFIER)
                || checker.scopes.isDeclared(tokens.current().name())) return false;
        return tokens.peek().is(TokenKind.IDENTIFIER) || tokens.peek().is(TokenKind.STAR);
    }

    /// Reads the specifiers, of which there may be none.
    Specifiers declarationSpecifiers() {
        var specifiers = new Specifiers(checker, tokens.position());
        int outer = parser.nesting.enter(tokens.position());
        boolean more = true;
        while (more) more = declarationSpecifier(specifiers);
        specifiers.close();
        parser.nesting.leave(outer);
        return specifiers;
    }

    private boolean declarationSpecifier(Specifiers specifiers) {
        int position = tokens.position();
        switch (tokens.kind()) {
            case TYPEDEF, EXTERN, STATIC, AUTO, REGISTER, THREAD_LOCAL -> specifiers.addStorageClass(tokens.advance());
            case CONSTEXPR -> specifiers.addConstexpr(tokens.advance());
            case INLINE, NORETURN -> specifiers.addFunctionSpecifier(tokens.advance());
            case VOID, BOOL, CHAR, SHORT, INT, LONG, INT128, FLOAT, DOUBLE, SIGNED, UNSIGNED, COMPLEX, AUTO_TYPE ->
                specifiers.addTypeKeyword(tokens.advance());
            case CONST, VOLATILE, RESTRICT ->
                specifiers.addQualifier(qualifier(tokens.advance().kind()));
            case ATOMIC -> atomic(specifiers);
            case STRUCT, UNION -> specifiers.addType(parser.tags.structOrUnionSpecifier(specifiers), position);
            case ENUM -> specifiers.addType(parser.tags.enumSpecifier(specifiers), position);
            case TYPEOF -> specifiers.addType(typeofSpecifier(), position);
            case TYPEOF_UNQUAL -> specifiers.addType(Types.withoutQualifiers(typeofSpecifier()), position);
            case ALIGNAS -> specifiers.addAlignment(alignmentSpecifier());
            case ATTRIBUTE -> specifiers.addAttributes(parser.attributes.attributes());
            case EXTENSION -> tokens.advance();
            case UNSUPPORTED_TYPE -> throw tokens.fail(position, "'%s' is not supported", tokens.current());
            case LEFT_BRACKET -> {
                if (!parser.attributes.atStandardList()) return false;
                specifiers.addAttributes(parser.attributes.standardAttributes());
            }
            case IDENTIFIER -> {
                return (!specifiers.hasType()
                                || specifiers.awaitsPart(tokens.current().name()))
                        && typedefName(specifiers);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean typedefName(Specifiers specifiers) {
        CType type = checker.scopes.typedef(tokens.current().name());
        if (type == null && atUnknownTypeName()) type = checker.identifiers.unknownType(tokens.current());
        if (type == null) return false;
        specifiers.noteTypedefName(tokens.current().name());
        specifiers.addType(type, tokens.advance().position());
        return true;
    }

    /// The qualifier that a keyword stands for, or 0.
    static int qualifier(TokenKind kind) {
        return switch (kind) {
            case CONST -> CType.CONST;
            case VOLATILE -> CType.VOLATILE;
            case RESTRICT -> CType.RESTRICT;
            case ATOMIC -> CType.ATOMIC;
            default -> 0;
        };
    }

    private void atomic(Specifiers specifiers) {
        int position = tokens.advance().position();
        if (tokens.at(TokenKind.LEFT_PAREN)) {
            CType type = parser.expressions.parenthesizedType();
            boolean qualified = (type.qualifiers() & ~CType.MAY_ALIAS) != 0;
            if (qualified) checker.error(position, "'_Atomic(...)' needs an unqualified type, not '%s'", type);
            specifiers.addType(type, position);
        }
        specifiers.addQualifier(CType.ATOMIC);
    }

    private CType typeofSpecifier() {
        tokens.advance();
        if (parser.expressions.atParenthesizedType()) return parser.expressions.parenthesizedType();
        return checker.sizes.typeOf(parser.expressions.parenthesized());
    }

    private int alignmentSpecifier() {
        int position = tokens.advance().position();
        Expr value = parser.expressions.atParenthesizedType()
                ? checker.sizes.alignmentOfType(
                        parser.expressions.parenthesizedType(), checker.arraySizes.mark(), position)
                : parser.expressions.parenthesized();
        return checker.sizes.requestedAlignment(value);
    }
}
