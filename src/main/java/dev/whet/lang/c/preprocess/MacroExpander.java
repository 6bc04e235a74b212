package dev.whet.lang.c.preprocess;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.lex.Names;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Replaces macros (C17 6.10.3), by the method of gcc and clang.
///
/// Replacements wait on a stack to be rescanned. A macro is active while its replacement is on the stack, and a token
/// that names an active macro is painted, so that it never expands. This gives the effect of the standard's hide sets
/// without a set on each token. Arguments and directives are expanded in isolation: a run that yields
/// [TokenKind#END] instead of being popped hides all that lies under it.
final class MacroExpander {
    /// The deepest nesting of macro calls in each other's arguments.
    private static final int MAX_OPERAND_DEPTH = 1024;

    private static final int SPACING = Token.AFTER_SPACE | Token.STARTS_LINE;

    private final FileStack files;
    private final MacroTable macros;
    private final BuiltinMacros builtins;
    private final Names names;
    private final Diagnostics diagnostics;
    private final ExpansionBudget budget = new ExpansionBudget();
    private @Nullable Run top;
    private int operandDepth;

    /// The spacing of macro names that were replaced by nothing yet, which passes to the next token.
    private int owedSpacing;

    private static final class Run {
        final TokenList tokens;
        final @Nullable Macro macro;

        /// The token that follows an isolated run for ever.
        final @Nullable Token end;

        final @Nullable Run below;
        int next;

        Run(TokenList tokens, @Nullable Macro macro, @Nullable Token end, @Nullable Run below) {
            this.tokens = tokens;
            this.macro = macro;
            this.end = end;
            this.below = below;
        }
    }

    MacroExpander(FileStack files, MacroTable macros, BuiltinMacros builtins, Names names, Diagnostics diagnostics) {
        this.files = files;
        this.macros = macros;
        this.builtins = builtins;
        this.names = names;
        this.diagnostics = diagnostics;
    }

    /// As [#next], for a token that leaves the preprocessor.
    Token nextForOutput() {
        Token token = next();
        if (top != null) budget.produce(token);
        return token;
    }

    /// The next token after all replacement.
    Token next() {
        while (true) {
            Token token = nextUnexpanded();
            if (!token.hasName() || token.has(Token.PAINTED)) return token;
            Macro macro = macros.get(token.name());
            if (macro == null) return token;
            if (macro.builtin != null) return builtins.replace(macro.builtin, token, this);
            if (top == null) resetLimit();
            if (macro.functionLike && !nextIsLeftParenthesis()) return token;
            replace(macro, token);
        }
    }

    Token nextUnexpanded() {
        Run run = currentRun();
        if (run == null) budget.noteTokenInFile();
        Token token = run == null ? files.next() : run.next < run.tokens.size() ? take(run) : requireNonNull(run.end);
        if (owedSpacing == 0) return token;
        token = token.with(token.position(), token.flags() | owedSpacing);
        owedSpacing = 0;
        return token;
    }

    /// Takes `tokens` as the whole input, followed by an end at `endPosition`, until [#endIsolation].
    void beginIsolation(TokenList tokens, int endPosition) {
        beginOperand(endPosition);
        top = new Run(tokens, null, new Token(TokenKind.END, endPosition, "", 0), top);
    }

    void endIsolation() {
        while (requireNonNull(top).end == null) pop(top);
        pop(top);
        endOperand();
        owedSpacing = 0;
    }

    /// Notes that tokens are about to be expanded for the sake of an enclosing macro or directive.
    void beginOperand(int position) {
        if (++operandDepth > MAX_OPERAND_DEPTH) {
            throw new CompileException(position, "macro calls are nested more than " + MAX_OPERAND_DEPTH + " deep");
        }
    }

    void endOperand() {
        operandDepth--;
    }

    /// Replaces all the macros in `tokens`, as if nothing followed them.
    TokenList expand(TokenList tokens, int position) {
        if (!mentionsMacro(tokens)) return tokens;
        var expanded = new TokenList(tokens.size());
        beginIsolation(tokens, position);
        try {
            for (Token token = next(); !token.is(TokenKind.END); token = next()) expanded.add(token);
        } finally {
            endIsolation();
        }
        return expanded;
    }

