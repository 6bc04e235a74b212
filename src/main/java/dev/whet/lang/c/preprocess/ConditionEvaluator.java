package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.source.Diagnostics;

/// Evaluates the expression of one `#if` or `#elif` (C17 6.10.1) by precedence climbing.
///
/// Operands that `&&`, `||` or `?:` pass over are parsed with `live` false, where dividing by zero is no error.
final class ConditionEvaluator {
    private static final int MAX_DEPTH = 1024;

    private final MacroExpander input;
    private final MacroTable macros;
    private final Dialect dialect;
    private final Diagnostics diagnostics;
    private Token token;
    private int depth;

    ConditionEvaluator(MacroExpander input, MacroTable macros, Dialect dialect, Diagnostics diagnostics) {
        this.dialect = dialect;
        this.input = input;
        this.macros = macros;
        this.diagnostics = diagnostics;
        this.token = input.next();
    }

    long evaluate() {
        IntegerValue value = expression(true);
        if (!token.is(TokenKind.END)) throw error(token, "expected an operator before '%s'", token);
        return value.bits();
    }

    private IntegerValue expression(boolean live) {
        IntegerValue value = conditional(live);
        while (accept(TokenKind.COMMA)) value = conditional(live);
        return value;
    }

    private IntegerValue conditional(boolean live) {
        IntegerValue condition = binary(1, live);
        if (!accept(TokenKind.QUESTION)) return condition;
        descend();
        IntegerValue ifTrue = expression(live && condition.isTrue());
        expect(TokenKind.COLON);
        IntegerValue ifFalse = conditional(live && !condition.isTrue());
        depth--;
        return new IntegerValue(
                (condition.isTrue() ? ifTrue : ifFalse).bits(), ifTrue.unsigned() || ifFalse.unsigned());
    }

    private IntegerValue binary(int minimum, boolean live) {
        IntegerValue left = unary(live);
        while (token.kind().precedence() >= minimum) {
            Token operator = advance();
            boolean decided = operator.is(left.isTrue() ? TokenKind.PIPE_PIPE : TokenKind.AND_AND);
            IntegerValue right = binary(operator.kind().precedence() + 1, live && !decided);
            if ((operator.is(TokenKind.SLASH) || operator.is(TokenKind.PERCENT)) && !right.isTrue()) {
                if (live) throw error(operator, "division by zero in '#if'");
                right = new IntegerValue(1, right.unsigned());
            }
            left = apply(operator.kind(), left, right);
        }
        return left;
    }

    private static IntegerValue apply(TokenKind operator, IntegerValue left, IntegerValue right) {
        long a = left.bits();
        long b = right.bits();
        boolean unsigned = left.unsigned() || right.unsigned();
        int order = unsigned ? Long.compareUnsigned(a, b) : Long.compare(a, b);
        return switch (operator) {
            case STAR -> new IntegerValue(a * b, unsigned);
            case SLASH -> new IntegerValue(unsigned ? Long.divideUnsigned(a, b) : a / b, unsigned);
            case PERCENT -> new IntegerValue(unsigned ? Long.remainderUnsigned(a, b) : a % b, unsigned);
            case PLUS -> new IntegerValue(a + b, unsigned);
            case MINUS -> new IntegerValue(a - b, unsigned);
            case SHIFT_LEFT, SHIFT_RIGHT -> shift(left, right, operator == TokenKind.SHIFT_LEFT);
            case LESS -> IntegerValue.of(order < 0);
            case GREATER -> IntegerValue.of(order > 0);
            case LESS_EQUAL -> IntegerValue.of(order <= 0);
            case GREATER_EQUAL -> IntegerValue.of(order >= 0);
            case EQUAL_EQUAL -> IntegerValue.of(order == 0);
            case BANG_EQUAL -> IntegerValue.of(order != 0);
            case AMPERSAND -> new IntegerValue(a & b, unsigned);
            case CARET -> new IntegerValue(a ^ b, unsigned);
            case PIPE -> new IntegerValue(a | b, unsigned);
            case AND_AND -> IntegerValue.of(a != 0 && b != 0);
            case PIPE_PIPE -> IntegerValue.of(a != 0 || b != 0);
            default -> throw new IllegalArgumentException("not a binary operator: " + operator);
        };
    }

