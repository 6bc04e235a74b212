package dev.whet.lang.diesel;

import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import java.util.List;
import java.util.Locale;

/// Reads one DIESEL program, once.
public final class DieselReader {
    private final Mistakes mistakes;
    private final Preprocessor source;

    public DieselReader(DieselInput input, Diagnostics diagnostics) {
        this.mistakes = new Mistakes(diagnostics, false);
        this.source = new Preprocessor(input, mistakes);
    }

    /// The checked tree.
    ///
    /// @throws CompileException if the program has errors, which have been reported
    public RoutineBlock tree() {
        RoutineBlock program = Parser.parse(source, mistakes, block -> TypeChecker.check(block, mistakes));
        if (mistakes.hasAny()) throw CompileException.alreadyReported();
        return program;
    }

    /// The tokens after preprocessing, one to a line.
    public String tokens() {
        var text = new StringBuilder();
        for (Token token = source.next(); !token.is(Token.Kind.END_OF_FILE); token = source.next()) {
            text.append(mistakes.sources().locate(token.position()));
            text.append('\t').append(token.kind().name().toLowerCase(Locale.ROOT));
            text.append('\t').append(token.text()).append('\n');
        }
        return text.toString();
    }

    /// The files on disk that the program has included.
    public List<String> includedFiles() {
        return source.includedFiles();
    }
}
