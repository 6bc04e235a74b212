package dev.whet.opt.global;

import dev.whet.analysis.IntList;
import dev.whet.analysis.Liveness;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;

/// Deletes assignments whose register is dead, in a function that is not in SSA.
///
///     x = a + b; x = 1; use x     =>     x = 1; use x
final class DeadAssignments {
    /// Deleting one block's assignment can make another block's dead.
    private static final int MAX_ROUNDS = 4;

    private DeadAssignments() {}

    static void remove(Function function) {
        boolean changed = true;
        for (int round = 0; changed && round < MAX_ROUNDS; round++) {
            changed = false;
            Liveness liveness = Liveness.ifAffordable(function);
            if (liveness == null) {
                return;
            }
            int[] liveIn = new int[function.registerCount()];
            for (Block block : function.blocks()) {
                changed |= sweep(block, liveness.out(block), liveIn);
            }
        }
    }

    /// @param liveIn by register id, one more than the id of the block in which it is live now
    private static boolean sweep(Block block, IntList liveOut, int[] liveIn) {
        int mark = block.id() + 1;
        for (int i = 0; i < liveOut.size(); i++) {
            liveIn[liveOut.get(i)] = mark;
        }
        boolean changed = false;
        for (Instruction instruction = block.last();
                instruction != null && !instruction.isPhi();
                instruction = instruction.previous()) {
            if (instruction.hasResult()) {
                if (liveIn[instruction.result().id()] != mark && !instruction.hasSideEffects()) {
                    instruction.remove();
                    changed = true;
                    continue;
                }
                liveIn[instruction.result().id()] = 0;
            }
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (instruction.operand(i) instanceof Register register) {
                    liveIn[register.id()] = mark;
                }
            }
        }
        return changed;
    }
}
