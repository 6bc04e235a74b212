package dev.whet.ir;

/// A second name for a function or global that this module defines.
public final class Alias extends Symbol {
    private final Symbol target;

    public Alias(String name, Symbol target) {
        super(name);
        this.target = target;
    }

    public Symbol target() {
        return target;
    }

    /// The function or global at the end of a chain of aliases.
    public Symbol finalTarget() {
        return target instanceof Alias next ? next.finalTarget() : target;
    }

    @Override
    public boolean isDefined() {
        return true;
    }
}
