package dev.whet.ir;

import org.jspecify.annotations.Nullable;

/// One operand of one instruction, and a link in its value's list of uses.
public final class Use {
    private final Instruction user;
    private Value value;
    private @Nullable Use previous;
    private @Nullable Use next;

    int index;

    Use(Instruction user, int index, Value value) {
        this.user = user;
        this.index = index;
        this.value = value;
        link();
    }

    public Instruction user() {
        return user;
    }

    /// Which operand of the user this is.
    public int index() {
        return index;
    }

    public Value value() {
        return value;
    }

    /// The next use of the same value.
    public @Nullable Use next() {
        return next;
    }

    /// The block in which the value is read. A phi reads at the end of the matching predecessor.
    public Block block() {
        return user.isPhi() ? user.block().predecessor(index) : user.block();
    }

    public void set(Value replacement) {
        unlink();
        value = replacement;
        link();
    }

    private void link() {
        if (value instanceof Local local) {
            next = local.firstUse;
            if (next != null) {
                next.previous = this;
            }
            local.firstUse = this;
        }
    }

    void unlink() {
        if (value instanceof Local local) {
            if (previous == null) {
                local.firstUse = next;
            } else {
                previous.next = next;
            }
            if (next != null) {
                next.previous = previous;
            }
            previous = null;
            next = null;
        }
    }
}
