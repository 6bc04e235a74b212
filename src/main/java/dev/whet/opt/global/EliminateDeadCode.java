package dev.whet.opt.global;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.List;

/// Deletes instructions whose results nothing needs, and slots that nothing uses.
///
/// Marks outward from the instructions with side effects (Cytron and others, 1991, section 7.1), so cycles that only
/// feed themselves go too. Outside SSA, [DeadAssignments] first deletes what is overwritten unread.
public final class EliminateDeadCode implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        if (!function.isSsa()) {
            DeadAssignments.remove(function);
        }
        boolean[] needed = findNeededRegisters(function);
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (!isNeeded(instruction, needed)) {
                    instruction.remove();
                }
            }
        }
        function.slots().removeIf(slot -> !slot.isUsed());
    }

    private static boolean isNeeded(Instruction instruction, boolean[] needed) {
        return (instruction.hasResult() && needed[instruction.result().id()]) || instruction.hasSideEffects();
    }

    private static boolean[] findNeededRegisters(Function function) {
        boolean[] needed = new boolean[function.registerCount()];
        List<Register> pending = new ArrayList<>();
        boolean grew;
        do {
            grew = false;
            for (Block block : function.blocks()) {
                for (Instruction instruction = block.last();
                        instruction != null;
                        instruction = instruction.previous()) {
                    if (function.isSsa() ? instruction.hasSideEffects() : isNeeded(instruction, needed)) {
                        markOperands(instruction, needed, pending);
                    }
                }
            }
            while (!pending.isEmpty()) {
                grew = true;
                Instruction definition = pending.removeLast().definition();
                if (definition != null) {
                    markOperands(definition, needed, pending);
                }
            }
            // Outside SSA a register knows only one of its definitions, so another sweep must find the rest.
        } while (grew && !function.isSsa());
        return needed;
    }

    private static void markOperands(Instruction instruction, boolean[] needed, List<Register> pending) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Register register && !needed[register.id()]) {
                needed[register.id()] = true;
                pending.add(register);
            }
        }
    }
}
