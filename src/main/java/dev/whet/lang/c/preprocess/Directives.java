package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Lexer;
import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Names;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.preprocess.OpenFile.Conditional;
import dev.whet.source.Diagnostic;
import dev.whet.source.Diagnostics;
import dev.whet.source.Sources;
import dev.whet.source.Warning;
import org.jspecify.annotations.Nullable;

/// Carries out directives (C17 6.10.1 to 6.10.7).
final class Directives {
    private final FileStack files;
    private final MacroTable macros;
    private final MacroExpander expander;
    private final Pragmas pragmas;
    private final MacroReader macroReader;
    private final Dialect dialect;
    private final Diagnostics diagnostics;

    Directives(
            FileStack files,
            MacroTable macros,
            MacroExpander expander,
            Pragmas pragmas,
            Names names,
            Diagnostics diagnostics) {
        this.files = files;
        this.macros = macros;
        this.expander = expander;
        this.pragmas = pragmas;
        this.macroReader = new MacroReader(names, diagnostics);
        this.dialect = names.dialect();
        this.diagnostics = diagnostics;
    }

    /// Runs the directive that `hash` starts. Returns the token that takes its place, if any.
    @Nullable
    Token run(Token hash, OpenFile file) {
        Lexer lexer = file.lexer;
        Token directive = lexer.nextOnLine();
        expander.resetLimit();
        try {
            switch (directive.spelling()) {
                case "" -> {}
                case "define" -> define(macroReader.read(definableName(lexer), lexer));
                case "undef" -> undefine(directive, lexer);
                case "include" -> include(directive, lexer, false);
                case "include_next" -> include(directive, lexer, true);
                case "embed" -> embed(directive, lexer);
                case "if", "ifdef", "ifndef" -> openConditional(directive, file);
                case "elif", "elifdef", "elifndef", "else", "endif" -> {
                    if (!enterBranch(directive, file)) skipBranches(file);
                }
                case "line" ->
                    renumber(
                            directive,
                            expandedLine(directive, lexer),
                            diagnostics.sources().isSystem(directive.position()),
                            lexer);
                case "error" ->
                    diagnostics
                            .error(directive.position(), "#error %s", line(lexer))
                            .report();
                case "warning" -> {
                    diagnostics.regions().cover(directive.position());
                    diagnostics
                            .warning(Warning.CPP, directive.position(), "#warning %s", line(lexer))
                            .report();
                }
                case "ident", "sccs" -> lexer.skipRestOfLine();
                case "pragma" -> {
                    return pragmas.run(line(lexer), directive.position());
                }
                default -> {
                    if (dialect.has(Dialect.Variant.ASSEMBLY)) {
                        file.lookahead = directive;
                        return hash;
                    }
                    lineMarker(directive, lexer);
                }
            }
        } catch (DirectiveException _) {
            lexer.skipRestOfLine();
        }
        return null;
    }

    private void define(Macro macro) {
        if (dialect.has(Dialect.Variant.PREPROCESSED)) return;
        Macro previous = macros.get(macro.name);
        if (previous != null && !previous.isSameAs(macro)) {
            Diagnostic warning = diagnostics.warning(macro.position, "macro '%s' is redefined", macro.name);
            if (previous.builtin == null) warning.note(previous.position, "the previous definition is here");
            warning.report();
        }
        macros.set(macro.name, macro);
        files.listener().defined(macro);
    }

    private void undefine(Token directive, Lexer lexer) {
        Token name = definableName(lexer);
        macros.set(name.name(), null);
        files.listener().undefined(name);
        expectEnd(directive, lexer);
    }

    private Token definableName(Lexer lexer) {
        Token name = macroName(lexer);
        if (name.spelling().equals("defined")) throw error(name, "'defined' cannot be the name of a macro");
        return name;
    }

    private Token macroName(Lexer lexer) {
        Token name = lexer.nextOnLine();
        if (!name.hasName()) throw error(name, "expected the name of a macro");
        return name;
    }

    private void include(Token directive, Lexer lexer, boolean next) {
        Token first = lexer.headerNameOnLine();
        var operand = new TokenList();
        if (first.is(TokenKind.HEADER_NAME)) {
            operand.add(first);
            expectEnd(directive, lexer);
        } else {
            for (Token token = first; !token.is(TokenKind.END_OF_LINE); token = lexer.nextOnLine()) operand.add(token);
        }
        HeaderName name = HeaderName.of(expander.expand(operand, first.position()));
        if (name == null) throw error(first, "'#%s' expects \"FILE\" or <FILE>", directive);
        files.include(name, next, first.position());
    }

    private void embed(Token directive, Lexer lexer) {
        int position = directive.position();
        var operands = new TokenList();
        for (Token token = lexer.headerNameOnLine(); !token.is(TokenKind.END_OF_LINE); token = lexer.nextOnLine()) {
            operands.add(token);
        }
        files.embed(
                new Embedding(
                        expander.expand(operands, position), limit -> expander.evaluate(limit, position), position),
                position);
    }

    private void openConditional(Token directive, OpenFile file) {
        var conditional = new Conditional(directive);
        file.conditionals.add(conditional);
        conditional.taken = test(directive, file);
        if (!conditional.taken) skipBranches(file);
    }

