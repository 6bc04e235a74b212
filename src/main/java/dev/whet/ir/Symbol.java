package dev.whet.ir;

import org.jspecify.annotations.Nullable;

/// A named thing with an address, defined in this module or only declared.
public abstract sealed class Symbol permits Function, Global, Alias, Label {
    /// Who can refer to a symbol, and whether its definition here is the one that runs.
    public enum Linkage {
        /// Private to the module.
        INTERNAL,
        EXPORTED,
        /// Another module may replace the definition; if there is none anywhere, the address is null.
        WEAK,
        /// The body is only a copy to inline. It is never emitted: another module has the real definition.
        INLINE_ONLY
    }

    /// ELF visibility.
    public enum Visibility {
        DEFAULT,
        HIDDEN,
        PROTECTED
    }

    private String name;
    private Linkage linkage = Linkage.EXPORTED;
    private Visibility visibility = Visibility.DEFAULT;
    private @Nullable String section;
    private int alignment = 1;
    private boolean retained;
    private boolean linkerRoot;
    private int position;

    Symbol(String name) {
        this.name = name;
    }

    /// The name that the linker sees, unique in the module.
    public final String name() {
        return name;
    }

    void rename(String newName) {
        name = newName;
    }

    public final Address address() {
        return new Address(this, 0);
    }

    public abstract boolean isDefined();

    /// Whether this module's object holds the definition, which it does not if that is only there to be inlined.
    public final boolean isEmitted() {
        return isDefined() && linkage() != Linkage.INLINE_ONLY;
    }

    public final Linkage linkage() {
        return linkage;
    }

    public final void setLinkage(Linkage linkage) {
        this.linkage = linkage;
    }

    public final Visibility visibility() {
        return visibility;
    }

    public final void setVisibility(Visibility visibility) {
        this.visibility = visibility;
    }

    /// The section that the user asked for, if any.
    public final @Nullable String section() {
        return section;
    }

    public final void setSection(@Nullable String section) {
        this.section = section;
    }

    public final int alignment() {
        return alignment;
    }

    public final void setAlignment(int alignment) {
        this.alignment = alignment;
    }

    /// Whether the symbol must stay as it is even if nothing here refers to it.
    public final boolean isRetained() {
        return retained;
    }

    public final void setRetained(boolean retained) {
        this.retained = retained;
    }

    /// Whether the linker too must keep the definition when it drops the sections that nothing refers to.
    public final boolean isLinkerRoot() {
        return linkerRoot;
    }

    public final void setLinkerRoot(boolean linkerRoot) {
        this.linkerRoot = linkerRoot;
    }

    public final int position() {
        return position;
    }

    public final void setPosition(int position) {
        this.position = position;
    }

    @Override
    public final String toString() {
        return "@" + name;
    }
}
