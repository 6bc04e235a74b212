package dev.whet.target.x64.frame;

import dev.whet.codegen.Allocation;
import dev.whet.ir.Block;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.InlineCode;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.Reg;
import java.util.ArrayList;
import java.util.List;

/// Finds what allocated code asks of its frame.
final class FrameNeeds {
    private final Allocation allocation;
    private final boolean[] seen;
    private final List<Slot> slots = new ArrayList<>();
    private long calleeSaved;
    private boolean calls;

    FrameNeeds(Function function) {
        this.allocation = Allocation.of(function);
        this.seen = new boolean[function.slotCount()];
    }

    /// Notes what the block uses, and says whether it needs the frame.
    boolean record(Block block) {
        boolean needed = false;
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (!isNeededBy(instruction)) continue;
            needed = true;
            calls |= isCall(instruction);
            if (instruction.opcode() instanceof InlineCode code) {
                calleeSaved |= (code.clobberedEarly() | code.written()) & Reg.CALLEE_SAVED;
                // It may push or call, which would overwrite the red zone.
                calls |= instruction.has(Flag.VOLATILE);
            }
            if (instruction.hasResult()) record(instruction.result());
            for (int i = 0; i < instruction.operandCount(); i++) {
                record(instruction.operand(i));
            }
        }
        return needed;
    }

    void record(Value value) {
        Slot slot = value instanceof Slot own ? own : allocation.spillSlot(value);
        if (slot != null) {
            if (!seen[slot.id()]) slots.add(slot);
            seen[slot.id()] = true;
        } else if (value instanceof Register) {
            calleeSaved |= (1L << allocation.placeOf(value)) & Reg.CALLEE_SAVED;
        }
    }

    boolean isNeededBy(Instruction instruction) {
        if (instruction.opcode() instanceof InlineCode) return true;
        if (isCall(instruction) || (instruction.hasResult() && isNeededBy(instruction.result()))) return true;
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (isNeededBy(instruction.operand(i))) return true;
        }
        return false;
    }

    boolean isNeededBy(Value value) {
        if (!(value instanceof Register)) return value instanceof Slot;
        int place = allocation.placeOf(value);
        return Allocation.isSpillPlace(place) || (Reg.CALLEE_SAVED >>> place & 1) != 0;
    }

    static boolean isCall(Instruction instruction) {
        return instruction.opcode() instanceof Pseudo pseudo && pseudo.isCall();
    }

    List<Slot> slots() {
        return slots;
    }

    long calleeSaved() {
        return calleeSaved;
    }

    boolean calls() {
        return calls;
    }
}