    /// As in gcc, a negative count shifts the other way, and a large one shifts everything out.
    private static IntegerValue shift(IntegerValue value, IntegerValue count, boolean toLeft) {
        boolean reversed = !count.unsigned() && count.bits() < 0;
        long distance = reversed ? -count.bits() : count.bits();
        boolean all = Long.compareUnsigned(distance, Long.SIZE) >= 0;
        long bits;
        if (toLeft != reversed) bits = all ? 0 : value.bits() << distance;
        else if (value.unsigned()) bits = all ? 0 : value.bits() >>> distance;
        else bits = value.bits() >> (all ? Long.SIZE - 1 : distance);
        return new IntegerValue(bits, value.unsigned());
    }

    private IntegerValue unary(boolean live) {
        descend();
        IntegerValue value = switch (token.kind()) {
            case PLUS, MINUS, TILDE, BANG -> apply(advance().kind(), unary(live));
            default -> primary(live);
        };
        depth--;
        return value;
    }

    private static IntegerValue apply(TokenKind operator, IntegerValue operand) {
        return switch (operator) {
            case MINUS -> new IntegerValue(-operand.bits(), operand.unsigned());
            case TILDE -> new IntegerValue(~operand.bits(), operand.unsigned());
            case BANG -> IntegerValue.of(!operand.isTrue());
            default -> operand;
        };
    }

    private IntegerValue primary(boolean live) {
        if (token.spelling().equals("defined")) return defined();
        Token first = advance();
        if (first.hasName()) {
            if (token.is(TokenKind.LEFT_PAREN)) throw error(first, "there is no function-like macro '%s'", first);
            return IntegerValue.of(first.is(TokenKind.TRUE));
        }
        IntegerValue value = switch (first.kind()) {
            case NUMBER -> IntegerValue.ofNumber(first.spelling());
            case CHARACTER -> IntegerValue.ofCharacter(first, dialect);
            case LEFT_PAREN -> parenthesized(live);
            case END -> throw error(first, "expected a value before the end of the line");
            default -> throw error(first, "expected a value, but found '%s'", first);
        };
        if (value == null) throw error(first, "'#if' needs integers of at most 64 bits, and %s is not one", first);
        return value;
    }

    private IntegerValue parenthesized(boolean live) {
        IntegerValue value = expression(live);
        expect(TokenKind.RIGHT_PAREN);
        return value;
    }

    private IntegerValue defined() {
        Token name = input.nextUnexpanded();
        boolean parenthesized = name.is(TokenKind.LEFT_PAREN);
        if (parenthesized) name = input.nextUnexpanded();
        if (!name.hasName()) throw error(name, "'defined' needs the name of a macro");
        advance();
        if (parenthesized) expect(TokenKind.RIGHT_PAREN);
        return IntegerValue.of(macros.isDefined(name.name()));
    }

    private void descend() {
        if (++depth > MAX_DEPTH) throw error(token, "this condition is nested more than %d deep", MAX_DEPTH);
    }

    private Token advance() {
        Token consumed = token;
        token = input.next();
        return consumed;
    }

    private boolean accept(TokenKind kind) {
        if (!token.is(kind)) return false;
        advance();
        return true;
    }

    private void expect(TokenKind kind) {
        if (!accept(kind)) throw error(token, "expected '%s'", kind.spelling());
    }

    private DirectiveException error(Token at, String format, Object... arguments) {
        return DirectiveException.after(diagnostics.error(at.position(), format, arguments));
    }
}
