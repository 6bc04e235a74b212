package dev.whet.target.x64.abi;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Aggregate.Field;
import dev.whet.ir.Type;
import java.util.ArrayList;
import java.util.List;

/// How an aggregate travels: in memory, or as up to two scalars (System V AMD64 psABI, section 3.2.3).
///
/// @param pieces what goes in registers, in order; none if the aggregate goes in memory or holds nothing
record Classification(boolean inMemory, List<Piece> pieces) {
    static final int EIGHTBYTE = 8;
    static final int INTEGER_ARGUMENT_REGISTERS = 6;
    static final int VECTOR_ARGUMENT_REGISTERS = 8;

    /// An `i128`, which is passed just as a structure that holds one is.
    static final Aggregate WIDE_INTEGER = new Aggregate(16, 16, List.of(new Field(0, Type.I128)));

    /// What takes neither a register nor memory.
    private static final Classification NOTHING = new Classification(false, List.of());

    private static final Classification MEMORY = new Classification(true, List.of());
    private static final Classification YMM = of(new Piece(0, Type.I64X4.bytes(), Type.I64X4));

    /// `size` bytes of the aggregate, carried in the low end of a scalar.
    record Piece(int offset, int size, Type type) {}

    private enum Kind {
        NO_CLASS,
        INTEGER,
        SSE,
        SSEUP,
        X87,
        X87UP,
        MEMORY;

        Kind merge(Kind other) {
            if (this == other || other == NO_CLASS) {
                return this;
            }
            if (this == NO_CLASS) {
                return other;
            }
            if (this == MEMORY || other == MEMORY) {
                return MEMORY;
            }
            if (this == INTEGER || other == INTEGER) {
                return INTEGER;
            }
            return isX87() || other.isX87() ? MEMORY : SSE;
        }

        boolean isX87() {
            return this == X87 || this == X87UP;
        }
    }

    /// @param usesYmm whether a vector of 32 bytes may have a register
    static Classification ofResult(Aggregate aggregate, boolean usesYmm) {
        if (aggregate.complex() && aggregate.fields().getFirst().type() == Type.F80) {
            int size = Type.F80.bytes();
            return of(new Piece(0, size, Type.F80), new Piece(Type.F80.alignment(), size, Type.F80));
        }
        Classification found = classify(aggregate, usesYmm);
        return found.inMemory && isPadding(aggregate) ? NOTHING : found;
    }

    /// As a result, except that nothing is passed on the x87 stack.
    static Classification ofArgument(Aggregate aggregate, boolean usesYmm) {
        Classification found = classify(aggregate, usesYmm);
        return !found.pieces.isEmpty() && found.pieces.getFirst().type == Type.F80 ? MEMORY : found;
    }

    /// gcc gives mere padding registers as it would integers, but never any memory.
    static boolean isPadding(Aggregate aggregate) {
        return aggregate.form() == Aggregate.Form.PADDING;
    }

    /// Whether the aggregate is beyond 16 bytes and its classes are `SSE` and then only `SSEUP`, so that it goes in one
    /// register on a processor that has any so wide.
    static boolean isOneWideVector(Aggregate aggregate) {
        if (aggregate.form() != Aggregate.Form.VECTOR) {
            return false;
        }
        for (Field field : aggregate.fields()) {
            Type type = field.type();
            boolean isSse = type.isVector() || type == Type.F32 || type == Type.F64;
            if (!isSse || field.offset() >= EIGHTBYTE || field.offset() % type.alignment() != 0) {
                return false;
            }
        }
        return true;
    }

    int integerCount() {
        int count = 0;
        for (Piece piece : pieces) {
            count += piece.type.isIntegerOrPointer() ? 1 : 0;
        }
        return count;
    }

    int vectorCount() {
        return pieces.size() - integerCount();
    }

    private static Classification of(Piece... pieces) {
        return new Classification(false, List.of(pieces));
    }

    private static Classification classify(Aggregate aggregate, boolean usesYmm) {
        if (aggregate.size() > 2 * EIGHTBYTE) {
            return usesYmm && aggregate.size() == Type.I64X4.bytes() && isOneWideVector(aggregate) ? YMM : MEMORY;
        }
        Kind[] kinds = {Kind.NO_CLASS, Kind.NO_CLASS};
        for (Field field : aggregate.fields()) {
            Type type = field.type();
            if (field.offset() % type.alignment() != 0) {
                return MEMORY;
            }
            int index = field.offset() / EIGHTBYTE;
            Kind kind = type.isIntegerOrPointer() ? Kind.INTEGER : type == Type.F80 ? Kind.X87 : Kind.SSE;
            kinds[index] = kinds[index].merge(kind);
            if (type.bytes() > EIGHTBYTE) {
                kinds[1] = kinds[1].merge(kind == Kind.X87 ? Kind.X87UP : kind == Kind.SSE ? Kind.SSEUP : kind);
            }
        }
        return fromKinds(aggregate, kinds);
    }

    private static Classification fromKinds(Aggregate aggregate, Kind[] kinds) {
        if (kinds[0] == Kind.X87 && kinds[1] == Kind.X87UP) {
            return of(new Piece(0, Type.F80.bytes(), Type.F80));
        }
        if (kinds[0] == Kind.SSE && kinds[1] == Kind.SSEUP) {
            return of(new Piece(0, 2 * EIGHTBYTE, Type.I64X2));
        }
        List<Piece> pieces = new ArrayList<>();
        for (int i = 0; i < kinds.length; i++) {
            if (kinds[i] == Kind.MEMORY || kinds[i].isX87()) {
                return MEMORY;
            }
            if (kinds[i] != Kind.NO_CLASS) {
                pieces.add(piece(aggregate, i * EIGHTBYTE, kinds[i] == Kind.INTEGER));
            }
        }
        return new Classification(false, pieces);
    }

    /// A piece ends with its last field, and has the type of a field that fills it.
    private static Piece piece(Aggregate aggregate, int offset, boolean integer) {
        int size = 0;
        boolean pointer = false;
        for (Field field : aggregate.fields()) {
            int end = field.offset() + field.type().bytes() - offset;
            if (end > 0 && field.offset() < offset + EIGHTBYTE) {
                size = Math.max(size, Math.min(end, EIGHTBYTE));
                pointer |= field.type() == Type.PTR;
            }
        }
        Type wide = pointer ? Type.PTR : integer ? Type.I64 : Type.F64;
        return new Piece(offset, size, size > Integer.BYTES ? wide : integer ? Type.I32 : Type.F32);
    }
}
