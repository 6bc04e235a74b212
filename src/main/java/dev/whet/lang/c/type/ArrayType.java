package dev.whet.lang.c.type;

/// An array of `length` elements of constant size.
public record ArrayType(CType element, long length) implements CType {
    /// The length of an array declared with `[]`.
    public static final long UNKNOWN_LENGTH = -1;

    @Override
    public long size() {
        return length == UNKNOWN_LENGTH ? 0 : length * element.size();
    }

    @Override
    public int alignment() {
        return element.alignment();
    }

    @Override
    public boolean isComplete() {
        return length != UNKNOWN_LENGTH;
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
        return added == 0 ? this : new ArrayType(element.qualified(added), length);
    }

    @Override
    public String toString() {
        return TypeNames.of(this);
    }
}
