package dev.whet.lang.c.type;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An enumeration. Each is distinct from all others, and behaves as its underlying integer type.
public final class EnumType implements CType {
    /// One of the constants.
    public record Enumerator(String name, long value) {}

    private final @Nullable String tag;
    private final List<Enumerator> enumerators = new ArrayList<>();
    private BasicType underlying = BasicType.UNSIGNED_INT;
    private boolean complete;

    public EnumType(@Nullable String tag) {
        this.tag = tag;
    }

    public @Nullable String tag() {
        return tag;
    }

    /// The constants in order of declaration; the list itself.
    public List<Enumerator> enumerators() {
        return enumerators;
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
