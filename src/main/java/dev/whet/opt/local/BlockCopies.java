package dev.whet.opt.local;

import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/// The copies that still hold at some point in a walk down one block, where registers may be assigned many times.
final class BlockCopies {
    private record Copy(Value source, int sourceAssignments) {}

    private final Map<Register, Copy> copies = new HashMap<>();
    private final Map<Value, Integer> assignments = new HashMap<>();

    /// Makes an instruction read the sources of the copies that reach it, where they are wanted.
    boolean substitute(Instruction instruction, Predicate<Value> wanted) {
        boolean changed = false;
        // A phi reads its operands in other blocks.
        for (int i = 0; !instruction.isPhi() && !instruction.isOrdered() && i < instruction.operandCount(); i++) {
            Copy copy = instruction.operand(i) instanceof Register register ? copies.get(register) : null;
            if (copy != null
                    && copy.sourceAssignments() == assignmentsOf(copy.source())
                    && wanted.test(copy.source())) {
                instruction.setOperand(i, copy.source());
                changed = true;
            }
        }
        return changed;
    }

    /// Steps over an instruction.
    void pass(Instruction instruction) {
        if (!instruction.hasResult()) {
            return;
        }
        Register result = instruction.result();
        if (instruction.op() == Op.COPY) {
            copies.put(result, new Copy(instruction.operand(0), assignmentsOf(instruction.operand(0))));
        } else {
            copies.remove(result);
        }
        assignments.merge(result, 1, Integer::sum);
    }

    private int assignmentsOf(Value value) {
        return assignments.getOrDefault(value, 0);
    }
}
