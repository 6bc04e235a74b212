package dev.whet.opt.global;

import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Slot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A branch whose two arms, each of at most one block, meet again at once.
///
/// @param ifTrue the edge by which the first arm reaches the join; it comes straight from `head` if the arm is empty
record Diamond(Block head, Edge ifTrue, Edge ifFalse) {
    /// The two arms' last accesses, which differ only in a load's offset or a store's value, so that one access after
    /// a select can do for both.
    record Twins(Instruction first, Instruction second) {}

    static @Nullable Diamond at(Block head) {
        if (head.terminator().op() != Op.BRANCH) {
            return null;
        }
        Edge ifTrue = endOfArm(head.outEdge(0));
        Edge ifFalse = endOfArm(head.outEdge(1));
        return ifTrue.target().equals(ifFalse.target()) ? new Diamond(head, ifTrue, ifFalse) : null;
    }

    private static Edge endOfArm(Edge start) {
        Block arm = start.target();
        return arm.predecessorCount() == 1 && arm.terminator().op() == Op.JUMP ? arm.outEdge(0) : start;
    }

    Block join() {
        return ifTrue.target();
    }

    /// The instructions of the arm that ends in `end`, without its jump; null if there are more than `limit`.
    @Nullable
    List<Instruction> arm(Edge end, int limit) {
        List<Instruction> instructions = new ArrayList<>();
        if (!end.source().equals(head)) {
            for (Instruction instruction = end.source().first();
                    instruction != null && !instruction.isTerminator();
                    instruction = instruction.next()) {
                if (instructions.size() == limit) {
                    return null;
                }
                instructions.add(instruction);
            }
        }
        return instructions;
    }

    static @Nullable Twins twins(List<Instruction> firstArm, List<Instruction> secondArm) {
        Instruction first = lastImpure(firstArm);
        Instruction second = lastImpure(secondArm);
        if (first == null || second == null || first.op() != second.op() || first.isOrdered() || second.isOrdered()) {
            return null;
        }
        boolean alike = switch (first.op()) {
            // A choice between parts of a slot would keep it from ever becoming registers.
            case LOAD -> first.type() == second.type() && !(first.operand(0) instanceof Slot);
            case STORE ->
                first.immediate() == second.immediate()
                        && first.operand(1).type() == second.operand(1).type();
            default -> false;
        };
        return alike && first.operand(0).equals(second.operand(0)) ? new Twins(first, second) : null;
    }

    private static @Nullable Instruction lastImpure(List<Instruction> arm) {
        for (Instruction instruction : arm.reversed()) {
            if (!instruction.op().isPure()) {
                return instruction;
            }
        }
        return null;
    }
}
