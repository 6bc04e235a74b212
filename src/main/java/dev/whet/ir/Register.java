package dev.whet.ir;

import org.jspecify.annotations.Nullable;

/// A virtual register. In SSA it has one definition, or is a parameter and has none.
public final class Register extends Local {
    @Nullable
    Instruction definition;

    Register(Type type, int id, @Nullable String name) {
        super(type, id, name);
    }

    @Override
    public @Nullable Instruction definition() {
        return definition;
    }

    @Override
    public String toString() {
        return name() == null ? "%" + id() : "%" + name() + "." + id();
    }
}
