package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Names;
import dev.whet.lang.c.lex.SymbolPragma;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.source.Diagnostic;
import dev.whet.source.Diagnostics;
import dev.whet.source.Warning;
import dev.whet.source.WarningPolicy;
import dev.whet.source.WarningRegions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Carries out `#pragma` and `_Pragma`. A pragma that Whet does not know is ignored, as C17 6.10.6 asks, unless gcc
/// gives it a meaning that changes the program.
final class Pragmas {
    private final FileStack files;
    private final MacroTable macros;
    private final MacroExpander expander;
    private final Names names;
    private final Diagnostics diagnostics;
    private final List<SavedPacking> savedPackings = new ArrayList<>();
    private final List<SymbolPragma> symbolPragmas = new ArrayList<>();
    private final List<String> visibilities = new ArrayList<>();
    private int packing;
    private boolean withdrawsAssumptions;

    private record SavedPacking(String label, int packing) {}

    Pragmas(FileStack files, MacroTable macros, MacroExpander expander, Names names, Diagnostics diagnostics) {
        this.files = files;
        this.macros = macros;
        this.expander = expander;
        this.names = names;
        this.diagnostics = diagnostics;
    }

    /// The token with the packing and the visibility that are in force.
    Token mark(Token token) {
        diagnostics.regions().cover(token.position());
        if (packing == 0 && visibilities.isEmpty()) return token;
        return token.underPragmas(packing, visibilities.isEmpty() ? null : visibilities.getLast());
    }

    List<SymbolPragma> symbolPragmas() {
        return symbolPragmas;
    }

    boolean withdrawsAssumptions() {
        return withdrawsAssumptions;
    }

    /// Returns the pragma as a token if preprocessed output must keep it.
    @Nullable
    Token run(TokenList pragma, int position) {
        switch (subject(pragma)) {
            case "once" -> files.includeOnlyOnce();
            case "push_macro" -> macros.save(macroOperand(pragma, position));
            case "pop_macro" -> macros.restore(macroOperand(pragma, position));
            case "GCC system_header" ->
                diagnostics.sources().markSystem(diagnostics.sources().origin(position));
            case "GCC warning" -> diagnostics.warning(position, message(pragma)).report();
            case "GCC error" -> diagnostics.error(position, message(pragma)).report();
            default -> {
                TokenList kept = subject(pragma).equals("pack") ? expander.expand(pragma, position) : pragma;
                runForCompiler(kept, position);
                return new Token(TokenKind.PRAGMA, position, kept.spell(0, kept.size()), Token.STARTS_LINE);
            }
        }
        return null;
    }

    private void runForCompiler(TokenList pragma, int position) {
        switch (subject(pragma)) {
            case "pack" -> pack(pragma, position);
            case "GCC optimize" -> {
                String text = pragma.toString();
                withdrawsAssumptions |= text.contains("wrapv") || text.contains("no-strict-");
            }
            case "GCC diagnostic" -> diagnostic(pragma, position);
            case "GCC visibility" -> visibility(pragma, position);
            case "STDC" -> standard(pragma, position);
            case "weak" -> weak(pragma, position);
            case "redefine_extname" -> rename(expander.expand(pragma, position), position);
            case "scalar_storage_order" ->
                diagnostics
                        .error(position, "'#pragma %s' is not supported", pragma.get(0))
                        .report();
            default -> {}
        }
    }

    /// C17 7.6.1: this one promises that exception flags and rounding modes are heeded.
    private void standard(TokenList pragma, int position) {
        if (pragma.spell(1, pragma.size()).strip().equals("FENV_ACCESS ON")) {
            warning(position, "'FENV_ACCESS ON' has no effect: floating-point operations may still be folded or moved")
                    .report();
        }
    }

    /// `GCC diagnostic push`, `pop`, or one of `ignored`, `warning` and `error` with a flag in quotes.
    private void diagnostic(TokenList pragma, int position) {
        WarningRegions regions = diagnostics.regions();
        String flag = pragma.isAt(3, TokenKind.STRING) ? Spellings.unquote(pragma.get(3)) : "";
        String name = flag.startsWith("-W") ? flag.substring(2) : "";
        switch (pragma.size() > 2 ? pragma.get(2).spelling() : "") {
            case "push" -> regions.push();
            case "pop" -> regions.pop();
            case "ignored" -> regions.set(name, WarningPolicy.Action.IGNORE);
            case "warning" -> regions.set(name, WarningPolicy.Action.WARN);
            case "error" -> regions.set(name, WarningPolicy.Action.FAIL);
            case "ignored_attributes" -> {}
            default ->
                warning(position, "expected 'push', 'pop', 'ignored', 'warning' or 'error'")
                        .report();
        }
    }

