package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Lexer;
import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Names;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.source.Diagnostics;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads the parameters and body of a `#define`, and checks the constraints of C17 6.10.3.
final class MacroReader {
    /// C17 5.2.4.1 asks for 127.
    private static final int MAX_PARAMETERS = 4096;

    private final Diagnostics diagnostics;
    private final Name variadicArguments;
    private final Name variadicOption;
    private final boolean inAssembly;

    MacroReader(Names names, Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
        this.variadicArguments = names.intern("__VA_ARGS__");
        this.variadicOption = names.intern("__VA_OPT__");
        this.inAssembly = names.dialect().has(Dialect.Variant.ASSEMBLY);
    }

    /// Reads the rest of the line that defines `name`.
    Macro read(Token name, Lexer lexer) {
        Token token = lexer.nextOnLine();
        List<Name> parameters = null;
        boolean variadic = false;
        if (token.is(TokenKind.LEFT_PAREN) && !token.has(Token.AFTER_SPACE)) {
            parameters = new ArrayList<>();
            variadic = readParameters(lexer, parameters);
            token = lexer.nextOnLine();
        }
        var body = new TokenList();
        for (; !token.is(TokenKind.END_OF_LINE); token = lexer.nextOnLine()) body.add(token);

        int[] roles = new int[body.size()];
        for (int i = 0; i < roles.length; i++) roles[i] = role(body.get(i), parameters, variadic);
        var macro = new Macro(name, parameters, variadic, body, roles);
        checkOperators(macro, 0, body.size());
        return macro;
    }

    /// Reads through the closing parenthesis, and tells whether the last parameter is variadic.
    private boolean readParameters(Lexer lexer, List<Name> parameters) {
        Token token = lexer.nextOnLine();
        if (token.is(TokenKind.RIGHT_PAREN)) return false;
        while (true) {
            if (token.is(TokenKind.ELLIPSIS)) {
                parameters.add(variadicArguments);
            } else {
                addParameter(token, parameters);
                token = lexer.nextOnLine();
            }
            boolean variadic = token.is(TokenKind.ELLIPSIS);
            if (variadic) token = lexer.nextOnLine();
            if (token.is(TokenKind.RIGHT_PAREN)) return variadic;
            if (variadic) throw error(token, "expected ')' after '...'");
            if (!token.is(TokenKind.COMMA)) throw error(token, "expected ',' or ')' in the macro's parameters");
            token = lexer.nextOnLine();
        }
    }

    private void addParameter(Token token, List<Name> parameters) {
        if (!token.hasName()) throw error(token, "expected the name of a macro parameter");
        if (parameters.contains(token.name())) throw error(token, "the macro already has a parameter '%s'", token);
        if (parameters.size() == MAX_PARAMETERS) {
            throw error(token, "a macro can have at most %d parameters", MAX_PARAMETERS);
        }
        parameters.add(token.name());
    }

    private int role(Token token, @Nullable List<Name> parameters, boolean variadic) {
        if (parameters == null || !token.hasName()) return Macro.PLAIN;
        if (variadic && token.name() == variadicOption) return Macro.OPTIONAL;
        int index = parameters.indexOf(token.name());
        return index >= 0 ? index : Macro.PLAIN;
    }

    /// Checks `#`, `##` and `__VA_OPT__` in the whole body, or in the operand of one `__VA_OPT__`.
    private void checkOperators(Macro macro, int from, int to) {
        for (int i = from; i < to; i++) {
            Token token = macro.body.get(i);
            if (token.is(TokenKind.HASH_HASH) && (i == from || i == to - 1)) {
                throw error(token, "'##' needs a token on each side");
            }
            if (token.is(TokenKind.HASH) && macro.functionLike && !macro.stringizesAt(i) && !inAssembly) {
                throw error(token, "'#' must be followed by a macro parameter");
            }
            if (macro.roles[i] == Macro.OPTIONAL) {
                if (from > 0) throw error(token, "'__VA_OPT__' cannot be nested");
                int close = macro.body.isAt(i + 1, TokenKind.LEFT_PAREN) ? macro.body.closingParenthesis(i + 1) : -1;
                if (close < 0) throw error(token, "'__VA_OPT__' must be followed by tokens in parentheses");
                checkOperators(macro, i + 2, close);
            }
        }
    }

    private DirectiveException error(Token token, String format, Object... arguments) {
        return DirectiveException.after(diagnostics.error(token.position(), format, arguments));
    }
}
