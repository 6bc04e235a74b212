package dev.whet.lang.c.check;

import dev.whet.lang.c.type.ArrayType;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.VectorType;
import org.jspecify.annotations.Nullable;

/// A place in the list of one object's direct parts, as an initializer goes through them.
final class InitializerLevel {
    final CType type;
    final long offset;
    /// Whether the source has braces for this level.
    final boolean braced;
    /// The type whose members are listed, unless the only part is the whole object.
    final @Nullable StructType struct;
    /// The type of the elements listed, with the same exception.
    final @Nullable CType element;

    final long count;
    long index;
    /// Whether a designator chose a part of this level.
    boolean designated;

    private InitializerLevel(CType type, long offset, boolean braced, boolean whole) {
        this.type = type;
        this.offset = offset;
        this.braced = braced;
        struct = !whole && type.unqualified() instanceof StructType members ? members : null;
        VectorType vector = !whole && type.unqualified() instanceof VectorType lanes ? lanes : null;
        element = whole ? null : vector != null ? vector.lane() : type.elementType();
        if (struct != null) count = struct.fields().size();
        else if (vector != null) count = vector.lanes();
        else if (element != null && type.isComplete()) count = ((ArrayType) type.unqualified()).length();
        else count = element != null || type.isInvalid() ? Long.MAX_VALUE : 1;
        skipPadding();
    }

    /// The level whose only part is the whole object.
    static InitializerLevel root(CType type) {
        return new InitializerLevel(type, 0, true, true);
    }

    /// A level that takes any number of values and ignores them, for use after an error.
    static InitializerLevel sink(boolean braced) {
        return new InitializerLevel(BasicType.INVALID, 0, braced, false);
    }

    /// The level inside the current part. A scalar is its own only part.
    InitializerLevel inside(boolean withBraces) {
        return new InitializerLevel(partType(), partOffset(), withBraces, false);
    }

    boolean isFull() {
        return index >= count;
    }

    void advance() {
        index = struct != null && struct.isUnion() ? count : index + 1;
        skipPadding();
    }

    private void skipPadding() {
        while (struct != null && !isFull() && struct.fields().get((int) index).isPadding()) index++;
    }

    @Nullable
    Field field() {
        return struct == null ? null : struct.fields().get((int) index);
    }

    CType partType() {
        Field field = field();
        if (field != null) return field.type();
        return element != null ? element : type;
    }

    long partOffset() {
        Field field = field();
        if (field != null) return offset + field.offset();
        return element != null ? offset + index * element.size() : offset;
    }
}
