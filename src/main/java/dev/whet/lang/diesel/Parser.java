package dev.whet.lang.diesel;

import dev.whet.lang.diesel.Token.Kind;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.Literal;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import dev.whet.lang.diesel.tree.DieselType;
import dev.whet.lang.diesel.tree.Entity;
import dev.whet.lang.diesel.tree.Entity.Datum;
import dev.whet.lang.diesel.tree.Entity.NamedConstant;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import dev.whet.lang.diesel.tree.Entity.Subprogram.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Parses a program's declarations by recursive descent, and leaves the code between `begin` and `end` to [BodyParser].
///
/// It goes on after a wrong name, and stops at the first syntax error.
final class Parser {
    private static final long MAX_ARRAY_LENGTH = 1L << 32;

    private final Tokens tokens;
    private final Mistakes mistakes;
    private final Scopes scopes;
    private final BodyParser bodies;
    private final UnaryOperator<RoutineBlock> finisher;

    private Parser(Preprocessor source, Mistakes mistakes, UnaryOperator<RoutineBlock> finisher) {
        this.tokens = new Tokens(source, mistakes);
        this.mistakes = mistakes;
        this.scopes = new Scopes(mistakes);
        this.bodies = new BodyParser(tokens, scopes);
        this.finisher = finisher;
    }

    /// @param finisher gets each block when its `end` is reached, and gives what goes in the tree
    static RoutineBlock parse(Preprocessor source, Mistakes mistakes, UnaryOperator<RoutineBlock> finisher) {
        return new Parser(source, mistakes, finisher).program();
    }

    private RoutineBlock program() {
        tokens.expect(Kind.PROGRAM);
        Token name = tokens.expect(Kind.NAME);
        tokens.expect(Kind.SEMICOLON);
        enter(new Subprogram(name.text(), Origin.PROGRAM, DieselType.VOID, name.position()));
        RoutineBlock block = block(Kind.DOT);
        tokens.expect(Kind.END_OF_FILE);
        return block;
    }

    private void enter(Subprogram routine) {
        scopes.declare(routine);
        scopes.enter(routine);
    }

    private RoutineBlock block(Kind terminator) {
        tokens.descend();
        if (tokens.accept(Kind.CONST)) declarations(this::constant);
        if (tokens.accept(Kind.VAR)) declarations(this::variable);
        List<DieselNode> children = new ArrayList<>();
        while (tokens.at(Kind.PROCEDURE) || tokens.at(Kind.FUNCTION)) children.add(routine());
        if (tokens.at(Kind.CONST) || tokens.at(Kind.VAR)) {
            throw tokens.unexpected("a block has one 'const' part, then one 'var' part, and then its routines");
        }
        int position = tokens.expect(Kind.BEGIN).position();
        children.add(bodies.statements());
        bodies.expectEnd();
        if (!tokens.at(terminator)) throw tokens.expected(terminator.description);
        RoutineBlock block = finisher.apply(tokens.ascend(new RoutineBlock(scopes.routine(), children, position)));
        scopes.leave();
        tokens.take();
        return block;
    }

    private void declarations(Consumer<Token> declaration) {
        do {
            declaration.accept(tokens.expect(Kind.NAME));
            tokens.expect(Kind.SEMICOLON);
        } while (tokens.at(Kind.NAME));
    }

    private void constant(Token name) {
        tokens.expect(Kind.EQUAL);
        if (tokens.accept(Kind.STRING)) return;
        Literal value = constantValue("a number with no sign, a string or a constant's name");
        scopes.declare(
                value == null
                        ? new Entity.Unknown(name.text(), name.position())
                        : new NamedConstant(name.text(), value, name.position()));
    }

    /// Null stands for a name that has been reported.
    private @Nullable Literal constantValue(String wanted) {
        if (tokens.at(Kind.INTEGER) || tokens.at(Kind.REAL)) return tokens.number();
        if (!tokens.at(Kind.NAME)) throw tokens.expected(wanted);
        Entity entity = scopes.find(tokens.take(), "constant", NamedConstant.class::isInstance);
        return entity instanceof NamedConstant constant ? constant.value() : null;
    }

    private void variable(Token name) {
        colonAfterName();
        long length = tokens.accept(Kind.ARRAY) ? arrayLength() : Datum.SCALAR;
        scopes.declare(new Datum(name.text(), type(), length, scopes.routine(), name.position()));
    }

    private void colonAfterName() {
        if (tokens.at(Kind.COMMA)) throw tokens.unexpected("each name needs a declaration of its own");
        tokens.expect(Kind.COLON);
    }

    private long arrayLength() {
        tokens.expect(Kind.LEFT_BRACKET);
        int position = tokens.current().position();
        Literal length = constantValue("an integer or a constant's name");
        if (length != null && length.type() == DieselType.REAL) {
            mistakes.inMeaning(position, "An array's size must be of integer type.")
                    .report();
        } else if (length != null && length.bits() > MAX_ARRAY_LENGTH) {
            mistakes.inMeaning(position, "An array may have at most " + MAX_ARRAY_LENGTH + " elements.")
                    .report();
        }
        tokens.expect(Kind.RIGHT_BRACKET);
        tokens.expect(Kind.OF);
        return length == null ? 0 : length.bits();
    }

    private DieselType type() {
        if (!tokens.at(Kind.NAME)) throw tokens.expected("'integer' or 'real'");
        return scopes.find(tokens.take(), "type", Entity.TypeName.class::isInstance)
                .type();
    }

    private record Parameter(Token name, DieselType type) {}

    private RoutineBlock routine() {
        Origin origin = tokens.take().is(Kind.FUNCTION) ? Origin.FUNCTION : Origin.PROCEDURE;
        Token name = tokens.expect(Kind.NAME);
        List<Parameter> parameters = tokens.accept(Kind.LEFT_PAREN) ? parameters() : List.of();
        DieselType result = DieselType.VOID;
        if (origin == Origin.FUNCTION) {
            tokens.expect(Kind.COLON);
            result = type();
        }
        tokens.expect(Kind.SEMICOLON);

        var routine = new Subprogram(name.text(), origin, result, name.position());
        enter(routine);
        for (Parameter parameter : parameters) {
            var datum =
                    new Datum(parameter.name.text(), parameter.type, Datum.SCALAR, routine, parameter.name.position());
            routine.parameters().add(datum);
            scopes.declare(datum);
        }
        return block(Kind.SEMICOLON);
    }

    private List<Parameter> parameters() {
        if (tokens.at(Kind.RIGHT_PAREN))
            throw tokens.unexpected("a routine with no parameters is declared with no '()'");
        List<Parameter> parameters = new ArrayList<>();
        do {
            Token name = tokens.expect(Kind.NAME);
            colonAfterName();
            parameters.add(new Parameter(name, type()));
        } while (tokens.accept(Kind.SEMICOLON));
        if (!tokens.accept(Kind.RIGHT_PAREN)) throw tokens.expected("';' or ')'");
        return parameters;
    }
}
