package dev.whet.lang.c.parse;

import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.check.Choices;
import dev.whet.lang.c.check.Operators;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.CType;
import dev.whet.source.Warning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Expressions (C17 6.5). The binary operators are parsed by precedence climbing.
///
/// Results may be lvalues: it is the operator that uses one that decides whether it is read.
final class ExpressionParser {
    private final Parser parser;
    private final TokenCursor tokens;
    private final Checker checker;
    private @Nullable Expr latestGrouped;

    ExpressionParser(Parser parser, TokenCursor tokens, Checker checker) {
        this.parser = parser;
        this.tokens = tokens;
        this.checker = checker;
    }

    Expr expression() {
        Expr left = assignmentExpression();
        while (tokens.at(TokenKind.COMMA)) {
            int position = tokens.advance().position();
            left = checker.operators.comma(left, assignmentExpression(), position);
            parser.nesting.wrap(position);
        }
        return left;
    }

    Expr assignmentExpression() {
        int outer = parser.nesting.enter(tokens.position());
        Expr result = conditionalExpression();
        if (tokens.at(TokenKind.ASSIGN)) {
            int position = tokens.advance().position();
            result = checker.assignments.assign(result, assignmentExpression(), position);
        } else {
            BinaryOperator operator = compoundOperator(tokens.kind());
            if (operator != null) {
                int position = tokens.advance().position();
                result = checker.assignments.compound(operator, result, assignmentExpression(), position);
            }
        }
        parser.nesting.leave(outer);
        return result;
    }

    private static @Nullable BinaryOperator compoundOperator(TokenKind kind) {
        return switch (kind) {
            case STAR_ASSIGN -> BinaryOperator.MULTIPLY;
            case SLASH_ASSIGN -> BinaryOperator.DIVIDE;
            case PERCENT_ASSIGN -> BinaryOperator.REMAINDER;
            case PLUS_ASSIGN -> BinaryOperator.ADD;
            case MINUS_ASSIGN -> BinaryOperator.SUBTRACT;
            case SHIFT_LEFT_ASSIGN -> BinaryOperator.SHIFT_LEFT;
            case SHIFT_RIGHT_ASSIGN -> BinaryOperator.SHIFT_RIGHT;
            case AMPERSAND_ASSIGN -> BinaryOperator.AND;
            case CARET_ASSIGN -> BinaryOperator.XOR;
            case PIPE_ASSIGN -> BinaryOperator.OR;
            default -> null;
        };
    }

    /// A conditional expression in a place that wants a constant.
    Expr constantExpression() {
        int outer = parser.nesting.enter(tokens.position());
        Expr result = conditionalExpression();
        parser.nesting.leave(outer);
        return result;
    }

    private Expr conditionalExpression() {
        Expr condition = binaryExpression(1);
        if (!tokens.at(TokenKind.QUESTION)) return condition;
        int position = tokens.advance().position();
        Expr then = tokens.at(TokenKind.COLON) ? null : expression();
        tokens.expect(TokenKind.COLON);
        return checker.choices.conditional(condition, then, constantExpression(), position);
    }

    private Expr binaryExpression(int lowestPrecedence) {
        Expr left = castExpression();
        for (int precedence; (precedence = tokens.kind().precedence()) >= lowestPrecedence; ) {
            Token operator = tokens.advance();
            left = binary(operator.kind(), left, binaryExpression(precedence + 1), operator.position());
            parser.nesting.wrap(operator.position());
        }
        return left;
    }

    private Expr binary(TokenKind kind, Expr left, Expr right, int position) {
        Operators operators = checker.operators;
        return switch (kind) {
            case STAR -> operators.binary(BinaryOperator.MULTIPLY, left, right, position);
            case SLASH -> operators.binary(BinaryOperator.DIVIDE, left, right, position);
            case PERCENT -> operators.binary(BinaryOperator.REMAINDER, left, right, position);
            case PLUS -> operators.binary(BinaryOperator.ADD, left, right, position);
            case MINUS -> operators.binary(BinaryOperator.SUBTRACT, left, right, position);
            case SHIFT_LEFT -> operators.binary(BinaryOperator.SHIFT_LEFT, left, right, position);
            case SHIFT_RIGHT -> operators.binary(BinaryOperator.SHIFT_RIGHT, left, right, position);
            case AMPERSAND -> operators.binary(BinaryOperator.AND, left, right, position);
            case CARET -> operators.binary(BinaryOperator.XOR, left, right, position);
            case PIPE -> operators.binary(BinaryOperator.OR, left, right, position);
            case LESS -> operators.compare(Relation.LESS, left, right, position);
            case GREATER -> operators.compare(Relation.GREATER, left, right, position);
            case LESS_EQUAL -> operators.compare(Relation.LESS_OR_EQUAL, left, right, position);
            case GREATER_EQUAL -> operators.compare(Relation.GREATER_OR_EQUAL, left, right, position);
            case EQUAL_EQUAL -> operators.compare(Relation.EQUAL, left, right, position);
            case BANG_EQUAL -> operators.compare(Relation.NOT_EQUAL, left, right, position);
            default -> operators.logical(kind == TokenKind.AND_AND, left, right, position);
        };
    }

