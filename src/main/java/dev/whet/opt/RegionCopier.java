package dev.whet.opt;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Flag;
import dev.whet.ir.InlineAssembly;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Duplicates a single-entry group of blocks for some of the edges that enter it.
///
/// The copies assign the same registers as the originals, which is right but not SSA. A pass makes all its copies, then
/// calls [SsaRepair] once; until then it cannot trust [Value#definition].
public final class RegionCopier {
    private RegionCopier() {}

    /// Whether the block may be duplicated: a computed jump, `setjmp` and labels in assembly must stay single.
    public static boolean canCopy(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.detail() instanceof InlineAssembly assembly && assembly.definesName()) return false;
            if (instruction.op() == Op.JUMP_INDIRECT || instruction.has(Flag.RETURNS_TWICE)) {
                return false;
            }
        }
        return true;
    }

    /// The number of instructions that a copy of the block adds, phis and the terminator aside.
    public static int size(Block block) {
        int size = 0;
        for (Instruction instruction = block.firstAfterPhis().next();
                instruction != null;
                instruction = instruction.next()) {
            size++;
        }
        return size;
    }

    /// Copies `region`, whose first block is its head, and leads `entries` to the copy of the head. The copies' edges
    /// to the head, and out of the region, go to the original blocks.
    ///
    /// @return each block's copy
    public static Map<Block, Block> copy(List<Block> region, List<Edge> entries) {
        Block head = region.getFirst();
        Map<Block, Block> copies = new HashMap<>();
        for (Block block : region) {
            copies.put(block, copyInstructions(block));
        }
        for (Block block : region) {
            Block copy = requireNonNull(copies.get(block));
            for (int i = 0; i < block.successorCount(); i++) {
                Edge edge = block.outEdge(i);
                Block inner = edge.target().equals(head) ? null : copies.get(edge.target());
                if (inner != null) {
                    copyPhiOperands(edge, inner);
                }
                Edge added = inner == null ? copy.addSuccessorLike(edge) : copy.addSuccessor(inner);
                added.weighLike(edge);
            }
        }
        Block headCopy = requireNonNull(copies.get(head));
        for (Edge entry : entries) {
            leadToCopy(entry, headCopy);
        }
        return copies;
    }

    /// Points an edge at the copy of its target, whose phis get the same values.
    public static void leadToCopy(Edge edge, Block targetCopy) {
        copyPhiOperands(edge, targetCopy);
        edge.redirect(targetCopy);
    }

    private static Block copyInstructions(Block block) {
        Block copy = block.function().newBlock();
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            Register result = instruction.hasResult() ? instruction.result() : null;
            copy.append(
                    instruction.isPhi() ? instruction.copy(result) : instruction.copy(result, instruction.operands()));
        }
        return copy;
    }

    private static void copyPhiOperands(Edge edge, Block targetCopy) {
        Instruction phi = edge.target().first();
        for (Instruction copy = targetCopy.first(); copy != null && copy.isPhi(); copy = copy.next()) {
            copy.addOperand(requireNonNull(phi).operand(edge.index()));
            phi = phi.next();
        }
    }
}
