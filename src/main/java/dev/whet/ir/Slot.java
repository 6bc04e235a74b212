package dev.whet.ir;

import org.jspecify.annotations.Nullable;

/// A fixed piece of the function's frame. As an operand it is that piece's address.
public final class Slot extends Local {
    private int size;
    private int alignment;
    private boolean buffer;

    Slot(int id, int size, int alignment, @Nullable String name) {
        super(Type.PTR, id, name);
        this.size = size;
        this.alignment = alignment;
    }

    public int size() {
        return size;
    }

    public int alignment() {
        return alignment;
    }

    /// Makes room for another object to take its turn in the slot.
    public void grow(int leastSize, int leastAlignment) {
        size = Math.max(size, leastSize);
        alignment = Math.max(alignment, leastAlignment);
    }

    /// Whether the slot holds an array, which a stack protector keeps next to its guard.
    public boolean isBuffer() {
        return buffer;
    }

    public void setBuffer(boolean buffer) {
        this.buffer = buffer;
    }

    @Override
    public String toString() {
        return name() == null ? "$" + id() : "$" + name() + "." + id();
    }
}
