package dev.whet.lang.c.parse;

import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;

/// Calls of built-in functions, a few of which take types and so have a syntax of their own.
final class BuiltinParser {
    private final Parser parser;
    private final TokenCursor tokens;
    private final Checker checker;

    BuiltinParser(Parser parser, TokenCursor tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    /// Reads the arguments that follow `name`.
    Expr builtinCall(Token name) {
        int position = name.position();
        return switch (name.spelling()) {
            case "__builtin_va_arg" -> vaArg(position);
            case "__builtin_offsetof" -> offsetof(position);
            case "__builtin_convertvector" -> convertVector(false, position);
            case "__builtin_sse_convert_low" -> convertVector(true, position);
            case "__builtin_types_compatible_p" -> typesCompatible(position);
            default -> checker.builtins.call(name.spelling(), parser.expressions.argumentList(), position);
        };
    }

    private Expr vaArg(int position) {
        tokens.expect(TokenKind.LEFT_PAREN);
        Expr list = parser.expressions.assignmentExpression();
        tokens.expect(TokenKind.COMMA);
        int sizes = checker.arraySizes.mark();
        CType type = parser.declarators.typeName();
        tokens.expect(TokenKind.RIGHT_PAREN);
        return checker.arraySizes.evaluatedBefore(checker.builtins.vaArg(list, type, position), sizes);
    }

    /// Reads `(type, member.path[index])` as `&((type *) 0)->member.path[index]`.
    private Expr offsetof(int position) {
        tokens.expect(TokenKind.LEFT_PAREN);
        Expr place = checker.places.objectAtZero(parser.declarators.typeName(), position);
        if (!tokens.at(TokenKind.COMMA)) throw tokens.expected("','");
        do {
            int step = tokens.position();
            place = tokens.at(TokenKind.LEFT_BRACKET)
                    ? checker.places.subscript(place, parser.expressions.subscript(), step)
                    : checker.places.member(place, parser.expressions.memberName(), step);
            parser.nesting.wrap(step);
        } while (tokens.at(TokenKind.DOT) || tokens.at(TokenKind.LEFT_BRACKET));
        tokens.expect(TokenKind.RIGHT_PAREN);
        return checker.sizes.offsetOf(place, position);
    }

    private Expr typesCompatible(int position) {
        tokens.expect(TokenKind.LEFT_PAREN);
        CType first = parser.declarators.typeName();
        tokens.expect(TokenKind.COMMA);
        CType second = parser.declarators.typeName();
        tokens.expect(TokenKind.RIGHT_PAREN);
        return new Expr.IntegerConstant(Types.compatibleUnqualified(first, second) ? 1 : 0, BasicType.INT, position);
    }

    private Expr convertVector(boolean lowLanes, int position) {
        tokens.expect(TokenKind.LEFT_PAREN);
        Expr vector = parser.expressions.assignmentExpression();
        tokens.expect(TokenKind.COMMA);
        CType type = parser.declarators.typeName();
        tokens.expect(TokenKind.RIGHT_PAREN);
        return checker.vectors.convertLanes(vector, type, lowLanes, position);
    }
}
