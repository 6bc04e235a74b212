package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.type.CType;

/// What an ordinary identifier stands for.
sealed interface Meaning {
    record Typedef(CType type) implements Meaning {}

    record Enumerator(long value, CType type) implements Meaning {}

    record Entity(Symbol symbol) implements Meaning {}

    /// A name whose declaration has been reported as wrong.
    record Invalid() implements Meaning {}
}