    private Expr castExpression() {
        if (!atParenthesizedType()) return unaryExpression();
        int position = tokens.position();
        int sizes = checker.arraySizes.mark();
        CType type = parenthesizedType();
        Expr result = tokens.at(TokenKind.LEFT_BRACE)
                ? postfixOperators(parser.initializers.compoundLiteral(type, position))
                : checker.conversions.cast(operand(), type, position);
        return checker.arraySizes.evaluatedBefore(result, sizes);
    }

    boolean atParenthesizedType() {
        return tokens.at(TokenKind.LEFT_PAREN) && parser.specifiers.startsTypeName(tokens.peek());
    }

    CType parenthesizedType() {
        tokens.expect(TokenKind.LEFT_PAREN);
        CType type = parser.declarators.typeName();
        tokens.expect(TokenKind.RIGHT_PAREN);
        return type;
    }

    /// The operand of a prefix operator or a cast.
    private Expr operand() {
        int outer = parser.nesting.enter(tokens.position());
        Expr result = castExpression();
        parser.nesting.leave(outer);
        return result;
    }

    private Expr unaryExpression() {
        return switch (tokens.kind()) {
            case PLUS_PLUS, MINUS_MINUS, AMPERSAND, STAR, PLUS, MINUS, TILDE, BANG, REAL, IMAG, EXTENSION -> {
                Token operator = tokens.advance();
                yield prefix(operator.kind(), operand(), operator.position());
            }
            case SIZEOF, ALIGNOF -> sizeofOrAlignof();
            case AND_AND -> {
                tokens.advance();
                yield checker.labelAddress(tokens.expectIdentifier("a label's name"));
            }
            default -> postfixOperators(primaryExpression());
        };
    }

    private Expr prefix(TokenKind kind, Expr operand, int position) {
        return switch (kind) {
            case PLUS_PLUS -> checker.assignments.step(BinaryOperator.ADD, operand, false, position);
            case MINUS_MINUS -> checker.assignments.step(BinaryOperator.SUBTRACT, operand, false, position);
            case AMPERSAND -> checker.places.addressOf(operand, position);
            case STAR -> checker.places.dereference(operand, position);
            case PLUS -> checker.operators.plus(operand, position);
            case MINUS -> checker.operators.negate(operand, position);
            case TILDE -> checker.operators.complement(operand, position);
            case BANG -> checker.operators.not(operand, position);
            case REAL, IMAG -> checker.places.complexPart(operand, kind == TokenKind.IMAG, position);
            default -> operand;
        };
    }

    private Expr sizeofOrAlignof() {
        Token keyword = tokens.advance();
        int position = keyword.position();
        boolean size = keyword.is(TokenKind.SIZEOF);
        Expr operand;
        if (atParenthesizedType()) {
            int sizes = checker.arraySizes.mark();
            CType type = parenthesizedType();
            if (!tokens.at(TokenKind.LEFT_BRACE)) {
                return size
                        ? checker.sizes.sizeOfType(type, sizes, position)
                        : checker.sizes.alignmentOfType(type, sizes, position);
            }
            operand = postfixOperators(parser.initializers.compoundLiteral(type, position));
        } else {
            operand = operand();
        }
        return size ? checker.sizes.sizeOf(operand, position) : checker.sizes.alignmentOf(operand, position);
    }

