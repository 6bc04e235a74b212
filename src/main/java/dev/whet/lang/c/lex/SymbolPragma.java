package dev.whet.lang.c.lex;

import org.jspecify.annotations.Nullable;

/// A pragma about a function or variable, which may be declared before or after it.
///
/// @param other the name that the pragma relates `name` to, if any
public record SymbolPragma(Kind kind, Name name, @Nullable Name other, int position) {
    /// Which pragma it is.
    public enum Kind {
        /// `#pragma weak name`, or `#pragma weak name = other`, which also makes an alias.
        WEAK,
        /// `#pragma redefine_extname name other`.
        RENAME
    }
}
