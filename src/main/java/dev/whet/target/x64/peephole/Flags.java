package dev.whet.target.x64.peephole;

import dev.whet.ir.Instruction;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.Mode;
import dev.whet.target.x64.isa.X64;
import dev.whet.target.x64.isa.X64Opcode;
import java.util.function.Predicate;

/// Who reads and writes the condition codes. They pass from one block to another only across a branch.
final class Flags {
    /// How far to look for a reader before assuming that there is one.
    private static final int HORIZON = 32;

    private Flags() {}

    static boolean areWrittenBy(Instruction instruction) {
        return instruction.opcode() instanceof X64Opcode opcode && opcode.writesFlags();
    }

    /// Whether every instruction that reads the condition codes that this one leaves passes a test.
    static boolean allReaders(Instruction after, Predicate<Condition> test) {
        Instruction instruction = after.next();
        for (int i = 0; i < HORIZON; i++) {
            if (instruction == null) return true;
            if (instruction.opcode() == X64.ADC || instruction.opcode() == X64.SBB) return test.test(Condition.B);
            if (areWrittenBy(instruction)) return true;
            if (instruction.detail() instanceof Mode mode
                    && mode.condition() != null
                    && !test.test(mode.requiredCondition())) {
                return false;
            }
            instruction = instruction.next();
        }
        return false;
    }

    static boolean areDeadAfter(Instruction instruction) {
        return allReaders(instruction, _ -> false);
    }
}
