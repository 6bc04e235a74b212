package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Lexer;
import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One inclusion of a file that is being read.
final class OpenFile {
    final HeaderSearch.Found found;
    final Lexer lexer;
    final int includedAt;

    /// Whether the file is read only for its macros, as `-imacros` asks.
    boolean macrosOnly;

    /// The conditionals that are open in this file, innermost last.
    final List<Conditional> conditionals = new ArrayList<>();

    /// A token that has been looked at but not consumed.
    @Nullable
    Token lookahead;

    /// The number of tokens and directives so far that lie outside every conditional.
    int outerItems;

    /// The macro that the first outer item tests with `#ifndef`, if that has no other branch. It guards the file if
    /// there turns out to be no other outer item.
    @Nullable
    Name guard;

    static final class Conditional {
        final Token opener;
        boolean taken;
        boolean sawElse;

        Conditional(Token opener) {
            this.opener = opener;
        }
    }

    OpenFile(HeaderSearch.Found found, Lexer lexer, int includedAt) {
        this.includedAt = includedAt;
        this.found = found;
        this.lexer = lexer;
    }
}
