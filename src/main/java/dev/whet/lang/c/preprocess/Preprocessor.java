package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Names;
import dev.whet.lang.c.lex.SymbolPragma;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.lex.TokenSource;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The preprocessor of one translation unit. It works on demand, as the parser asks for tokens:
///
///     Lexer -> FileStack (with Directives) -> MacroExpander -> Preprocessor -> parser or PreprocessedText
///
/// Errors go to the diagnostics; one that leaves nothing sensible to read, such as a missing header, also throws
/// [CompileException].
public final class Preprocessor implements TokenSource {
    private final Names names;
    private final Diagnostics diagnostics;
    private final PreprocessorOptions options;
    private final MacroTable macros;
    private final FileStack files;
    private final MacroExpander expander;
    private final Pragmas pragmas;
    private final Directives directives;
    private final Name pragmaOperator;

    public Preprocessor(SourceFile file, PreprocessorOptions options, Diagnostics diagnostics) {
        this(file, options.dialect, options, diagnostics);
    }

    /// @param dialect that of this file, which differs from the options' if it is assembly or has been preprocessed
    public Preprocessor(SourceFile file, Dialect dialect, PreprocessorOptions options, Diagnostics diagnostics) {
        this.names = new Names(dialect);
        this.options = options;
        this.diagnostics = diagnostics;
        this.pragmaOperator = names.intern("_Pragma");
        this.macros = new MacroTable(names);
        this.files = new FileStack(file, options, macros, names, diagnostics, this::runDirective);
        this.expander =
                new MacroExpander(files, macros, new BuiltinMacros(files, options, diagnostics), names, diagnostics);
        this.pragmas = new Pragmas(files, macros, expander, names, diagnostics);
        this.directives = new Directives(files, macros, expander, pragmas, names, diagnostics);
    }

    @Override
    public Token next() {
        while (true) {
            Token token = nextForOutput();
            if (token.is(TokenKind.STRAY)) {
                reportStray(token);
            } else if (!token.is(TokenKind.PRAGMA)) {
                return pragmas.mark(token);
            }
        }
    }

    @Override
    public Names names() {
        return names;
    }

    @Override
    public List<SymbolPragma> symbolPragmas() {
        return pragmas.symbolPragmas();
    }

    /// Preprocesses the whole unit into text, as `-E` does.
    public byte[] toText() {
        var text = new PreprocessedText(files.mainFileName(), diagnostics.sources(), options);
        files.listen(text);
        for (Token token = nextForOutput(); !token.is(TokenKind.END); token = nextForOutput()) text.append(token);
        boolean onlyMacros = options.shownMacros == PreprocessorOptions.ShownMacros.FINAL_DEFINITIONS;
        return onlyMacros ? Spellings.bytes(macros.definitions()) : text.finish();
    }

    /// The name of the main file, or of the source that it was preprocessed from.
    public String unitName() {
        return files.unitName();
    }

    /// The paths of the headers read so far, as `-MD` lists them. Whet's own headers are not among them.
    public List<String> includedFiles(boolean systemHeaders) {
        return files.includedFiles(systemHeaders);
    }

    /// Whether a `#pragma GCC optimize` so far has asked for wrapping arithmetic or loose aliasing.
    public boolean withdrawsAssumptions() {
        return pragmas.withdrawsAssumptions();
    }

    private @Nullable Token runDirective(Token hash, OpenFile file) {
        return directives.run(hash, file);
    }

    private Token nextForOutput() {
        while (true) {
            Token token = expander.nextForOutput();
            if (!token.hasName() || token.name() != pragmaOperator) return token;
            Token pragma = runPragmaOperator(token);
            if (pragma != null) return pragma;
        }
    }

    /// `_Pragma("...")` (C17 6.10.9).
    private @Nullable Token runPragmaOperator(Token operator) {
        Token operand = expander.next().is(TokenKind.LEFT_PAREN) ? expander.next() : operator;
        if (!operand.is(TokenKind.STRING) || !expander.next().is(TokenKind.RIGHT_PAREN)) {
            throw new CompileException(operator.position(), "'_Pragma' takes one string literal in parentheses");
        }
        try {
            byte[] text = Spellings.unquote(operand).getBytes(StandardCharsets.UTF_8);
            return pragmas.run(Spellings.lex(text, names, operator.position()), operator.position());
        } catch (DirectiveException _) {
            return null;
        }
    }

    private void reportStray(Token token) {
        String spelling = token.spelling();
        int quote = 0;
        while (quote < spelling.length() && spelling.charAt(quote) != '"' && spelling.charAt(quote) != '\'') quote++;
        if (quote < spelling.length()) {
            // What the parser would make of the lines that follow is only noise.
            throw new CompileException(token.position(), "missing the closing " + spelling.charAt(quote));
        }
        int character = spelling.charAt(0);
        if (Character.isISOControl(character)) {
            diagnostics
                    .error(token.position(), "stray byte 0x%02X in the program", character)
                    .report();
        } else {
            diagnostics
                    .error(token.position(), "stray '%s' in the program", token)
                    .report();
        }
    }
}
