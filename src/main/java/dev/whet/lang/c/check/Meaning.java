package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Typedef;

/// What an ordinary identifier stands for.
sealed interface Meaning {
    record TypeName(Typedef declaration) implements Meaning {
        CType type() {
            return declaration.type();
        }
    }

    record Enumerator(long value, CType type) implements Meaning {}

    record Entity(Symbol symbol) implements Meaning {}

    /// A name whose declaration has been reported as wrong.
    record Invalid() implements Meaning {}
}
