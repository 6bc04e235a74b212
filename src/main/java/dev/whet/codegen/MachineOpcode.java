package dev.whet.codegen;

import dev.whet.ir.Instruction;
import dev.whet.ir.Opcode;

/// One of a target's operations.
public interface MachineOpcode extends Opcode {
    /// States where the operands and result of an instruction with this opcode may be. Stating nothing lets each be in
    /// any register of its class, and lets the result reuse an operand's.
    void constrain(Instruction instruction, Constraints constraints);

    /// Whether this jumps to a computed address. Layout may repeat that instruction, always with the same successors
    /// in the same order.
    default boolean isComputedJump() {
        return false;
    }
}
