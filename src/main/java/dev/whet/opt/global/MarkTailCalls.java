package dev.whet.opt.global;

import dev.whet.analysis.AliasOracle;
import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.List;

/// Marks the calls that a target may make as jumps, and gives each a return of its own (Steele, "Debunking the
/// 'Expensive Procedure Call' Myth", 1977).
///
/// The callee then runs after this function's frame is gone, so no pointer into the frame may escape.
public final class MarkTailCalls implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        List<Instruction> calls = new ArrayList<>();
        for (Block block : function.blocks()) {
            Instruction last = block.terminator().previous();
            if (last != null && last.op() == Op.CALL && !last.signature().passesAggregates() && isReturned(last)) {
                calls.add(last);
            }
        }
        if (calls.isEmpty() || !hasPrivateFrame(function)) {
            return;
        }
        for (Instruction call : calls) {
            call.set(Flag.TAIL, true);
            Block block = call.block();
            block.removeSuccessors();
            if (function.signature().results().isEmpty()) {
                block.terminator().become(Op.RETURN);
            } else {
                block.terminator().become(Op.RETURN, call.result());
            }
        }
        SimplifyControlFlow.simplify(function);
    }

    /// Whether the function ends right after `last`, its block's last ordinary instruction, with that value or none.
    static boolean isReturned(Instruction last) {
        Instruction exit = last.block().terminator();
        Edge edge = exit.op() == Op.JUMP ? last.block().outEdge(0) : null;
        if (edge != null) {
            exit = edge.target().firstAfterPhis();
        }
        if (exit.op() != Op.RETURN || exit.operandCount() > 1) {
            return false;
        }
        if (exit.operandCount() == 0) {
            // An unused x87 result must still be popped.
            return last.type() != Type.F80;
        }
        Value returned = edge == null ? exit.operand(0) : edge.carry(exit.operand(0));
        return last.hasResult() && returned.equals(last.result());
    }

    static boolean hasPrivateFrame(Function function) {
        for (Slot slot : function.slots()) {
            if (AliasOracle.escapes(slot)) {
                return false;
            }
        }
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.op() == Op.ALLOCA
                        || instruction.op() == Op.FRAME_POINTER
                        || instruction.has(Flag.RETURNS_TWICE)) {
                    return false;
                }
            }
        }
        return !function.signature().isVariadic() && !function.signature().passesAggregates();
    }
}
