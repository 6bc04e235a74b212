package dev.whet.ir;

import java.util.List;

/// The layout of a structure, union or complex number passed by value: all that an ABI needs to classify it.
///
/// @param fields every scalar inside, with arrays and nested aggregates flattened. Members of a union overlap, and a
///     bit-field is an `i8` for each byte that it touches. Empty beyond [#DESCRIBED_SIZE] bytes, where every ABI uses
///     memory.
public record Aggregate(int size, int alignment, List<Field> fields, Form form) implements Detail {
    public static final int DESCRIBED_SIZE = 64;

    /// What an ABI may need to know beyond the fields.
    public enum Form {
        PLAIN,
        /// A complex number, which may be returned differently from a pair.
        COMPLEX,
        /// One vector of more than 16 bytes fills it. The vector's first 16 bytes stand for it among the fields.
        VECTOR,
        /// It has a size but holds no value, as a structure of unnamed bit-fields does.
        PADDING
    }

    public Aggregate(int size, int alignment, List<Field> fields) {
        this(size, alignment, fields, Form.PLAIN);
    }

    public boolean complex() {
        return form == Form.COMPLEX;
    }

    /// A scalar, at its offset in bytes.
    public record Field(int offset, Type type) {}
}
