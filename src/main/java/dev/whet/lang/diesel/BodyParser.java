package dev.whet.lang.diesel;

import dev.whet.lang.diesel.Token.Kind;
import dev.whet.lang.diesel.tree.DieselKind;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.Entity;
import dev.whet.lang.diesel.tree.Entity.Datum;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Parses statements and expressions, and resolves their names. Methods bear the names of the grammar's rules.
///
/// A node's position is that of its operator, or else of its first token.
final class BodyParser {
    private final Tokens tokens;
    private final Scopes scopes;

    BodyParser(Tokens tokens, Scopes scopes) {
        this.tokens = tokens;
        this.scopes = scopes;
    }

    DieselNode statements() {
        tokens.descend();
        int position = tokens.current().position();
        List<DieselNode> statements = new ArrayList<>();
        do {
            switch (tokens.current().kind()) {
                case NAME -> statements.add(assignmentOrCall());
                case IF -> statements.add(ifStatement());
                case WHILE -> statements.add(whileStatement());
                case RETURN -> statements.add(returnStatement());
                default -> {}
            }
        } while (tokens.accept(Kind.SEMICOLON));
        return tokens.ascend(DieselNode.of(DieselKind.STATEMENTS, position, statements));
    }

    void expectEnd() {
        if (tokens.at(Kind.BEGIN)) throw tokens.unexpected("only a routine or the program has a 'begin'");
        if (!tokens.accept(Kind.END)) throw tokens.expected("';' or 'end'");
    }

    private DieselNode assignmentOrCall() {
        Token name = tokens.take();
        if (tokens.at(Kind.LEFT_PAREN)) return call(name, DieselKind.PROCEDURE_CALL);
        if (!tokens.at(Kind.LEFT_BRACKET) && !tokens.at(Kind.ASSIGN)) throw tokens.expected("':=', or '(' for a call");
        DieselNode target = tokens.at(Kind.LEFT_BRACKET) ? indexed(name) : id(name, "variable", BodyParser::isScalar);
        tokens.expect(Kind.ASSIGN);
        return DieselNode.of(DieselKind.ASSIGN, name.position(), target, expression());
    }

    private DieselNode ifStatement() {
        DieselNode first = guarded(DieselKind.IF, Kind.THEN);
        int position = first.position();
        List<DieselNode> elsifs = new ArrayList<>();
        while (tokens.at(Kind.ELSIF)) elsifs.add(guarded(DieselKind.ELSIF, Kind.THEN));
        DieselNode otherwise = tokens.accept(Kind.ELSE) ? statements() : DieselNode.of(DieselKind.STATEMENTS, position);
        expectEnd();
        DieselNode alternatives = DieselNode.of(DieselKind.ELSIFS, position, elsifs);
        return first.withChildren(List.of(first.child(0), first.child(1), alternatives, otherwise));
    }

    private DieselNode whileStatement() {
        DieselNode loop = guarded(DieselKind.WHILE, Kind.DO);
        expectEnd();
        return loop;
    }

    /// A keyword, a condition, the separator and statements.
    private DieselNode guarded(DieselKind kind, Kind separator) {
        int position = tokens.take().position();
        DieselNode condition = expression();
        tokens.expect(separator);
        return DieselNode.of(kind, position, condition, statements());
    }

    private DieselNode returnStatement() {
        int position = tokens.take().position();
        return switch (tokens.current().kind()) {
            case SEMICOLON, END, ELSE, ELSIF -> DieselNode.of(DieselKind.RETURN, position);
            default -> DieselNode.of(DieselKind.RETURN, position, expression());
        };
    }

    private DieselNode call(Token name, DieselKind kind) {
        boolean wantsFunction = kind == DieselKind.FUNCTION_CALL;
        DieselNode.Id callee = id(
                name,
                wantsFunction ? "function" : "procedure",
                entity -> entity instanceof Subprogram routine && routine.isFunction() == wantsFunction);
        int opener = tokens.take().position();
        List<DieselNode> arguments = new ArrayList<>();
        if (!tokens.at(Kind.RIGHT_PAREN)) {
            do {
                arguments.add(expression());
            } while (tokens.accept(Kind.COMMA));
        }
        if (!tokens.accept(Kind.RIGHT_PAREN)) throw tokens.expected("',' or ')'");
        return DieselNode.of(kind, name.position(), callee, DieselNode.of(DieselKind.ARGUMENTS, opener, arguments));
    }

