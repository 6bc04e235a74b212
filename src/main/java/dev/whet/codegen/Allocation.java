package dev.whet.codegen;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.IntList;
import dev.whet.ir.Function;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the registers of allocated code stand for.
///
/// There is one [Register] for each pair of a place and a type, so an instruction still knows its width; use
/// [#samePlace] to compare them. A spill slot is also a `Register`, which sets it apart from a [Slot] operand, an
/// address. Spill slots are among the function's slots, and are laid out like any other.
///
/// All moves are `copy` instructions whose two sides have one type, and never the same place:
///
/// | from | to a register | to a spill slot |
/// |---|---|---|
/// | register | yes | yes |
/// | spill slot | yes | only for a type with no registers |
/// | constant | yes | if [Constant#fitsInt], or for a type with no registers |
/// | address of a symbol or slot | yes | never |
public final class Allocation {
    private static final int TYPE_COUNT = Type.values().length;
    private static final int FIRST_SPILL_PLACE = Long.SIZE;

    private final Function function;
    private final RegisterFile registers;
    private final int firstId;
    /// By register id, counted from `firstId`: a physical register's number, or an index past those into `spillSlots`.
    private final IntList places = new IntList();

    private final List<Slot> spillSlots = new ArrayList<>();
    private @Nullable Register[] interned = new Register[FIRST_SPILL_PLACE * TYPE_COUNT];

    public Allocation(Function function, RegisterFile registers) {
        this.function = function;
        this.registers = registers;
        this.firstId = function.registerCount();
    }

    /// The allocation of a function that has been through the allocator.
    public static Allocation of(Function function) {
        return requireNonNull(function.attachment(Allocation.class));
    }

    public RegisterFile registers() {
        return registers;
    }

    /// Where a register of allocated code is: the number of a physical register, or a greater one for a spill slot.
    public int placeOf(Value register) {
        return places.get(((Register) register).id() - firstId);
    }

    public static boolean isSpillPlace(int place) {
        return place >= FIRST_SPILL_PLACE;
    }

    /// Whether the operand or result is a physical register, whose number is then its [#placeOf].
    public boolean isPhysical(Value value) {
        return value instanceof Register && !isSpillPlace(placeOf(value));
    }

    /// The spill slot that the operand or result stands for, if it stands for one.
    public @Nullable Slot spillSlot(Value value) {
        return value instanceof Register && isSpillPlace(placeOf(value))
                ? spillSlots.get(placeOf(value) - FIRST_SPILL_PLACE)
                : null;
    }

    public boolean samePlace(Value first, Value second) {
        return first instanceof Register && second instanceof Register && placeOf(first) == placeOf(second);
    }

    /// The operand that stands for a physical register or spill slot, read as the given type. After allocation this is
    /// the only way to make a register.
    public Register register(int place, Type type) {
        int index = place * TYPE_COUNT + type.ordinal();
        if (index >= interned.length) {
            interned = Arrays.copyOf(interned, 2 * index);
        }
        Register register = interned[index];
        if (register == null) {
            if (isSpillPlace(place) && spillSlots.get(place - FIRST_SPILL_PLACE).size() < type.bytes()) {
                throw new IllegalStateException(spillName(place) + " is too small for " + type);
            }
            register = function.newRegister(type, nameOf(place));
            interned[index] = register;
            places.add(place);
        }
        return register;
    }

    /// The name of a physical register or spill slot.
    public String nameOf(int place) {
        return isSpillPlace(place) ? spillName(place) : registers.name(place);
    }

    private static String spillName(int place) {
        return "spill".concat(Integer.toString(place - FIRST_SPILL_PLACE));
    }

    /// Adds a spill slot of 8 or 16 bytes to the frame, and gives its place.
    public int newSpillPlace(int size) {
        spillSlots.add(function.newSlot(size, size, null));
        return FIRST_SPILL_PLACE + spillSlots.size() - 1;
    }
}
