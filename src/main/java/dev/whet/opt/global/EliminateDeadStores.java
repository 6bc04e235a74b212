package dev.whet.opt.global;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.Dominators;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Slot;
import dev.whet.ir.Use;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;

/// Deletes writes that nothing can read.
///
///     store p, 1; store p, 2     =>     store p, 2
///
/// A write is dead if it goes to a private slot that is never read, or if every path from it reaches a write over the
/// same bytes, or for a slot the function's end, before anything that may read them. The search follows only forward
/// edges, so each address keeps its meaning, and it has a budget.
public final class EliminateDeadStores implements Pass {
    private static final int BUDGET = 48;

    @Override
    public void run(Function function, PassContext context) {
        for (Slot slot : function.slots()) {
            if (!AliasOracle.escapes(slot) && !isRead(slot)) {
                removeWrites(slot);
            }
        }
        Search search = new Search(function);
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (MemoryLocation.isPlainWrite(instruction) && search.isDead(instruction)) {
                    context.remarks().applied(instruction, "removed a store that nothing reads");
                    instruction.remove();
                }
            }
        }
    }

    private static boolean isRead(Local pointer) {
        for (Use use = pointer.firstUse(); use != null; use = use.next()) {
            Instruction user = use.user();
            if (user.op() == Op.PTRADD ? isRead(user.result()) : (user.op() == Op.LOAD || use.index() != 0)) {
                return true;
            }
        }
        return false;
    }

    private static void removeWrites(Local pointer) {
        for (Use use : pointer.uses()) {
            if (use.user().op() == Op.PTRADD) {
                removeWrites(use.user().result());
            }
            use.user().remove();
        }
    }

    private static final class Search {
        private final AliasOracle oracle;
        private final Dominators dominators;
        private int budget;

        Search(Function function) {
            oracle = new AliasOracle(function);
            dominators = Dominators.of(function);
        }

        boolean isDead(Instruction write) {
            budget = BUDGET;
            return isOverwritten(requireNonNull(write.next()), MemoryLocation.of(write));
        }

        private boolean isOverwritten(Instruction start, MemoryLocation location) {
            for (Instruction instruction = start; budget-- > 0; instruction = requireNonNull(instruction.next())) {
                if (instruction.isTerminator()) {
                    return isOverwrittenAfter(instruction.block(), location);
                }
                if (oracle.mayRead(instruction, location)) {
                    return false;
                }
                if (MemoryLocation.isPlainWrite(instruction)
                        && MemoryLocation.of(instruction).covers(location)) {
                    return true;
                }
            }
            return false;
        }

        private boolean isOverwrittenAfter(Block block, MemoryLocation location) {
            if (block.successorCount() == 0) {
                return location.origin() == MemoryLocation.Origin.SLOT;
            }
            for (int i = 0; i < block.successorCount(); i++) {
                Block successor = block.successor(i);
                if (dominators.preorderIndex(successor) <= dominators.preorderIndex(block)
                        || !isOverwritten(successor.firstAfterPhis(), location)) {
                    return false;
                }
            }
            return true;
        }
    }
}
