package dev.whet.lang.c.type;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A member of a structure or union, with its place.
///
/// A bit-field is bits `bitOffset` to `bitOffset + bitWidth - 1` of the little-endian integer of `unitSize` bytes at
/// `offset`. That unit may be read and written whole: it holds only bit-fields and padding. It is 1, 2, 4, 8 or 16
/// bytes where such a unit fits, and otherwise just the bytes that the bits touch (3, 5, 6, 7, 9, up to 17).
///
/// @param name null for an anonymous structure or union, and for an unnamed bit-field
/// @param offset in bytes from the start of the directly enclosing type
/// @param alignment what the member's address is a multiple of when the enclosing object is properly aligned
/// @param bitWidth 0 unless this is a bit-field; zero-width bit-fields are not kept
public record Field(
        @Nullable String name, CType type, long offset, int alignment, int bitOffset, int bitWidth, int unitSize) {
    public boolean isBitField() {
        return bitWidth != 0;
    }

    /// Whether this is an unnamed bit-field, which initializers skip.
    public boolean isPadding() {
        return name == null && isBitField();
    }

    boolean matches(Field other) {
        return Objects.equals(name, other.name)
                && offset == other.offset
                && bitOffset == other.bitOffset
                && bitWidth == other.bitWidth
                && Types.compatible(type, other.type);
    }
}
