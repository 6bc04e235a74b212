package dev.whet.target.x64.frame;

import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Type;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.target.x64.isa.Mode;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.X64;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Set;

/// Puts `vzeroupper` before each call and return that 256-bit code can reach.
///
/// Other functions use the older encoding of SSE, which many processors slow down while the upper half of any register
/// is in use (Intel's Optimization Reference Manual, "Mixing AVX Code with SSE Code"). No vector register outlives a
/// call, so nothing is lost, except where an argument or a result has 256 bits. There the other side needs the upper
/// halves, and they count as still in use after the call.
public final class ClearUpperHalves implements Pass {
    /// Marks a function that has a 256-bit value.
    private enum Mark {
        WIDE
    }

    @Override
    public void run(Function function, PassContext context) {
        if (!context.costs().widestVector().isWide() || !hasWideInstruction(function)) return;
        function.attach(Mark.class, Mark.WIDE);
        boolean[] entersDirty = new boolean[function.blockCount()];
        ArrayDeque<Block> pending = new ArrayDeque<>(function.blocks());
        Set<Instruction> boundaries = new LinkedHashSet<>();
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            boolean dirty = walk(block, entersDirty[block.id()], boundaries);
            for (int i = 0; dirty && i < block.successorCount(); i++) {
                if (!entersDirty[block.successor(i).id()]) pending.push(block.successor(i));
                entersDirty[block.successor(i).id()] = true;
            }
        }
        for (Instruction boundary : boundaries) {
            Builder.before(boundary).emit(X64.VZEROUPPER, Type.VOID).setDetail(Mode.plain(Type.VOID));
        }
    }

    /// Says whether an upper half may be in use at the end of the block.
    private static boolean walk(Block block, boolean entersDirty, Set<Instruction> boundaries) {
        boolean dirty = entersDirty;
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            boolean leaves = leavesFunction(instruction);
            boolean handsOver = leaves && hasWideOperand(instruction);
            if (dirty && leaves && !handsOver) boundaries.add(instruction);
            dirty = isWide(instruction) || handsOver || (dirty && !leaves);
        }
        return dirty;
    }

    private static boolean isWide(Instruction instruction) {
        return instruction.type().isWide()
                || (instruction.detail() instanceof Mode mode && mode.type().isWide());
    }

    private static boolean hasWideOperand(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i).type().isWide()) return true;
        }
        return false;
    }

    private static boolean leavesFunction(Instruction instruction) {
        return instruction.opcode() instanceof Pseudo pseudo
                && (pseudo.isCall() || pseudo == Pseudo.RETURN || pseudo == Pseudo.TAIL_CALL);
    }

    /// Whether this pass found a 256-bit value. If so, all the function's SSE instructions get the newer encoding.
    public static boolean foundWideVectors(Function function) {
        return function.attachment(Mark.class) != null;
    }

    private static boolean hasWideInstruction(Function function) {
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (isWide(instruction)) return true;
            }
        }
        return false;
    }
}
