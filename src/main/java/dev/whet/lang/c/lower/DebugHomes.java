package dev.whet.lang.c.lower;

import dev.whet.ir.Access;
import dev.whet.ir.Local;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.lang.c.debug.FunctionDescription;
import dev.whet.lang.c.tree.Variable;

/// Tells the debugger where automatic variables live. One that has no fixed place in the frame, such as a
/// variable-length array, is reached through a slot that holds its address.
final class DebugHomes implements FunctionDescription.Homes {
    private static final int FRAME_ALIGNMENT = 16;

    private final FunctionLowering function;

    DebugHomes(FunctionLowering function) {
        this.function = function;
    }

    @Override
    public Slot slotOf(Variable variable) {
        Local home = function.home(variable);
        if (!isIndirect(variable)) return (Slot) home;
        Slot pointer = function.code.newSlot(Type.PTR.bytes(), Type.PTR.alignment(), null);
        function.code.builder.store(pointer, 0, home, Access.ANY);
        return pointer;
    }

    @Override
    public boolean isIndirect(Variable variable) {
        return !(function.home(variable) instanceof Slot slot) || slot.alignment() > FRAME_ALIGNMENT;
    }
}