    private boolean mentionsMacro(TokenList tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).hasName() && macros.isDefined(tokens.get(i).name())) return true;
        }
        return false;
    }

    /// Pops the replacements that are used up, and returns the run to read from, or null for the file.
    private @Nullable Run currentRun() {
        while (top != null && top.next == top.tokens.size() && top.end == null) pop(top);
        return top;
    }

    private void pop(Run run) {
        if (run.macro != null) run.macro.active = false;
        top = run.below;
    }

    private Token take(Run run) {
        Token token = run.tokens.get(run.next++);
        if (!token.hasName()) return token;
        Macro macro = macros.get(token.name());
        return macro != null && macro.active ? token.with(token.position(), token.flags() | Token.PAINTED) : token;
    }

    private boolean nextIsLeftParenthesis() {
        Run run = currentRun();
        return run == null ? files.nextIsLeftParenthesis() : run.tokens.isAt(run.next, TokenKind.LEFT_PAREN);
    }

    private void replace(Macro macro, Token use) {
        List<TokenList> arguments = macro.functionLike ? readArguments(macro, use) : List.of();
        if (arguments == null) return;
        if (!macro.body.isEmpty()) {
            TokenList replacement = new Substitution(macro, use, arguments, this, names, diagnostics).run();
            macro.active = true;
            top = new Run(replacement, macro, null, top);
        }
        owedSpacing = use.flags() & SPACING;
    }

    /// Starts the count afresh, for a directive or a use of a macro in a file.
    void resetLimit() {
        budget.beginUse();
    }

    void charge(int tokens, Token use) {
        budget.handle(tokens, use);
    }

    /// Reads the parenthesized arguments of a call; returns null if they do not fit. A variadic argument that is left
    /// out, rather than empty, is missing from the list.
    private @Nullable List<TokenList> readArguments(Macro macro, Token use) {
        nextUnexpanded();
        var arguments = new ArrayList<TokenList>(macro.parameters.size());
        var argument = new TokenList();
        arguments.add(argument);
        int depth = 0;
        for (Token token = nextUnexpanded(); !token.is(TokenKind.RIGHT_PAREN) || depth > 0; token = nextUnexpanded()) {
            if (token.is(TokenKind.END)) {
                throw new CompileException(use.position(), "the arguments of macro '" + use + "' have no closing ')'");
            }
            if (token.is(TokenKind.LEFT_PAREN)) depth++;
            if (token.is(TokenKind.RIGHT_PAREN)) depth--;
            if (token.is(TokenKind.COMMA) && depth == 0 && !macro.isVariadicParameter(arguments.size() - 1)) {
                argument = new TokenList();
                arguments.add(argument);
            } else if (token.has(Token.STARTS_LINE)) {
                argument.add(token.with(token.position(), token.flags() & ~Token.STARTS_LINE));
            } else {
                argument.add(token);
            }
            charge(1, use);
        }
        // `f()` passes one empty argument only to a macro that needs one.
        boolean needsNone = macro.parameters.isEmpty()
                || (macro.isVariadicParameter(0) && names.dialect().gnu());
        if (needsNone && arguments.size() == 1 && argument.isEmpty()) arguments.clear();
        return checkArgumentCount(macro, use, arguments.size()) ? arguments : null;
    }

    private boolean checkArgumentCount(Macro macro, Token use, int given) {
        int needed = macro.parameters.size() - (macro.variadic ? 1 : 0);
        if (macro.variadic ? given >= needed : given == needed) return true;
        String wanted = (macro.variadic ? "at least " : "") + needed + (needed == 1 ? " argument" : " arguments");
        diagnostics
                .error(use.position(), "macro '%s' takes %s, but is given %d", use, wanted, given)
                .note(macro.position, "'%s' is defined here", use)
                .report();
        return false;
    }

    /// The value of an integer expression, as in `#if`, whose last token is before `end`.
    long evaluate(TokenList expression, int end) {
        beginIsolation(expression, end);
        try {
            return new ConditionEvaluator(this, macros, names.dialect(), diagnostics).evaluate();
        } finally {
            endIsolation();
        }
    }
}
