package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.nio.file.Path;
import java.util.List;

/// Turns the options into directives, which are read before the main file as if they were files.
final class Prelude {
    private Prelude() {}

    /// The macros that tell which C this is, and how it is being compiled.
    static SourceFile builtIn(PreprocessorOptions options, Dialect dialect) {
        var text = new StringBuilder();
        if (dialect.has(Dialect.Variant.ASSEMBLY)) text.append("#define __ASSEMBLER__ 1\n");
        else appendVersion(dialect, text);
        if (options.systemMacros) {
            appendVariants(dialect, text);
            for (String directive : options.builtInDirectives)
                text.append(directive).append('\n');
        } else {
            text.append("#define __STDC__ 1\n#define __STDC_HOSTED__ 1\n");
        }
        for (String directive : options.lastingDirectives)
            text.append(directive).append('\n');
        return SourceFile.of("<built-in>", text.toString());
    }

    private static void appendVersion(Dialect dialect, StringBuilder text) {
        switch (dialect.year()) {
            case 1989 -> {}
            case 1994 -> text.append("#define __STDC_VERSION__ 199409L\n");
            case 1999 -> text.append("#define __STDC_VERSION__ 199901L\n");
            case 2011 -> text.append("#define __STDC_VERSION__ 201112L\n");
            case 2017 -> text.append("#define __STDC_VERSION__ 201710L\n");
            default -> text.append("#define __STDC_VERSION__ 202311L\n");
        }
    }

    private static void appendVariants(Dialect dialect, StringBuilder text) {
        if (dialect.has(Dialect.Variant.UNSIGNED_CHAR)) text.append("#define __CHAR_UNSIGNED__ 1\n");
        text.append(dialect.gnu() ? "#define linux 1\n#define unix 1\n" : "#define __STRICT_ANSI__ 1\n");
        text.append(dialect.hasGnuInline() ? "#define __GNUC_GNU_INLINE__ 1\n" : "#define __GNUC_STDC_INLINE__ 1\n");
    }

    /// `-D` and `-U`.
    static SourceFile commandLine(PreprocessorOptions options) {
        var text = new StringBuilder();
        // The empty line keeps a final backslash from joining two directives.
        for (String directive : options.macroDirectives) text.append(directive).append("\n\n");
        return SourceFile.of("<command-line>", text.toString());
    }

    /// The files that `-include` or `-imacros` name.
    static SourceFile inclusions(String option, List<Path> files) {
        var text = new StringBuilder();
        for (Path file : files) {
            String name = file.toString();
            if (name.indexOf('"') >= 0 || name.lines().count() != 1) {
                throw new CompileException(Sources.NONE, option + " cannot take a name with a quote or a line break");
            }
            text.append("#include \"").append(name).append("\"\n");
        }
        return SourceFile.of("<command-line>", text.toString());
    }
}
