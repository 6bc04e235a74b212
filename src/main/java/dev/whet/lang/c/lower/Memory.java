package dev.whet.lang.c.lower;

import dev.whet.ir.Access;
import dev.whet.ir.Flag;
import dev.whet.ir.Instruction;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.lower.Place.InMemory;
import dev.whet.lang.c.type.CType;

/// Reads and writes [Place]s.
final class Memory {
    final Atomics atomics;
    private final Emitter code;
    private final boolean strictAliasing;
    private final BitFields bitFields;

    Memory(Emitter code, LoweringOptions options) {
        this.code = code;
        this.strictAliasing = options.strictAliasing();
        this.bitFields = new BitFields(code, this);
        this.atomics = new Atomics(code, this);
    }

    Value addressOf(InMemory place) {
        return code.builder.offset(place.base(), place.offset());
    }

    Value load(Place place) {
        if (place instanceof InMemory object) return loadObject(object);
        return place instanceof Place.InRegister variable ? variable.register() : bitFields.load((Place.InBits) place);
    }

    /// Stores `value`, and returns the value of the assignment.
    Value store(Place place, Value value) {
        if (place instanceof InMemory object) return storeObject(object, value);
        if (place instanceof Place.InRegister variable) return code.assign(variable.register(), value);
        return bitFields.store((Place.InBits) place, value);
    }

    private Value loadObject(InMemory place) {
        CType type = place.type();
        if (type.has(CType.ATOMIC)) return atomics.load(place);
        if (!IrTypes.isAggregate(type)) return loadAs(IrTypes.of(type), place);
        return type.has(CType.VOLATILE) ? code.copyToTemporary(addressOf(place), type) : addressOf(place);
    }

    private Value storeObject(InMemory place, Value value) {
        CType type = place.type();
        if (type.has(CType.ATOMIC)) {
            atomics.store(place, value);
        } else if (IrTypes.isAggregate(type)) {
            Value address = addressOf(place);
            code.copy(address, value, type);
            // The copy may have changed the source, as in `*p = *p->next`, but never the other way round.
            if (!type.has(CType.VOLATILE)) return address;
        } else {
            storeAs(place, value);
        }
        return value;
    }

    /// One load instruction, with the qualifiers of the place's type.
    Value loadAs(Type type, InMemory place) {
        Instruction load = code.builder.load(type, base(place), immediate(place), access(type, place));
        qualify(load, place.type());
        return load.result();
    }

    Instruction storeAs(InMemory place, Value value) {
        Instruction store = code.builder.store(base(place), immediate(place), value, access(value.type(), place));
        qualify(store, place.type());
        return store;
    }

    private Value base(InMemory place) {
        return fitsImmediate(place) ? place.base() : addressOf(place);
    }

    private static int immediate(InMemory place) {
        return fitsImmediate(place) ? (int) place.offset() : 0;
    }

    /// The margin lets later stages add frame offsets without overflow.
    private static boolean fitsImmediate(InMemory place) {
        return place.offset() > -IrTypes.MAX_OBJECT_SIZE && place.offset() < IrTypes.MAX_OBJECT_SIZE;
    }

    private static void qualify(Instruction access, CType type) {
        if (type.has(CType.VOLATILE)) access.set(Flag.VOLATILE, true);
        if (type.has(CType.ATOMIC)) access.set(Flag.ATOMIC, true);
    }

    /// The type tag is that of the IR type. So signed and unsigned types share one, as C17 6.5p7 demands, and so do all
    /// pointers, as real programs demand. Single bytes, and vectors, may belong to anything.
    private Access access(Type type, InMemory place) {
        int alignment = Math.min(place.alignment(), type.alignment());
        boolean typed = strictAliasing
                && type != Type.I8
                && !type.isVector()
                && place.member() != InMemory.PUNNED
                && !place.type().has(CType.MAY_ALIAS | CType.ATOMIC);
        return new Access(alignment, typed ? type.ordinal() : 0, typed ? place.member() : 0, place.scope());
    }
}
