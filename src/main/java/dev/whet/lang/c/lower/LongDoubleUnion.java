package dev.whet.lang.c.lower;

import dev.whet.ir.Aggregate.Field;
import dev.whet.ir.Type;
import java.util.List;

/// Describes a union of 16 bytes in which a `long double` overlaps other members.
///
/// The ABI (3.2.3) classifies each member by itself and then merges the classes. Only with the x87 classes does that
/// grouping matter, and a flat list of scalars loses it. So such a union is described by fields that have its class.
final class LongDoubleUnion {
    static final int SIZE = 16;

    private static final List<Field> IN_MEMORY = List.of(new Field(1, Type.I16));

    private enum Kind {
        NO_CLASS,
        SSE,
        X87,
        INTEGER,
        MEMORY;

        Kind merge(Kind other) {
            if ((this == SSE && other == X87) || (this == X87 && other == SSE)) return MEMORY;
            return compareTo(other) > 0 ? this : other;
        }
    }

    private LongDoubleUnion() {}

    /// @param members the scalars of each member, at least one of them an `f80`
    static List<Field> describe(List<List<Field>> members) {
        Kind low = Kind.NO_CLASS;
        Kind high = Kind.NO_CLASS;
        for (List<Field> member : members) {
            low = low.merge(kindAt(0, member));
            high = high.merge(kindAt(Long.BYTES, member));
        }
        if (low != high || low == Kind.MEMORY) return IN_MEMORY;
        return low == Kind.X87
                ? List.of(new Field(0, Type.F80))
                : List.of(new Field(0, Type.I64), new Field(Long.BYTES, Type.I64));
    }

    private static Kind kindAt(int offset, List<Field> member) {
        Kind kind = Kind.NO_CLASS;
        for (Field field : member) {
            Type type = field.type();
            if (field.offset() % type.alignment() != 0) return Kind.MEMORY;
            if (field.offset() >= offset + Long.BYTES || field.offset() + type.bytes() <= offset) continue;
            kind = kind.merge(type.isIntegerOrPointer() ? Kind.INTEGER : type == Type.F80 ? Kind.X87 : Kind.SSE);
        }
        return kind;
    }
}
