package dev.whet.lang.diesel;

import dev.whet.lang.diesel.Token.Kind;
import dev.whet.source.Sources;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Replaces the uses of macros in a stream of tokens. A macro is not replaced inside its own expansion.
final class Macros {
    private static final int MAX_DEPTH = 1_000;
    private static final int MAX_TOKENS = 10_000_000;

    /// @param parameters null if the macro is used without parentheses
    private record Macro(@Nullable List<String> parameters, List<Token> body) {}

    /// The macros that a token came out of, innermost first.
    private record Ancestry(
            String macro, int depth, @Nullable Ancestry outer) {}

    private record Pending(Token token, @Nullable Ancestry ancestry) {
        boolean comesFrom(String macro) {
            for (Ancestry link = ancestry; link != null; link = link.outer) {
                if (link.macro.equals(macro)) return true;
            }
            return false;
        }
    }

    private final Mistakes mistakes;
    private final Map<String, Macro> macros = new HashMap<>();
    private int tokensMade;

    Macros(Mistakes mistakes) {
        this.mistakes = mistakes;
    }

    void define(String name, @Nullable List<String> parameters, List<Token> body) {
        macros.put(name, new Macro(parameters, body));
    }

    void undefine(String name) {
        macros.remove(name);
    }

    boolean isDefined(String name) {
        return macros.containsKey(name);
    }

    /// The tokens of `source`, with macros replaced.
    Supplier<Token> expanding(Supplier<Token> source) {
        return new Expansion(source)::next;
    }

    private final class Expansion {
        private final Supplier<Token> source;
        private final Deque<Pending> pending = new ArrayDeque<>();

        Expansion(Supplier<Token> source) {
            this.source = source;
        }

        Token next() {
            while (true) {
                Pending use = take();
                Macro macro = use.token.isWord() ? macros.get(use.token.text()) : null;
                if (macro == null || use.comesFrom(use.token.text()) || !expand(use, macro)) return use.token;
            }
        }

        private Pending take() {
            return pending.isEmpty() ? new Pending(source.get(), null) : pending.pop();
        }

        /// Says whether it could: a macro with parameters needs arguments.
        private boolean expand(Pending use, Macro macro) {
            if (macro.parameters == null) {
                substitute(use, macro.body, List.of(), List.of());
                return true;
            }
            Pending opener = take();
            if (!opener.token.is(Kind.LEFT_PAREN)) {
                pending.push(opener);
                return false;
            }
            List<List<Pending>> arguments = arguments(use.token);
            boolean none = arguments.size() == 1 && arguments.getFirst().isEmpty();
            if (arguments.size() != macro.parameters.size() && !(none && macro.parameters.isEmpty())) {
                throw mistakes.fatal(
                        use.token.position(),
                        "the macro '" + use.token.text() + "' takes "
                                + Wording.count(macro.parameters.size(), "argument") + ", but has " + arguments.size());
            }
            substitute(use, macro.body, macro.parameters, arguments);
            return true;
        }

        private List<List<Pending>> arguments(Token name) {
            List<List<Pending>> arguments = new ArrayList<>();
            arguments.add(new ArrayList<>());
            int depth = 0;
            for (Pending next = take(); depth > 0 || !next.token.is(Kind.RIGHT_PAREN); next = take()) {
                if (next.token.endsLine()) {
                    throw mistakes.fatal(
                            name.position(), "the arguments of the macro '" + name.text() + "' have no ')'");
                }
                if (next.token.is(Kind.LEFT_PAREN)) depth++;
                if (next.token.is(Kind.RIGHT_PAREN)) depth--;
                if (depth == 0 && next.token.is(Kind.COMMA)) arguments.add(new ArrayList<>());
                else arguments.getLast().add(next);
            }
            return arguments;
        }

        private void substitute(Pending use, List<Token> body, List<String> parameters, List<List<Pending>> arguments) {
            if (body.isEmpty()) return;
            String name = use.token.text();
            var ancestry = new Ancestry(name, use.ancestry == null ? 1 : use.ancestry.depth + 1, use.ancestry);
            if (ancestry.depth > MAX_DEPTH) {
                throw mistakes.fatal(use.token.position(), "macros are nested more than " + MAX_DEPTH + " deep");
            }
            int start = body.getFirst().position();
            int length = body.getLast().position() - start + 1;
            int mirror = mistakes.sources().expand(name, start, length, use.token.position());
            for (Token token : body.reversed()) {
                int parameter = parameters.indexOf(token.text());
                if (parameter >= 0) {
                    arguments.get(parameter).reversed().forEach(argument -> push(argument, use));
                } else {
                    int position = mirror == Sources.NONE ? use.token.position() : mirror + (token.position() - start);
                    push(new Pending(new Token(token.kind(), token.text(), position), ancestry), use);
                }
            }
        }

        private void push(Pending token, Pending use) {
            if (++tokensMade > MAX_TOKENS) {
                throw mistakes.fatal(use.token.position(), "macros make more than " + MAX_TOKENS + " tokens");
            }
            pending.push(token);
        }
    }
}
