package dev.whet.ir;

import java.util.List;

/// The layout of a structure, union or complex number passed by value: all that an ABI needs to classify it.
///
/// @param fields every scalar inside, with arrays and nested aggregates flattened. Members of a union overlap, and a
///     bit-field is an `i8` for each byte that it touches. Empty beyond [#DESCRIBED_SIZE] bytes, where every ABI uses
///     memory.
/// @param complex whether this is a complex number, which an ABI may return differently from a pair
public record Aggregate(int size, int alignment, List<Field> fields, boolean complex) implements Detail {
    public static final int DESCRIBED_SIZE = 64;

    /// A scalar, at its offset in bytes.
    public record Field(int offset, Type type) {}
}
