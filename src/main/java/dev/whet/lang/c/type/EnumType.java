package dev.whet.lang.c.type;

import org.jspecify.annotations.Nullable;

/// An enumeration. Each is distinct from all others, and behaves as its underlying integer type.
public final class EnumType implements CType {
    private final @Nullable String tag;
    private BasicType underlying = BasicType.UNSIGNED_INT;
    private boolean complete;

    public EnumType(@Nullable String tag) {
        this.tag = tag;
    }

    public void complete(BasicType underlying) {
        this.underlying = underlying;
        complete = true;
    }

    @Override
    public long size() {
        return underlying.size();
    }

    @Override
    public int alignment() {
        return underlying.alignment();
    }

    @Override
    public boolean isComplete() {
        return complete;
    }

    @Override
    public BasicType basic() {
        return underlying;
    }

    @Override
    public String toString() {
        return "enum " + (tag == null ? "<anonymous>" : tag);
    }
}
