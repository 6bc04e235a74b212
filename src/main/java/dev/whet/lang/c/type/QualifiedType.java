package dev.whet.lang.c.type;

import org.jspecify.annotations.Nullable;

/// A type with qualifiers or an `aligned` attribute.
///
/// @param unqualified never itself a [QualifiedType]. An array is wrapped only for its alignment, since its
///     qualifiers go to its elements
/// @param explicitAlignment the alignment that replaces the natural one, or 0
public record QualifiedType(CType unqualified, int ownQualifiers, int explicitAlignment) implements CType {
    @Override
    public long size() {
        return unqualified.size();
    }

    @Override
    public int alignment() {
        if (explicitAlignment != 0) return explicitAlignment;
        long size = size();
        boolean atomicWord = (ownQualifiers & ATOMIC) != 0 && size <= 16 && Long.bitCount(size) == 1;
        return atomicWord ? Math.max((int) size, unqualified.alignment()) : unqualified.alignment();
    }

    @Override
    public boolean isComplete() {
        return unqualified.isComplete();
    }

    @Override
    public int qualifiers() {
        return ownQualifiers | unqualified.qualifiers();
    }

    @Override
    public @Nullable BasicType basic() {
        return unqualified.basic();
    }

    @Override
    public @Nullable CType elementType() {
        return unqualified.elementType();
    }

    @Override
    public @Nullable CType pointee() {
        return unqualified.pointee();
    }

    @Override
    public CType qualified(int added) {
        if (added == 0) return this;
        return unqualified.isArray()
                ? new QualifiedType(unqualified.qualified(added), 0, explicitAlignment)
                : new QualifiedType(unqualified, ownQualifiers | added, explicitAlignment);
    }

    @Override
    public String toString() {
        return TypeNames.of(this);
    }
}
