package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.nio.file.Path;

/// Turns the options into directives, which are read before the main file as if they were files.
final class Prelude {
    private Prelude() {}

    /// The macros that tell which C this is.
    static SourceFile dialect(PreprocessorOptions options) {
        Dialect dialect = options.dialect;
        var text = new StringBuilder();
        switch (dialect.year()) {
            case 1989 -> {}
            case 1999 -> text.append("#define __STDC_VERSION__ 199901L\n");
            case 2011 -> text.append("#define __STDC_VERSION__ 201112L\n");
            case 2017 -> text.append("#define __STDC_VERSION__ 201710L\n");
            default -> text.append("#define __STDC_VERSION__ 202000L\n");
        }
        text.append(dialect.gnu() ? "#define linux 1\n#define unix 1\n" : "#define __STRICT_ANSI__ 1\n");
        text.append(dialect.hasGnuInline() ? "#define __GNUC_GNU_INLINE__ 1\n" : "#define __GNUC_STDC_INLINE__ 1\n");
        return SourceFile.of("<built-in>", text.toString());
    }

    /// `-D`, `-U` and `-include`.
    static SourceFile commandLine(PreprocessorOptions options) {
        var text = new StringBuilder();
        // The empty line keeps a final backslash from joining two directives.
        for (String directive : options.macroDirectives) text.append(directive).append("\n\n");
        for (Path file : options.forcedIncludes) {
            String name = file.toString();
            if (name.indexOf('"') >= 0 || name.lines().count() != 1) {
                throw new CompileException(Sources.NONE, "-include cannot take a name with a quote or a line break");
            }
            text.append("#include \"").append(name).append("\"\n");
        }
        return SourceFile.of("<command-line>", text.toString());
    }
}
