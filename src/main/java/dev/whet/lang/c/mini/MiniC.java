package dev.whet.lang.c.mini;

import dev.whet.ir.Module;
import dev.whet.lang.Procedure;
import dev.whet.lang.c.parse.Parser;
import dev.whet.lang.c.preprocess.Preprocessor;
import dev.whet.lang.c.preprocess.PreprocessorOptions;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.TranslationUnit;
import dev.whet.lang.c.tree.Variable;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;

/// Reads Mini C with the C front end, and refuses by name whatever is C but not Mini C.
public final class MiniC {
    private MiniC() {}

    /// The translation of `main`, in a module of its own.
    ///
    /// @throws CompileException at a construct outside Mini C, or after it has reported errors in the C
    public static Procedure read(SourceFile file, Diagnostics diagnostics) {
        var options = new PreprocessorOptions()
                .undefine("linux")
                .undefine("unix")
                .declare("void read(int); void print(int);");
        TranslationUnit unit =
                Parser.parse(new Preprocessor(withoutDirectives(file), options, diagnostics), diagnostics);
        diagnostics.stopIfErrors();
        FunctionSymbol.Definition main = null;
        for (dev.whet.lang.c.tree.Symbol symbol : unit.symbols()) {
            if (symbol instanceof FunctionSymbol function && symbol.name().equals("main")) {
                main = function.definition();
            } else if (symbol.isDefined()) {
                throw outside(
                        symbol.position(),
                        symbol instanceof Variable ? "a global variable" : "a function other than 'main'");
            }
        }
        if (main == null) throw new CompileException(Sources.NONE, "'" + file.name() + "' does not define 'main'");
        if (!main.parameters().isEmpty())
            throw outside(main.parameters().getFirst().position(), "a parameter");
        return new MiniStatements(new Procedure("main", Procedure.declare(new Module(file.name()), "main")))
                .translate(main);
    }

    /// A line that starts with `#` is a comment. Blanking it keeps every position.
    private static SourceFile withoutDirectives(SourceFile file) {
        byte[] text = file.bytes().clone();
        boolean blankSoFar = true;
        boolean inDirective = false;
        for (int i = file.textStart(); i < text.length; i++) {
            boolean endsLine = text[i] == '\n' || text[i] == '\r';
            inDirective = !endsLine && (inDirective || (blankSoFar && text[i] == '#'));
            blankSoFar = endsLine || (blankSoFar && (text[i] == ' ' || text[i] == '\t'));
            // The line may close a comment.
            boolean closesComment =
                    inDirective && text[i] == '*' && i + 1 < text.length && text[i + 1] == '/' && isInComment(text, i);
            inDirective &= !closesComment;
            if (inDirective) text[i] = ' ';
        }
        return new SourceFile(file.name(), text);
    }

    private static boolean isInComment(byte[] text, int index) {
        for (int i = index - 1; i > 0; i--) {
            if (text[i - 1] == '/' && text[i] == '*') return true;
            if (text[i - 1] == '*' && text[i] == '/') return false;
        }
        return false;
    }

    static CompileException outside(int position, String construct) {
        return new CompileException(position, construct + " is not part of Mini C");
    }
}
