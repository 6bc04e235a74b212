package dev.whet.lang.diesel.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.diesel.tree.Entity;
import dev.whet.lang.diesel.tree.Entity.Datum;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import dev.whet.lang.diesel.tree.Operations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/// Decides where each variable lives, and writes the code that reaches it.
///
/// A simple variable that no inner routine touches is a register. Any other has one global cell. Routines are not
/// values, so a name always means the variable of its owner's latest activation; an owner that can be active twice
/// saves the cell on entry and restores it on exit (shallow binding). So there are no static links, and any access is
/// one load.
///
/// An array is in the frame, in static storage or on the heap. The pointer to it is then kept as a simple variable is.
final class Variables {
    static final int WORD = Long.BYTES;

    /// An array this small may end up in registers if it is in the frame.
    private static final long SMALL_ARRAY_BYTES = 256;

    private static final long MAX_FRAME_BYTES = 16 << 10;

    /// Static data must stay within reach of 32-bit displacements.
    private static final long MAX_STATIC_BYTES = 1 << 30;

    /// The place of a simple variable, or of the pointer to an array.
    private sealed interface Home {}

    private record InRegister(Register register) implements Home {}

    private record InCell(Address cell) implements Home {}

    /// An array at an address that never changes.
    private record Fixed(Value address) implements Home {}

    private final Usage usage;
    private final Support support;
    private final Map<Datum, Home> homes = new HashMap<>();
    private final Map<Datum, Access> accesses = new HashMap<>();
    private long staticBytes;

    Variables(Usage usage, Support support) {
        this.usage = usage;
        this.support = support;
    }

    Value read(Builder builder, Datum variable) {
        return switch (requireNonNull(homes.get(variable))) {
            case InRegister(Register register) -> register;
            case InCell(Address cell) ->
                builder.load(typeOf(variable), cell, 0, cellAccess(variable)).result();
            case Fixed(Value address) -> address;
        };
    }

    void write(Builder builder, Datum variable, Value value) {
        switch (requireNonNull(homes.get(variable))) {
            case InRegister(Register register) -> builder.assign(register, value);
            case InCell(Address cell) -> builder.store(cell, 0, value, cellAccess(variable));
            case Fixed _ -> throw new IllegalArgumentException("an array cannot be assigned");
        }
    }

    /// Variables never overlap, so each has a tag of its own.
    Access access(Datum variable) {
        return requireNonNull(accesses.get(variable));
    }

    private Access cellAccess(Datum variable) {
        Access own = access(variable);
        return variable.isArray() ? new Access(WORD, own.typeTag() + 1, 0, 0) : own;
    }

    private static Type typeOf(Datum variable) {
        return variable.isArray() ? Type.PTR : Operations.irType(variable.type());
    }

    /// The variables of one routine. Making it writes the routine's entry.
    final class Activation {
        private record Saved(Datum variable, Value value) {}

        private final Builder builder;
        private final boolean reentrant;
        private final List<Saved> saved = new ArrayList<>();
        private final List<Value> allocations = new ArrayList<>();
        private long frameBytes;

        Activation(Builder builder, Subprogram routine) {
            this.builder = builder;
            this.reentrant = usage.isReentrant(routine);
            Iterator<Register> arguments = builder.function().parameters().iterator();
            for (Entity local : routine.locals()) {
                if (!(local instanceof Datum variable)) continue;
                accesses.put(variable, new Access(WORD, 2 * accesses.size() + 1, 0, 0));
                if (variable.isArray()) placeArray(variable);
                else place(variable, arguments.hasNext() ? arguments.next() : Constant.zero(typeOf(variable)));
            }
        }

        /// Writes what must happen before the routine returns.
        void leave() {
            for (Saved outer : saved) {
                write(builder, outer.variable, outer.value);
            }
            for (Value memory : allocations) {
                builder.callLibrary("free", Type.VOID, memory);
            }
        }

        private void place(Datum variable, Value initial) {
            if (usage.isShared(variable)) {
                homes.put(variable, new InCell(support.storage(variable, WORD)));
                if (reentrant) saved.add(new Saved(variable, read(builder, variable)));
            } else {
                homes.put(
                        variable,
                        new InRegister(builder.function().newRegister(typeOf(variable), variable.spelling())));
            }
            write(builder, variable, initial);
        }

        private void placeArray(Datum array) {
            long bytes = Math.max(1, array.length()) * WORD;
            boolean isSmall = bytes <= SMALL_ARRAY_BYTES && !usage.isShared(array);
            if ((reentrant || isSmall) && frameBytes + bytes <= MAX_FRAME_BYTES) {
                frameBytes += bytes;
                Value slot = builder.function().newSlot((int) bytes, WORD, array.spelling());
                if (isSmall) builder.clearMemory(slot, bytes);
                if (usage.isShared(array)) place(array, slot);
                else homes.put(array, new Fixed(slot));
            } else if (!reentrant && staticBytes + bytes <= MAX_STATIC_BYTES) {
                staticBytes += bytes;
                homes.put(array, new Fixed(support.storage(array, bytes)));
            } else {
                Value memory = support.allocate(builder, array, bytes);
                allocations.add(memory);
                place(array, memory);
            }
        }
    }
}
