package dev.whet.lang.c.parse;

import dev.whet.lang.c.check.AttributeKind;
import dev.whet.lang.c.check.Attributes;
import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.source.Warning;
import java.util.List;
import java.util.StringJoiner;

/// Attributes, as GNU C writes them, `__attribute__((name, name(arguments)))`, and as C23 does, `[[prefix::name]]`.
final class AttributeParser {
    private final Parser parser;
    private final TokenCursor tokens;
    private final Checker checker;

    AttributeParser(Parser parser, TokenCursor tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    /// Reads the attribute lists here, of which there may be none.
    Attributes attributes() {
        Attributes all = Attributes.NONE;
        while (tokens.at(TokenKind.ATTRIBUTE) || atStandardList()) {
            all = all.plus(
                    tokens.accept(TokenKind.ATTRIBUTE)
                            ? list(TokenKind.LEFT_PAREN, TokenKind.RIGHT_PAREN)
                            : standardAttributes());
        }
        return all;
    }

    /// Reads the lists in C23's form here, of which there may be none.
    Attributes standardAttributes() {
        Attributes all = Attributes.NONE;
        while (atStandardList()) all = all.plus(list(TokenKind.LEFT_BRACKET, TokenKind.RIGHT_BRACKET));
        return all;
    }

    boolean atStandardList() {
        return tokens.at(TokenKind.LEFT_BRACKET) && tokens.peek().is(TokenKind.LEFT_BRACKET);
    }

    private Attributes list(TokenKind opening, TokenKind closing) {
        Attributes all = Attributes.NONE;
        tokens.expect(opening);
        tokens.expect(opening);
        do {
            if (!tokens.current().hasName()) continue;
            Token name = tokens.advance();
            all = all.plus(
                    opening == TokenKind.LEFT_BRACKET
                            ? standardAttribute(name)
                            : attribute(name, AttributeKind.named(name.spelling())));
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expect(closing);
        tokens.expect(closing);
        return all;
    }

    private Attributes standardAttribute(Token first) {
        if (!tokens.accept(TokenKind.COLON)) return attribute(first, AttributeKind.named("", first.spelling()));
        tokens.expect(TokenKind.COLON);
        if (!tokens.current().hasName()) throw tokens.expected("an attribute's name");
        Token name = tokens.advance();
        return attribute(name, AttributeKind.named(first.spelling(), name.spelling()));
    }

    private Attributes attribute(Token name, AttributeKind kind) {
        if (kind == AttributeKind.UNKNOWN)
            checker.warn(Warning.ATTRIBUTES, name.position(), "unknown attribute '%s' is ignored", name);
        if (kind == AttributeKind.UNSUPPORTED) checker.error(name.position(), "attribute '%s' is not supported", name);
        // With arguments, `malloc` only names the function that frees the result, which may alias anything.
        if (kind == AttributeKind.MALLOC && tokens.at(TokenKind.LEFT_PAREN))
            return attribute(name, AttributeKind.HARMLESS);
        return switch (kind.argument()) {
            case NONE -> {
                skipArguments();
                yield Attributes.of(kind, 0, "", name.position());
            }
            case FORMAT -> format(name.position());
            case OPTIONS -> Attributes.of(kind, 0, options(), name.position());
            case NUMBER -> Attributes.of(kind, number(kind), "", name.position());
            case STRING, WORD -> Attributes.of(kind, 0, text(kind), name.position());
        };
    }

    /// `(archetype, format, first)`. The number holds the last two, the latter in its high half.
    private Attributes format(int position) {
        tokens.expect(TokenKind.LEFT_PAREN);
        String archetype = tokens.expectIdentifier("a name such as 'printf'").spelling();
        long format = nextIndex();
        long first = nextIndex();
        tokens.expect(TokenKind.RIGHT_PAREN);
        return Attributes.of(AttributeKind.FORMAT, first << Integer.SIZE | format, archetype, position);
    }

    private int nextIndex() {
        tokens.expect(TokenKind.COMMA);
        long index = checker.constants.integer(parser.expressions.constantExpression(), "an argument's number", 0);
        return Math.clamp(index, 0, Integer.MAX_VALUE);
    }

    /// Returns -1 if the argument is left out.
    private long number(AttributeKind kind) {
        List<Expr> arguments = tokens.at(TokenKind.LEFT_PAREN) ? parser.expressions.argumentList() : List.of();
        if (arguments.isEmpty()) return -1;
        return kind == AttributeKind.ALIGNED
                ? checker.sizes.requestedAlignment(arguments.getFirst())
                : checker.constants.integer(arguments.getFirst(), "an attribute's argument", -1);
    }

    private String text(AttributeKind kind) {
        tokens.expect(TokenKind.LEFT_PAREN);
        String text = kind.argument() == AttributeKind.Argument.STRING
                ? checker.strings.text(tokens.stringLiterals())
                : tokens.expectIdentifier("a name").spelling();
        tokens.expect(TokenKind.RIGHT_PAREN);
        return text;
    }

    /// Returns the arguments that are strings, joined by commas.
    private String options() {
        if (!tokens.accept(TokenKind.LEFT_PAREN)) return "";
        var options = new StringJoiner(",");
        do {
            if (tokens.at(TokenKind.STRING)) options.add(checker.strings.text(tokens.stringLiterals()));
            else parser.expressions.constantExpression();
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expect(TokenKind.RIGHT_PAREN);
        return options.toString();
    }

    private void skipArguments() {
        int depth = tokens.parenthesisDepth();
        if (tokens.accept(TokenKind.LEFT_PAREN)) tokens.skipParentheses(depth);
    }
}