    private Expr postfixOperators(Expr primary) {
        Expr result = primary;
        while (true) {
            int position = tokens.position();
            switch (tokens.kind()) {
                case LEFT_BRACKET -> result = checker.places.subscript(result, subscript(), position);
                case LEFT_PAREN -> result = checker.calls.call(result, argumentList(), position);
                case DOT -> result = checker.places.member(result, memberName(), position);
                case ARROW -> result = checker.places.memberThroughPointer(result, memberName(), position);
                case PLUS_PLUS, MINUS_MINUS -> {
                    boolean up = tokens.advance().is(TokenKind.PLUS_PLUS);
                    BinaryOperator operator = up ? BinaryOperator.ADD : BinaryOperator.SUBTRACT;
                    result = checker.assignments.step(operator, result, true, position);
                }
                default -> {
                    return result;
                }
            }
            parser.nesting.wrap(position);
        }
    }

    Expr subscript() {
        tokens.expect(TokenKind.LEFT_BRACKET);
        Expr index = expression();
        tokens.expect(TokenKind.RIGHT_BRACKET);
        return index;
    }

    /// Passes `.` or `->` and reads the name after it.
    Token memberName() {
        tokens.advance();
        return tokens.expectIdentifier("a member's name");
    }

    List<Expr> argumentList() {
        tokens.expect(TokenKind.LEFT_PAREN);
        List<Expr> arguments = new ArrayList<>(4);
        if (tokens.accept(TokenKind.RIGHT_PAREN)) return arguments;
        do {
            arguments.add(assignmentExpression());
        } while (tokens.accept(TokenKind.COMMA));
        if (!tokens.accept(TokenKind.RIGHT_PAREN)) throw tokens.expected("',' or ')'");
        return arguments;
    }

    private Expr primaryExpression() {
        return switch (tokens.kind()) {
            case IDENTIFIER -> identifier();
            case NUMBER -> checker.numbers.decode(tokens.advance());
            case CHARACTER -> checker.strings.character(tokens.advance());
            case STRING -> checker.strings.literal(tokens.stringLiterals());
            case TRUE, FALSE, NULLPTR -> checker.numbers.predefined(tokens.advance());
            case LEFT_PAREN ->
                switch (tokens.peek().kind()) {
                    case LEFT_BRACE -> parser.statements.statementExpression();
                    case STATIC, CONSTEXPR, REGISTER -> parser.initializers.compoundLiteralWithStorageClass();
                    default -> grouped();
                };
            case GENERIC -> genericSelection();
            default -> throw tokens.expected("an expression");
        };
    }

    private Expr grouped() {
        latestGrouped = parenthesized();
        return latestGrouped;
    }

    /// Checks a statement's controlling expression. Extra parentheses say that an assignment is meant.
    @SuppressWarnings("ReferenceEquality") // This very node, not an equal one.
    Expr condition(Expr expression) {
        if (expression instanceof Expr.Assign && expression != latestGrouped && checker.mayWarn(Warning.PARENTHESES)) {
            checker.warn(
                    Warning.PARENTHESES,
                    expression.position(),
                    "this condition assigns; write '==', or add parentheses");
        }
        return checker.conversions.condition(expression);
    }

    Expr parenthesized() {
        tokens.expect(TokenKind.LEFT_PAREN);
        Expr inner = expression();
        tokens.expect(TokenKind.RIGHT_PAREN);
        return inner;
    }

    private Expr identifier() {
        Token name = tokens.advance();
        if (checker.scopes.typedef(name.name()) != null) {
            throw tokens.fail(name.position(), "'%s' is a type, but an expression is needed here", name);
        }
        boolean called = tokens.at(TokenKind.LEFT_PAREN);
        if (called && checker.builtins.isBuiltin(name.name())) return parser.builtins.builtinCall(name);
        return checker.identifiers.use(name, called);
    }

    private Expr genericSelection() {
        int position = tokens.advance().position();
        tokens.expect(TokenKind.LEFT_PAREN);
        Expr control = assignmentExpression();
        tokens.expect(TokenKind.COMMA);
        List<Choices.Association> associations = new ArrayList<>();
        do {
            int start = tokens.position();
            CType type = tokens.accept(TokenKind.DEFAULT) ? null : parser.declarators.typeName();
            tokens.expect(TokenKind.COLON);
            associations.add(new Choices.Association(type, assignmentExpression(), start));
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expect(TokenKind.RIGHT_PAREN);
        return checker.choices.generic(control, associations, position);
    }
}
