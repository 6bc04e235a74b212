package dev.whet.lang.c.type;

import org.jspecify.annotations.Nullable;

/// An array whose size is known only at run time, because its own length or its elements' size is.
///
/// The checker spells out every computation on such sizes in the tree, so later stages need not look inside.
///
/// @param byteCount what holds the whole array's size once its declarator has been evaluated; null for `[*]`
public record VariableArrayType(CType element, @Nullable SizeHolder byteCount) implements CType {
    /// The hidden variable that holds a run-time size.
    public interface SizeHolder {}

    @Override
    public long size() {
        return 0;
    }

    @Override
    public int alignment() {
        return element.alignment();
    }

    @Override
    public int qualifiers() {
        return element.qualifiers();
    }

    @Override
    public CType elementType() {
        return element;
    }

    @Override
    public CType qualified(int added) {
        return added == 0 ? this : new VariableArrayType(element.qualified(added), byteCount);
    }

    @Override
    public String toString() {
        return TypeNames.of(this);
    }
}