    private DieselNode indexed(Token name) {
        DieselNode.Id array = id(name, "array", entity -> entity instanceof Datum datum && datum.isArray());
        tokens.take();
        DieselNode index = expression();
        tokens.expect(Kind.RIGHT_BRACKET);
        return DieselNode.of(DieselKind.INDEXED, name.position(), array, index);
    }

    private DieselNode expression() {
        tokens.descend();
        DieselNode left = sum();
        for (DieselKind kind = relation(); kind != null; kind = relation()) {
            int position = tokens.take().position();
            if (tokens.at(Kind.EQUAL) && (kind == DieselKind.LESS || kind == DieselKind.GREATER)) {
                throw tokens.unexpected("DIESEL has no '<=' or '>='; for 'a <= b', write 'not (a > b)'");
            }
            left = DieselNode.of(kind, position, left, sum());
        }
        return tokens.ascend(left);
    }

    private DieselNode sum() {
        Token sign = tokens.at(Kind.PLUS) || tokens.at(Kind.MINUS) ? tokens.take() : null;
        DieselNode left = term();
        if (sign != null && sign.is(Kind.MINUS)) left = DieselNode.of(DieselKind.NEGATE, sign.position(), left);
        for (DieselKind kind = addingOperator(); kind != null; kind = addingOperator()) {
            left = DieselNode.of(kind, tokens.take().position(), left, term());
        }
        return left;
    }

    private DieselNode term() {
        DieselNode left = factor();
        for (DieselKind kind = multiplyingOperator(); kind != null; kind = multiplyingOperator()) {
            left = DieselNode.of(kind, tokens.take().position(), left, factor());
        }
        return left;
    }

    private DieselNode factor() {
        return switch (tokens.current().kind()) {
            case INTEGER, REAL -> tokens.number();
            case NAME -> named(tokens.take());
            case NOT -> {
                tokens.descend();
                yield tokens.ascend(DieselNode.of(DieselKind.NOT, tokens.take().position(), factor()));
            }
            case LEFT_PAREN -> {
                tokens.take();
                DieselNode inner = expression();
                tokens.expect(Kind.RIGHT_PAREN);
                yield inner;
            }
            case PLUS, MINUS -> throw tokens.unexpected("a sign cannot follow an operator; use parentheses");
            default -> throw tokens.expected("an expression");
        };
    }

    private DieselNode named(Token name) {
        if (tokens.at(Kind.LEFT_PAREN)) return call(name, DieselKind.FUNCTION_CALL);
        if (tokens.at(Kind.LEFT_BRACKET)) return indexed(name);
        return id(name, "variable or constant", entity -> isScalar(entity) || entity instanceof Entity.NamedConstant);
    }

    private DieselNode.Id id(Token name, String wantedKind, Predicate<Entity> isWanted) {
        return new DieselNode.Id(scopes.find(name, wantedKind, isWanted), name.position());
    }

    private static boolean isScalar(Entity entity) {
        return entity instanceof Datum datum && !datum.isArray();
    }

    private @Nullable DieselKind relation() {
        return switch (tokens.current().kind()) {
            case EQUAL -> DieselKind.EQUAL;
            case NOT_EQUAL -> DieselKind.NOT_EQUAL;
            case LESS -> DieselKind.LESS;
            case GREATER -> DieselKind.GREATER;
            default -> null;
        };
    }

    private @Nullable DieselKind addingOperator() {
        return switch (tokens.current().kind()) {
            case PLUS -> DieselKind.ADD;
            case MINUS -> DieselKind.SUB;
            case OR -> DieselKind.OR;
            default -> null;
        };
    }

    private @Nullable DieselKind multiplyingOperator() {
        return switch (tokens.current().kind()) {
            case TIMES -> DieselKind.MULT;
            case SLASH -> DieselKind.DIVIDE;
            case DIV -> DieselKind.IDIV;
            case MOD -> DieselKind.MOD;
            case AND -> DieselKind.AND;
            default -> null;
        };
    }
}
