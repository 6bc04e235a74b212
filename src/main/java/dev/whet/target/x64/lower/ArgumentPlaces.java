package dev.whet.target.x64.lower;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.source.CompileException;
import dev.whet.target.x64.frame.Frame;
import dev.whet.target.x64.isa.RegisterSequence;

/// Decides, for each argument of one call in turn, whether it goes in a register or where on the stack.
final class ArgumentPlaces {
    static final int IN_REGISTER = -1;

    private static final int MAX_STACK_SIZE = 1 << 30;

    private final RegisterSequence registers = RegisterSequence.forArguments();
    private final int position;
    private int stackSize;

    /// @param position of the call or function, for an error
    ArgumentPlaces(int position) {
        this.position = position;
    }

    /// The next argument's offset among those on the stack, or [#IN_REGISTER].
    int next(Signature.Parameter parameter) {
        Type type = parameter.type();
        Aggregate aggregate = parameter.byValue();
        if (aggregate == null && registers.hasRoomFor(type)) {
            registers.next(type);
            return IN_REGISTER;
        }
        long offset = Frame.roundUp(stackSize, aggregate == null ? type.alignment() : aggregate.alignment());
        long end = Frame.roundUp(offset + (aggregate == null ? type.alignment() : aggregate.size()), Frame.WORD);
        if (end > MAX_STACK_SIZE) throw new CompileException(position, "the arguments need more than 1 GB of stack");
        stackSize = (int) end;
        return (int) offset;
    }

    RegisterSequence registers() {
        return registers;
    }

    int stackSize() {
        return stackSize;
    }
}
