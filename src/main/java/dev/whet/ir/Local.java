package dev.whet.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A value that belongs to one function and knows its uses.
public abstract sealed class Local extends Value permits Register, Slot {
    private final int id;
    private @Nullable String name;

    @Nullable
    Use firstUse;

    Local(Type type, int id, @Nullable String name) {
        super(type);
        this.id = id;
        this.name = name;
    }

    /// A dense index for side tables. Registers and slots are numbered apart.
    public final int id() {
        return id;
    }

    /// The user's name for this value. Names need not be unique.
    public final @Nullable String name() {
        return name;
    }

    public final void setName(@Nullable String name) {
        this.name = name;
    }

    /// The head of the list of uses, which goes on through [Use#next].
    public final @Nullable Use firstUse() {
        return firstUse;
    }

    public final boolean isUsed() {
        return firstUse != null;
    }

    public final boolean hasOneUse() {
        return firstUse != null && firstUse.next() == null;
    }

    /// A snapshot of the uses, safe to walk while they change.
    public final List<Use> uses() {
        List<Use> uses = new ArrayList<>();
        for (Use use = firstUse; use != null; use = use.next()) {
            uses.add(use);
        }
        return uses;
    }

    public final void replaceUsesWith(Value replacement) {
        if (replacement.equals(this)) {
            return;
        }
        while (firstUse != null) {
            firstUse.set(replacement);
        }
    }
}
