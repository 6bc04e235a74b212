package dev.whet.target.x64.asm;

import dev.whet.ir.Type;
import dev.whet.target.x64.asm.Operand.InRegister;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64;

/// What the encoder and the printer must agree on about the VEX form of an instruction (Intel's Software Developer's
/// Manual, volume 2, section 2.3).
final class Vex {
    private Vex() {}

    /// @param preferred whether SSE instructions should take this form too
    static boolean applies(X64 row, Operand[] operands, boolean preferred) {
        for (int i = 0; preferred && i < operands.length; i++) {
            if (operands[i] instanceof InRegister(Reg register) && register.isVector()) return true;
        }
        return row.needsVex();
    }

    /// Whether the VEX form of an SSE instruction names as a source the destination that the older form also reads.
    static boolean repeatsDestination(X64 row, Type type, Operand[] operands) {
        if (row == X64.MOVSS || row == X64.MOVSD)
            return operands[0] instanceof InRegister && operands[1] instanceof InRegister;
        return !row.needsVex()
                && (row.shape().isTied() || (row.mergesIntoDestination() && !(row.hasLanes() && type.isVector())));
    }
}
