package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.source.Sources;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// One macro definition.
final class Macro {
    /// The macros whose replacement is worked out at each use, and the operators that `#ifdef` can ask about.
    enum Builtin {
        FILE("__FILE__"),
        FILE_NAME("__FILE_NAME__"),
        BASE_FILE("__BASE_FILE__"),
        LINE("__LINE__"),
        COUNTER("__COUNTER__"),
        INCLUDE_LEVEL("__INCLUDE_LEVEL__"),
        DATE("__DATE__"),
        TIME("__TIME__"),
        TIMESTAMP("__TIMESTAMP__"),
        HAS_INCLUDE("__has_include"),
        HAS_INCLUDE_NEXT("__has_include_next"),
        HAS_EMBED("__has_embed"),
        HAS_ATTRIBUTE("__has_attribute"),
        HAS_C_ATTRIBUTE("__has_c_attribute"),
        HAS_BUILTIN("__has_builtin");

        final String spelling;

        Builtin(String spelling) {
            this.spelling = spelling;
        }
    }

    /// In [#roles], a token that stands for itself.
    static final int PLAIN = -1;

    /// In [#roles], `__VA_OPT__`.
    static final int OPTIONAL = -2;

    final Name name;
    final int position;
    final @Nullable Builtin builtin;
    final boolean functionLike;
    final boolean variadic;
    final List<Name> parameters;
    final TokenList body;

    /// For each token of the body: the index of the parameter that it names, [#PLAIN] or [#OPTIONAL].
    final int[] roles;

    /// Whether the macro's replacement is being rescanned, during which its name does not expand.
    boolean active;

    Macro(Name name, Builtin builtin) {
        this.name = name;
        this.position = Sources.NONE;
        this.builtin = builtin;
        this.functionLike = false;
        this.variadic = false;
        this.parameters = List.of();
        this.body = new TokenList(0);
        this.roles = new int[0];
    }

    /// @param parameters null for an object-like macro
    Macro(Token name, @Nullable List<Name> parameters, boolean variadic, TokenList body, int[] roles) {
        this.name = name.name();
        this.position = name.position();
        this.builtin = null;
        this.functionLike = parameters != null;
        this.variadic = variadic;
        this.parameters = parameters == null ? List.of() : parameters;
        this.body = body;
        this.roles = roles;
    }

    boolean isVariadicParameter(int role) {
        return variadic && role == parameters.size() - 1;
    }

    /// Whether the token at `index` in the body is the operator `#`. Only in assembly can a `#` lack its operand.
    boolean stringizesAt(int index) {
        return body.isAt(index, TokenKind.HASH) && index + 1 < roles.length && roles[index + 1] != PLAIN;
    }

    /// The directive that defines this macro, in the form that gcc prints.
    String definition() {
        var text = new StringBuilder("#define ").append(Spellings.of(name));
        if (functionLike) {
            var list = new StringJoiner(",", "(", variadic ? "...)" : ")");
            for (Name parameter : parameters) {
                list.add(parameter.text().equals("__VA_ARGS__") ? "" : Spellings.of(parameter));
            }
            text.append(list);
        }
        return text.append(' ').append(body.spell(0, body.size())).toString();
    }

    /// Whether defining this macro again as `other` is harmless (C17 6.10.3p2).
    boolean isSameAs(Macro other) {
        return builtin == other.builtin
                && functionLike == other.functionLike
                && variadic == other.variadic
                && parameters.equals(other.parameters)
                && body.spell(0, body.size()).equals(other.body.spell(0, other.body.size()));
    }
}
