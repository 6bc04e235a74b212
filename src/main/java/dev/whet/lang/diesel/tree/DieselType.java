package dev.whet.lang.diesel.tree;

import java.util.Locale;

/// The type of a value. Statements are `VOID`, and so is an expression that is unchecked or wrong.
public enum DieselType {
    INTEGER,
    REAL,
    VOID;

    /// The name that a program uses.
    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }
}
