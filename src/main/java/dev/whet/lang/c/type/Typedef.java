package dev.whet.lang.c.type;

import org.jspecify.annotations.Nullable;

/// One declaration of a typedef name. Types never contain these; declarations keep theirs for the debugger.
public final class Typedef {
    private final String name;
    private final CType type;
    private final @Nullable Typedef basis;
    private final int position;

    public Typedef(String name, CType type, @Nullable Typedef basis, int position) {
        this.name = name;
        this.type = type;
        this.basis = basis;
        this.position = position;
    }

    public String name() {
        return name;
    }

    public CType type() {
        return type;
    }

    /// The typedef name among this declaration's own specifiers, if any.
    public @Nullable Typedef basis() {
        return basis;
    }

    public int position() {
        return position;
    }
}
