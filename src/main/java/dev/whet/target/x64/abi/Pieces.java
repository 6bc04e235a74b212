package dev.whet.target.x64.abi;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Access;
import dev.whet.ir.Aggregate;
import dev.whet.ir.Aggregate.Field;
import dev.whet.ir.Builder;
import dev.whet.ir.Op;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.abi.Classification.Piece;
import java.util.ArrayList;
import java.util.List;

/// Moves the pieces of an aggregate between memory and scalars, touching no byte outside them.
final class Pieces {
    private static final int MOST_SEPARATE_FIELDS = 4;

    private Pieces() {}

    static Value load(Builder builder, Value address, Aggregate aggregate, Piece piece) {
        if (piece.type().isWide()) {
            // The code around works on halves, and scalar replacement needs every access to agree.
            Type half = piece.type().half();
            Value low = load(builder, address, new Field(0, half));
            Value high = load(builder, address, new Field(half.bytes(), half));
            return builder.emit(Op.CONCAT, piece.type(), low, high).result();
        }
        List<Field> parts = partsOf(address, aggregate, piece);
        if (isWhole(parts, piece)) {
            return builder.bitcast(load(builder, address, parts.getFirst()), piece.type());
        }
        Type word = Type.integer(piece.type().bytes());
        Value combined = null;
        for (Field part : parts) {
            Value bits = builder.bitcast(
                    load(builder, address, part), Type.integer(part.type().bytes()));
            Value placed = shift(builder, Op.SHL, builder.resize(bits, word, false), part.offset() - piece.offset());
            combined = combined == null ? placed : builder.binary(Op.OR, combined, placed);
        }
        return builder.bitcast(requireNonNull(combined), piece.type());
    }

    static void store(Builder builder, Value address, Aggregate aggregate, Piece piece, Value value) {
        if (piece.type().isWide()) {
            Type half = piece.type().half();
            builder.store(address, 0, builder.convert(Op.LOW_HALF, half, value), Access.ANY);
            builder.store(address, half.bytes(), builder.convert(Op.HIGH_HALF, half, value), Access.ANY);
            return;
        }
        List<Field> parts = partsOf(address, aggregate, piece);
        Value whole = isWhole(parts, piece)
                ? value
                : builder.bitcast(value, Type.integer(piece.type().bytes()));
        for (Field part : parts) {
            Value bits = shift(builder, Op.LSHR, whole, part.offset() - piece.offset());
            if (part.type().bits() < bits.type().bits()) {
                bits = builder.resize(bits, Type.integer(part.type().bytes()), false);
            }
            builder.store(address, part.offset(), builder.bitcast(bits, part.type()), Access.ANY);
        }
    }

    private static Value load(Builder builder, Value address, Field part) {
        return builder.load(part.type(), address, part.offset(), Access.ANY).result();
    }

    private static boolean isWhole(List<Field> parts, Piece piece) {
        return parts.getFirst().type().bits() == piece.type().bits();
    }

    private static Value shift(Builder builder, Op op, Value value, int bytes) {
        return bytes == 0 ? value : builder.binary(op, value, (long) bytes * Byte.SIZE);
    }

    /// The accesses to make. A slot is accessed field by field, so that scalar replacement can do away with it.
    private static List<Field> partsOf(Value address, Aggregate aggregate, Piece piece) {
        if (address instanceof Slot) {
            List<Field> fields = separateFields(aggregate, piece);
            if (!fields.isEmpty() && fields.size() <= MOST_SEPARATE_FIELDS) {
                return fields;
            }
        }
        if (piece.size() == piece.type().bytes()) {
            return List.of(new Field(piece.offset(), piece.type()));
        }
        List<Field> chunks = new ArrayList<>();
        for (int done = 0; done < piece.size(); done += chunks.getLast().type().bytes()) {
            chunks.add(new Field(piece.offset() + done, Type.integer(Integer.highestOneBit(piece.size() - done))));
        }
        return List.copyOf(chunks);
    }

    /// The fields of the piece, or none if they overlap or reach outside it.
    private static List<Field> separateFields(Aggregate aggregate, Piece piece) {
        List<Field> fields = new ArrayList<>();
        int done = piece.offset();
        int limit = piece.offset() + piece.size();
        for (Field field : aggregate.fields()) {
            int end = field.offset() + field.type().bytes();
            if (end <= piece.offset() || field.offset() >= limit) {
                continue;
            }
            if (field.offset() < done || end > limit) {
                return List.of();
            }
            fields.add(field);
            done = end;
        }
        return List.copyOf(fields);
    }
}
