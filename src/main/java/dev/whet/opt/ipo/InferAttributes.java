package dev.whet.opt.ipo;

import dev.whet.analysis.Dominators;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Function.Attribute;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Symbol;

/// Works out from a function's body that it writes no memory, reads none, or always returns, so that its calls get in
/// the way of less. Callees must have been studied first; recursion and loops count as possibly endless.
final class InferAttributes {
    private InferAttributes() {}

    static void infer(Function function) {
        if (!function.module().hasExactDefinition(function)
                || function.linkage() == Symbol.Linkage.INLINE_ONLY
                || function.signature().passesAggregates()
                // A call with two results cannot be moved or merged apart from its `extra_result`.
                || function.signature().results().size() > 1) {
            return;
        }
        boolean reads = false;
        boolean alwaysReturns = true;
        Dominators dominators = Dominators.of(function);
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.writesMemory()
                        && !writesOwnFrame(instruction)
                        && !function.equals(instruction.callee())) {
                    return;
                }
                if (instruction.op().isHighLevel() && instruction.hasSideEffects()) {
                    return;
                }
                // Its result depends on where it is called from.
                if (instruction.op() == Op.FRAME_POINTER) {
                    return;
                }
                reads |= instruction.readsMemory() && !function.equals(instruction.callee());
                alwaysReturns &=
                        instruction.op() != Op.TRAP && !(instruction.op() == Op.CALL && instruction.hasSideEffects());
            }
            for (int i = 0; i < block.successorCount(); i++) {
                alwaysReturns &= dominators.preorderIndex(block.successor(i)) > dominators.preorderIndex(block);
            }
        }
        if (alwaysReturns) {
            function.add(reads ? Attribute.READS_ONLY : Attribute.NO_MEMORY);
        } else {
            function.add(reads ? Attribute.NO_WRITES : Attribute.NO_READS);
        }
    }

    private static boolean writesOwnFrame(Instruction write) {
        return MemoryLocation.isPlainWrite(write) && MemoryLocation.of(write).origin() == MemoryLocation.Origin.SLOT;
    }
}
