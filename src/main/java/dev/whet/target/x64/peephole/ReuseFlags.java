package dev.whet.target.x64.peephole;

import dev.whet.codegen.Allocation;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.Mode;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.X64;
import org.jspecify.annotations.Nullable;

/// Removes a comparison that repeats the last one, or that asks of a result what computing it already told.
///
///     sub $1, %eax; cmp $0, %eax; jne loop     =>     sub $1, %eax; jne loop
///
/// It follows the condition codes through a block, and on into those that only its branch leads to.
final class ReuseFlags {
    private final Function function;
    private final Allocation allocation;
    /// By block id: the instruction whose condition codes still describe its registers at the block's branch.
    private final @Nullable Instruction[] setterAtBranch;

    ReuseFlags(Function function) {
        this.function = function;
        this.allocation = Allocation.of(function);
        this.setterAtBranch = new Instruction[function.blockCount()];
    }

    void run() {
        for (Block block : function.reversePostorder()) {
            Instruction setter = block.predecessorCount() == 1
                    ? setterAtBranch[block.predecessor(0).id()]
                    : null;
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.opcode() == Pseudo.TRUTH && clearAhead(instruction)) continue;
                if (setter != null && isAnsweredBy(setter, instruction)) instruction.remove();
                else if (Flags.areWrittenBy(instruction)) setter = instruction;
                else if (setter != null && instruction.hasResult() && describes(setter, instruction.result()))
                    setter = null;
            }
            if (block.terminator().opcode() == Pseudo.BRANCH) setterAtBranch[block.id()] = setter;
        }
    }

    private boolean isAnsweredBy(Instruction setter, Instruction comparison) {
        if (!isComparison(comparison) || !(setter.opcode() instanceof X64 opcode)) return false;
        Mode mode = Mode.of(comparison);
        if (mode.type() != Mode.of(setter).type()) return false;
        if (opcode == comparison.opcode()) {
            return !mode.hasMemory()
                    && !Mode.of(setter).hasMemory()
                    && isSame(setter.operand(0), comparison.operand(0))
                    && isSame(setter.operand(1), comparison.operand(1));
        }
        if (comparison.opcode() != X64.CMP) return false;
        if (opcode == X64.ADD && asksForCarry(comparison, setter)) return true;
        return comparison.operand(1) instanceof Constant zero
                && zero.isZero()
                && (mode.hasMemory()
                        ? readsBack(comparison, setter)
                        : setter.hasResult() && allocation.samePlace(setter.result(), comparison.operand(0)))
                && answersForItsResult(setter, opcode, comparison);
    }

    /// Whether the comparison asks if the sum just before it is below its addend, which is so exactly if it carried.
    private boolean asksForCarry(Instruction comparison, Instruction sum) {
        return sum.equals(comparison.previous())
                && !Mode.of(sum).hasMemory()
                && !Mode.of(comparison).hasMemory()
                && isSame(sum.result(), comparison.operand(0))
                && isSame(sum.operand(1), comparison.operand(1))
                && !isSame(sum.result(), sum.operand(1))
                && Flags.allReaders(comparison, condition -> condition == Condition.B || condition == Condition.AE);
    }

    /// Whether the comparison's memory is what the instruction just before it has updated.
    private boolean readsBack(Instruction comparison, Instruction update) {
        Mode mode = Mode.of(update);
        return update.equals(comparison.previous())
                && mode.memory() == 0
                && mode.scale() == Mode.of(comparison).scale()
                && update.immediate() == comparison.immediate()
                && isSame(update.operand(0), comparison.operand(0))
                && (mode.scale() == 0 || isSame(update.operand(update.operandCount() - 1), comparison.operand(2)));
    }

    private static boolean answersForItsResult(Instruction setter, X64 opcode, Instruction comparison) {
        return switch (opcode) {
            // These clear the carry and overflow flags, just as comparing with zero does.
            case AND, OR, XOR -> true;
            // Where a sum cannot overflow, only the carry flag can differ.
            case ADD, SUB, NEG ->
                Flags.allReaders(
                        comparison,
                        setter.has(Flag.NO_SIGNED_WRAP) ? Condition::ignoresCarry : Condition::needsOnlyResult);
            // A shift by zero leaves the flags as they were.
            case SHL, SHR, SAR ->
                setter.operand(1) instanceof Constant count
                        && !count.isZero()
                        && Flags.allReaders(comparison, Condition::needsOnlyResult);
            default -> false;
        };
    }

    /// Clears a truth value's register before its comparison, which beats extending its byte afterwards.
    private boolean clearAhead(Instruction truth) {
        Instruction comparison = truth.previous();
        if (comparison == null || !isComparison(comparison) || describes(comparison, truth.result())) return false;
        Instruction clear = new Instruction(Pseudo.CLEAR, truth.result());
        clear.setPosition(comparison.position());
        clear.moveBefore(comparison);
        truth.setOpcode(X64.SET);
        truth.setDetail(new Mode(Type.I8, Mode.NO_MEMORY, 0, Mode.of(truth).condition()));
        return true;
    }

    private static boolean isComparison(Instruction instruction) {
        return instruction.opcode() instanceof X64 opcode
                && switch (opcode) {
                    case CMP, TEST, BT, BT_CONSTANT, UCOMISS, UCOMISD -> true;
                    default -> false;
                };
    }

    /// Whether the condition codes that an instruction set say something about this register.
    private boolean describes(Instruction setter, Register register) {
        if (setter.hasResult()) return allocation.samePlace(setter.result(), register);
        for (int i = 0; i < setter.operandCount(); i++) {
            if (allocation.samePlace(setter.operand(i), register)) return true;
        }
        return false;
    }

    private boolean isSame(Value first, Value second) {
        return first instanceof Register ? allocation.samePlace(first, second) : first.equals(second);
    }
}
