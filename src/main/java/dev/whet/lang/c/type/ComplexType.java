package dev.whet.lang.c.type;

/// A real part followed by an imaginary part, both of the type `part`. GNU C lets that be an integer type.
public record ComplexType(BasicType part) implements CType {
    @Override
    public long size() {
        return 2 * part.size();
    }

    @Override
    public int alignment() {
        return part.alignment();
    }

    @Override
    public String toString() {
        return "_Complex " + part;
    }
}
