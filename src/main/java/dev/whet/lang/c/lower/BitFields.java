package dev.whet.lang.c.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.lower.Place.InBits;
import dev.whet.lang.c.lower.Place.InMemory;
import dev.whet.lang.c.type.Field;
import java.util.ArrayList;
import java.util.List;

/// Reads and writes bit-fields.
///
/// A field's unit is accessed in pieces whose sizes are powers of two. Usually that is one piece; the unit of a packed
/// field may have an odd size, and no byte beyond it is ever touched.
final class BitFields {
    private static final int LARGEST_PIECE = 16;

    private final Emitter code;
    private final Memory memory;

    /// One access to a unit, and the `width` bits that it holds of the field: they start at bit `from` of the piece and
    /// at bit `significance` of the field.
    private record Piece(InMemory place, Type type, int from, int width, int significance) {}

    BitFields(Emitter code, Memory memory) {
        this.code = code;
        this.memory = memory;
    }

    Value load(InBits place) {
        Type type = IrTypes.of(place.type());
        Type wide = widen(type);
        Value result = null;
        for (Piece piece : pieces(place)) {
            boolean signed = place.type().isSigned()
                    && piece.significance + piece.width == place.field().bitWidth();
            Value bits = extract(read(piece), piece.from, piece.width, signed);
            Value placed = code.shift(Op.SHL, code.resize(bits, wide, signed), piece.significance);
            result = result == null ? placed : code.binary(Op.OR, result, placed);
        }
        return code.resize(requireNonNull(result), type, false);
    }

    /// Stores the low bits of `value`, and returns what the field then reads as.
    Value store(InBits place, Value value) {
        Value wide = code.resize(value, widen(value.type()), false);
        for (Piece piece : pieces(place)) {
            Value bits = code.resize(code.shift(Op.LSHR, wide, piece.significance), widen(piece.type), false);
            if (piece.width < piece.type.bits()) {
                Value mask = code.shift(Op.SHL, ones(bits.type(), piece.width), piece.from);
                Value kept = code.binary(Op.AND, read(piece), code.unary(Op.NOT, mask));
                bits = code.binary(Op.OR, kept, code.binary(Op.AND, code.shift(Op.SHL, bits, piece.from), mask));
            }
            memory.storeAs(piece.place, code.resize(bits, piece.type, false));
        }
        return code.resize(
                extract(wide, 0, place.field().bitWidth(), place.type().isSigned()), value.type(), false);
    }

    private static List<Piece> pieces(InBits place) {
        Field field = place.field();
        // Pieces of one unit differ in type, so none can carry a type tag.
        InMemory unit = place.unit().asMember(InMemory.PUNNED);
        var pieces = new ArrayList<Piece>(1);
        int at = 0;
        while (at < field.unitSize()) {
            Type type = Type.integer(Math.min(LARGEST_PIECE, Integer.highestOneBit(field.unitSize() - at)));
            int start = at * Byte.SIZE;
            int low = Math.max(start, field.bitOffset());
            int high = Math.min(start + type.bits(), field.bitOffset() + field.bitWidth());
            if (low < high) {
                pieces.add(
                        new Piece(unit.part(at, unit.type()), type, low - start, high - low, low - field.bitOffset()));
            }
            at += type.bytes();
        }
        return pieces;
    }

    private Value read(Piece piece) {
        return code.resize(memory.loadAs(piece.type, piece.place), widen(piece.type), false);
    }

    private Value extract(Value word, int from, int width, boolean signed) {
        int bits = word.type().bits();
        if (signed) return code.shift(Op.ASHR, code.shift(Op.SHL, word, bits - from - width), bits - width);
        Value shifted = code.shift(Op.LSHR, word, from);
        return from + width == bits ? shifted : code.binary(Op.AND, shifted, ones(word.type(), width));
    }

    private Value ones(Type type, int count) {
        return code.shift(Op.LSHR, Constant.of(type, -1), type.bits() - count);
    }

    private static Type widen(Type type) {
        return type.bits() < Type.I32.bits() ? Type.I32 : type;
    }
}