    /// Handles a directive that ends a branch, and tells whether the lines after it are to be read.
    private boolean enterBranch(Token directive, OpenFile file) {
        if (file.conditionals.isEmpty()) throw error(directive, "this '#%s' has no '#if'", directive);
        if (directive.spelling().equals("endif")) {
            file.conditionals.removeLast();
            expectEnd(directive, file.lexer);
            return true;
        }
        Conditional conditional = file.conditionals.getLast();
        if (file.conditionals.size() == 1) file.guard = null;
        if (conditional.sawElse) {
            diagnostics
                    .error(directive.position(), "'#%s' cannot follow '#else'", directive)
                    .report();
        }
        conditional.sawElse = directive.is(TokenKind.ELSE);
        if (conditional.sawElse) expectEnd(directive, file.lexer);
        if (conditional.taken) return false;
        conditional.taken = conditional.sawElse || test(directive, file);
        return conditional.taken;
    }

    /// Passes lines until a branch of the innermost conditional is taken, or the conditional ends.
    private void skipBranches(OpenFile file) {
        int depth = 0;
        while (file.lexer.skipToDirective()) {
            Token directive = file.lexer.nextOnLine();
            switch (directive.spelling()) {
                case "if", "ifdef", "ifndef" -> depth++;
                case "elif", "elifdef", "elifndef", "else", "endif" -> {
                    if (depth == 0 && enterBranch(directive, file)) return;
                    if (directive.spelling().equals("endif")) depth--;
                }
                default -> {}
            }
        }
    }

    /// Evaluates the condition of a branch. One that is malformed is false.
    private boolean test(Token directive, OpenFile file) {
        try {
            if (!directive.spelling().endsWith("def")) return evaluate(file.lexer);
            Name name = macroName(file.lexer).name();
            expectEnd(directive, file.lexer);
            if (directive.spelling().equals("ifndef") && file.conditionals.size() == 1) file.guard = name;
            return macros.isDefined(name) != directive.spelling().endsWith("ndef");
        } catch (DirectiveException _) {
            return false;
        }
    }

    private boolean evaluate(Lexer lexer) {
        var line = new TokenList();
        Token token = lexer.nextOnLine();
        while (!token.is(TokenKind.END_OF_LINE)) {
            line.add(token);
            token = expectsHeaderName(line) ? lexer.headerNameOnLine() : lexer.nextOnLine();
        }
        return expander.evaluate(line, token.position()) != 0;
    }

    private static boolean expectsHeaderName(TokenList line) {
        return line.size() >= 2
                && line.isAt(line.size() - 1, TokenKind.LEFT_PAREN)
                && (line.get(line.size() - 2).spelling().startsWith("__has_include")
                        || line.get(line.size() - 2).spelling().equals("__has_embed"));
    }

    /// `# 12 "file.c"`, as in preprocessed output. A flag 3 after the name stands for a system header.
    private void lineMarker(Token number, Lexer lexer) {
        if (!number.is(TokenKind.NUMBER)) throw error(number, "there is no directive '#%s'", number);
        var operands = TokenList.of(number);
        TokenList rest = line(lexer);
        for (int i = 0; i < rest.size(); i++) operands.add(rest.get(i));
        boolean system = false;
        for (int i = 2; i < operands.size(); i++)
            system |= operands.get(i).spelling().equals("3");
        renumber(number, operands, system, lexer);
    }

    private void renumber(Token directive, TokenList operands, boolean system, Lexer lexer) {
        if (!operands.isAt(0, TokenKind.NUMBER)) throw error(directive, "'#line' expects a line number");
        int line = lineNumber(operands.get(0));
        if (operands.size() > 1 && !operands.isAt(1, TokenKind.STRING)) {
            throw error(operands.get(1), "expected a file name in quotes");
        }
        Sources sources = diagnostics.sources();
        String file = operands.size() > 1 ? Spellings.unquote(operands.get(1)) : sources.fileName(directive.position());
        sources.renumber(lexer.nextLinePosition(), file, line, system);
        if (dialect.has(Dialect.Variant.PREPROCESSED)) files.nameUnit(file);
    }

    private int lineNumber(Token number) {
        try {
            return Integer.parseInt(number.spelling());
        } catch (NumberFormatException _) {
            throw error(number, "a line number is written in decimal digits, and is at most %d", Integer.MAX_VALUE);
        }
    }

    private static TokenList line(Lexer lexer) {
        return TokenList.restOfLine(lexer);
    }

    private TokenList expandedLine(Token directive, Lexer lexer) {
        return expander.expand(line(lexer), directive.position());
    }

    private void expectEnd(Token directive, Lexer lexer) {
        Token extra = lexer.nextOnLine();
        if (extra.is(TokenKind.END_OF_LINE)) return;
        diagnostics
                .warning(extra.position(), "extra text after '#%s' is ignored", directive)
                .report();
        lexer.skipRestOfLine();
    }

    private DirectiveException error(Token token, String format, Object... arguments) {
        return DirectiveException.after(diagnostics.error(token.position(), format, arguments));
    }
}
