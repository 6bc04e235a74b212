package dev.whet.lang.c.type;

/// A type that Whet can lay out but not compute with, such as a vector. Headers may mention it; the checker refuses
/// every value of it.
public record OpaqueType(String description, long size, int alignment) implements CType {
    @Override
    public String toString() {
        return description;
    }
}
