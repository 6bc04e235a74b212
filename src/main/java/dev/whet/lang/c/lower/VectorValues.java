package dev.whet.lang.c.lower;

import dev.whet.ir.Constant;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Lanes;
import dev.whet.lang.c.lower.Place.InMemory;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.VectorType;

/// Takes C's vectors apart and puts them together. One that fills an SSE register is an IR vector; any other is the
/// address of its bytes.
final class VectorValues {
    private final Emitter code;
    private final Memory memory;

    VectorValues(Emitter code, Memory memory) {
        this.code = code;
        this.memory = memory;
    }

    /// The same bits as another type of the same size.
    Value reinterpret(Value value, CType from, CType to) {
        if (IrTypes.isAggregate(from)) {
            return IrTypes.isAggregate(to) ? value : load(value, from, IrTypes.of(to))[0];
        }
        return IrTypes.isAggregate(to) ? spill(to, value) : code.bitcast(value, IrTypes.of(to));
    }

    Value[] lanes(Value vector, VectorType type) {
        if (!type.fillsRegister()) return load(vector, type, IrTypes.of(type.lane()));
        Value[] lanes = new Value[type.lanes()];
        for (int i = 0; i < lanes.length; i++) lanes[i] = code.builder.extractLane(vector, i);
        return lanes;
    }

    Value ofLanes(Value[] lanes, VectorType type) {
        if (!type.fillsRegister()) return spill(type, lanes);
        Value vector = Constant.zero(IrTypes.of(type));
        for (int i = 0; i < lanes.length; i++) vector = with(vector, i, lanes[i]);
        return vector;
    }

    /// An IR vector with one lane replaced.
    Value with(Value vector, int index, Value lane) {
        return vector instanceof Constant all && lane instanceof Constant one
                ? Lanes.with(all, index, one)
                : code.builder.insertLane(vector, lane, index);
    }

    /// The type of the largest pieces that operations on a vector can work in: an IR vector, or else the lane.
    static Type pieceType(VectorType type) {
        Type lane = IrTypes.of(type.lane());
        Type vector = lane.vector();
        return vector != null && type.size() >= VectorType.REGISTER_SIZE ? vector : lane;
    }

    Value[] pieces(Value vector, VectorType type) {
        return type.fillsRegister() ? new Value[] {vector} : load(vector, type, pieceType(type));
    }

    Value ofPieces(Value[] pieces, VectorType type) {
        return type.fillsRegister() ? pieces[0] : spill(type, pieces);
    }

    /// The address of a new object of `type` that holds `parts` side by side.
    Slot spill(CType type, Value... parts) {
        Slot slot = code.newTemporary(type);
        InMemory whole = InMemory.raw(slot, type);
        for (int i = 0; i < parts.length; i++) {
            memory.storeAs(whole.part((long) i * parts[i].type().alignment(), type), parts[i]);
        }
        return slot;
    }

    /// A `typedef` may have lowered the alignment of the object, so only a slot's is trusted.
    private Value[] load(Value address, CType type, Type part) {
        int alignment = address instanceof Slot slot ? slot.alignment() : 1;
        var whole = new InMemory(address, 0, type, alignment, InMemory.PUNNED, 0);
        Value[] parts = new Value[(int) type.size() / part.alignment()];
        for (int i = 0; i < parts.length; i++)
            parts[i] = memory.loadAs(part, whole.part((long) i * part.alignment(), type));
        return parts;
    }
}
