package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Names;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.Sources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Builds the replacement for one use of a macro: substitutes arguments and applies `#`, `##` and `__VA_OPT__`
/// (C17 6.10.3.1 to 6.10.3.3).
final class Substitution {
    /// The longest token that `#` and `##` may build. Each can double a token's length.
    private static final int MAX_TOKEN_LENGTH = 1 << 24;

    private final Macro macro;
    private final TokenList body;
    private final Token use;
    private final List<TokenList> arguments;
    private final @Nullable TokenList[] expandedArguments;
    private final MacroExpander expander;
    private final Names names;
    private final Diagnostics diagnostics;

    /// The position in this expansion that mirrors the first token of the body.
    private final int base;

    private final TokenList result;

    /// Whether a `##` waits for its right operand.
    private boolean pasting;

    /// Whether the last operand had no tokens: it stands for the standard's placemarker.
    private boolean afterPlacemarker = true;

    /// The spacing of operands that had no tokens, which passes to the next token.
    private int owedSpacing;

    Substitution(
            Macro macro,
            Token use,
            List<TokenList> arguments,
            MacroExpander expander,
            Names names,
            Diagnostics diagnostics) {
        this.macro = macro;
        this.body = macro.body;
        this.use = use;
        this.arguments = arguments;
        this.expandedArguments = new TokenList[macro.parameters.size()];
        this.expander = expander;
        this.names = names;
        this.diagnostics = diagnostics;
        this.result = new TokenList(body.size());
        int first = body.get(0).position();
        int length = body.get(body.size() - 1).position() - first + 1;
        this.base = diagnostics.sources().expand(macro.name.text(), first, length, use.position());
    }

    TokenList run() {
        expander.charge(body.size(), use);
        substitute(0, body.size());
        return result;
    }

    private void substitute(int from, int to) {
        int at = from;
        while (at < to) at = substituteItem(at, from);
    }

    /// Handles the operator or operand at `at` in the body, and returns the index after it.
    private int substituteItem(int at, int first) {
        Token token = body.get(at);
        int role = macro.roles[at];
        if (token.is(TokenKind.HASH_HASH)) {
            pasting = true;
            return at + 1;
        }
        int spacing = at == first ? 0 : token.flags() & Token.AFTER_SPACE;
        if (macro.functionLike && macro.stringizesAt(at)) return stringizeOperand(at, spacing);
        if (role == Macro.OPTIONAL) return substituteOption(at, spacing);
        if (role == Macro.PLAIN) {
            append(token, positionOf(token), spacing);
        } else if (pasting && macro.isVariadicParameter(role) && body.isAt(at - 2, TokenKind.COMMA)) {
            substituteAfterComma(role);
        } else {
            boolean raw = body.isAt(at - 1, TokenKind.HASH_HASH) || body.isAt(at + 1, TokenKind.HASH_HASH);
            appendAll(raw ? argument(role) : expandedArgument(role), spacing);
        }
        return at + 1;
    }

    /// GNU C: in `, ## __VA_ARGS__` nothing is pasted, and the comma goes if the argument was left out.
    private void substituteAfterComma(int parameter) {
        pasting = false;
        if (parameter >= arguments.size()) result.removeLast();
        TokenList argument = argument(parameter);
        appendAll(argument, argument.isEmpty() ? 0 : argument.get(0).flags() & Token.AFTER_SPACE);
    }

    private int substituteOption(int at, int spacing) {
        int close = macro.body.closingParenthesis(at + 1);
        if (hasVariadicTokens() && close > at + 2) {
            if (!pasting) owedSpacing |= spacing;
            substitute(at + 2, close);
        } else {
            appendPlacemarker(spacing);
        }
        return close + 1;
    }

    private boolean hasVariadicTokens() {
        return !expandedArgument(macro.parameters.size() - 1).isEmpty();
    }

    private int stringizeOperand(int hash, int spacing) {
        int role = macro.roles[hash + 1];
        int last = role == Macro.OPTIONAL ? macro.body.closingParenthesis(hash + 2) : hash + 1;
        Token string = stringize(role == Macro.OPTIONAL ? optionTokens(hash + 3, last) : argument(role));
        append(string, positionOf(body.get(hash)), spacing);
        return last + 1;
    }

    private TokenList optionTokens(int from, int to) {
        var inner = new Substitution(macro, use, arguments, expander, names, diagnostics);
        if (hasVariadicTokens()) inner.substitute(from, to);
        return inner.result;
    }

    private Token stringize(TokenList tokens) {
        var text = new StringBuilder("\"");
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (i > 0 && token.has(Token.AFTER_SPACE)) text.append(' ');
            boolean literal = token.is(TokenKind.STRING) || token.is(TokenKind.CHARACTER);
            text.append(literal ? Spellings.escape(token.spelling()) : Spellings.of(token));
            checkLength(text.length());
        }
        return new Token(TokenKind.STRING, Sources.NONE, text.append('"').toString(), 0);
    }

    private TokenList argument(int parameter) {
        return parameter < arguments.size() ? arguments.get(parameter) : new TokenList(0);
    }

    private TokenList expandedArgument(int parameter) {
        TokenList expanded = expandedArguments[parameter];
        if (expanded == null) {
            expanded = expander.expand(argument(parameter), use.position());
            expandedArguments[parameter] = expanded;
        }
        return expanded;
    }

    /// Appends an argument. Its tokens keep their positions, so that errors point at what the user wrote.
    private void appendAll(TokenList tokens, int spacing) {
        if (tokens.isEmpty()) {
            appendPlacemarker(spacing);
            return;
        }
        expander.charge(tokens.size(), use);
        append(tokens.get(0), tokens.get(0).position(), spacing);
        for (int i = 1; i < tokens.size(); i++) result.add(tokens.get(i));
    }

    private void appendPlacemarker(int spacing) {
        if (!pasting) {
            afterPlacemarker = true;
            owedSpacing |= spacing;
        }
        pasting = false;
    }

    private void append(Token token, int position, int spacing) {
        if (pasting && !afterPlacemarker) {
            paste(result.removeLast(), token);
        } else {
            int flags = (token.flags() & Token.PAINTED) | owedSpacing | (pasting ? 0 : spacing);
            result.add(token.with(position, flags));
        }
        pasting = false;
        afterPlacemarker = false;
        owedSpacing = 0;
    }

    private void paste(Token left, Token right) {
        String spelling = Spellings.of(left) + Spellings.of(right);
        checkLength(spelling.length());
        boolean opensComment = left.is(TokenKind.SLASH) && (spelling.startsWith("/*") || spelling.startsWith("//"));
        TokenList pasted =
                opensComment ? new TokenList() : Spellings.lex(Spellings.bytes(spelling), names, left.position());
        if (pasted.size() == 1) {
            result.add(pasted.get(0).with(left.position(), left.flags() & Token.AFTER_SPACE));
            return;
        }
        if (!names.dialect().has(Dialect.Variant.ASSEMBLY)) {
            diagnostics
                    .error(left.position(), "pasting '%s' and '%s' does not make one token", left, right)
                    .report();
        }
        result.add(left);
        result.add(right);
    }

    private void checkLength(int length) {
        if (length > MAX_TOKEN_LENGTH) {
            throw new CompileException(use.position(), "this macro builds a token longer than 16 MiB");
        }
    }

    private int positionOf(Token bodyToken) {
        return base == Sources.NONE
                ? use.position()
                : base + (bodyToken.position() - body.get(0).position());
    }
}