    private Diagnostic warning(int position, String message) {
        diagnostics.regions().cover(position);
        return diagnostics.warning(Warning.PRAGMAS, position, message);
    }

    /// `GCC visibility push(name)` or `GCC visibility pop`.
    private void visibility(TokenList pragma, int position) {
        String action = pragma.spell(2, pragma.size()).replace(" ", "");
        switch (action) {
            case "push(default)", "push(hidden)", "push(protected)", "push(internal)" ->
                visibilities.add(pragma.get(4).spelling());
            case "pop" -> {
                if (visibilities.isEmpty())
                    warning(position, "this 'pop' has no matching push").report();
                else visibilities.removeLast();
            }
            default -> throw malformed(position, "'push(default)', 'push(hidden)', 'push(protected)' or 'pop'");
        }
    }

    private void weak(TokenList pragma, int position) {
        boolean alias = pragma.isAt(2, TokenKind.ASSIGN) && pragma.isAt(3, TokenKind.IDENTIFIER);
        if (!pragma.isAt(1, TokenKind.IDENTIFIER) || pragma.size() != (alias ? 4 : 2)) {
            throw malformed(position, "'weak NAME' or 'weak NAME = TARGET'");
        }
        Name target = alias ? pragma.get(3).name() : null;
        symbolPragmas.add(new SymbolPragma(SymbolPragma.Kind.WEAK, pragma.get(1).name(), target, position));
    }

    private void rename(TokenList pragma, int position) {
        if (!pragma.isAt(1, TokenKind.IDENTIFIER) || !pragma.isAt(2, TokenKind.IDENTIFIER)) {
            throw malformed(position, "'redefine_extname OLD NEW'");
        }
        symbolPragmas.add(new SymbolPragma(
                SymbolPragma.Kind.RENAME, pragma.get(1).name(), pragma.get(2).name(), position));
    }

    private DirectiveException malformed(int position, String expected) {
        return DirectiveException.after(diagnostics.error(position, "expected %s", expected));
    }

    private static String subject(TokenList pragma) {
        if (pragma.isEmpty()) return "";
        return pragma.spell(0, pragma.size() > 1 && pragma.get(0).spelling().equals("GCC") ? 2 : 1);
    }

    private static String message(TokenList pragma) {
        return pragma.isAt(2, TokenKind.STRING) ? Spellings.unquote(pragma.get(2)) : pragma.toString();
    }

    private Name macroOperand(TokenList pragma, int position) {
        if (!pragma.isAt(1, TokenKind.LEFT_PAREN) || !pragma.isAt(2, TokenKind.STRING)) {
            throw DirectiveException.after(diagnostics.error(position, "expected '%s(\"NAME\")'", pragma.get(0)));
        }
        return names.intern(Spellings.unquote(pragma.get(2)));
    }

    /// `pack()`, `pack(n)`, `pack(push[, label][, n])` or `pack(pop[, label])`.
    private void pack(TokenList pragma, int position) {
        int last = pragma.size() - 1;
        boolean valid = pragma.isAt(1, TokenKind.LEFT_PAREN) && pragma.isAt(last, TokenKind.RIGHT_PAREN);
        String action = pragma.isAt(2, TokenKind.IDENTIFIER) ? pragma.get(2).spelling() : "";
        String label = "";
        int alignment = action.isEmpty() ? 0 : packing;
        for (int i = action.isEmpty() ? 2 : 3; i < last; i++) {
            Token operand = pragma.get(i);
            if (operand.is(TokenKind.NUMBER)) alignment = alignment(operand);
            else if (operand.hasName()) label = operand.spelling();
            else valid &= operand.is(TokenKind.COMMA);
        }
        if (!valid || alignment < 0 || !(action.isEmpty() || action.equals("push") || action.equals("pop"))) {
            warning(position, "this '#pragma pack' is ignored")
                    .help("write pack(N), pack(push, N) or pack(pop), where N is 1, 2, 4, 8 or 16")
                    .report();
        } else if (action.equals("pop")) {
            popPacking(label, position);
        } else {
            if (action.equals("push")) savedPackings.add(new SavedPacking(label, packing));
            packing = alignment;
        }
    }

    private static int alignment(Token number) {
        IntegerValue parsed = IntegerValue.ofNumber(number.spelling());
        long value = parsed == null ? -1 : parsed.bits();
        return value >= 0 && value <= 16 && Long.bitCount(value) <= 1 ? (int) value : -1;
    }

    private void popPacking(String label, int position) {
        int index = savedPackings.size() - 1;
        while (index >= 0 && !label.isEmpty() && !savedPackings.get(index).label.equals(label)) index--;
        if (index < 0) {
            warning(position, "this '#pragma pack(pop)' has no matching push").report();
            return;
        }
        packing = savedPackings.get(index).packing;
        savedPackings.subList(index, savedPackings.size()).clear();
    }
}
