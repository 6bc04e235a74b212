package dev.whet.opt.count;

import dev.whet.analysis.Dominators;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reuses the value of an array element or a memory word that has just been loaded or stored.
///
///     a[i] = x; y = a[i]     =>     a[i] = x; y = x
///
/// The earlier access dominates the load, so it has checked the same index, and no path between them may write the
/// place. Loads are free, but what is computed from equal loads is then seen to be equal. Each search has a budget.
public final class ForwardElements implements Pass {
    private static final int MAX_INSTRUCTIONS_SEARCHED = 256;

    @Override
    public void run(Function function, PassContext context) {
        Dominators dominators = Dominators.of(function);
        for (Block block : dominators.preorder()) {
            for (Instruction load = block.first(); load != null; load = load.next()) {
                Value known = load.op() == Op.LOAD_ELEMENT || load.op() == Op.LOAD_WORD
                        ? new Search(load, dominators).run()
                        : null;
                if (known != null) {
                    context.remarks().applied(load, "reused the value of an earlier access");
                    load.replaceWith(known);
                }
            }
        }
    }

    private static final class Search {
        private final Instruction load;
        private final Dominators dominators;
        private final Op store;
        /// Which operand is the index or address, in loads and stores alike.
        private final int index;
        private int budget = MAX_INSTRUCTIONS_SEARCHED;

        Search(Instruction load, Dominators dominators) {
            this.load = load;
            this.dominators = dominators;
            store = load.op() == Op.LOAD_WORD ? Op.STORE_WORD : Op.STORE_ELEMENT;
            index = load.operandCount() - 1;
        }

        @Nullable
        Value run() {
            Block block = load.block();
            Instruction earlier = load.previous();
            while (true) {
                for (; earlier != null; earlier = earlier.previous()) {
                    if ((earlier.op() == load.op() || earlier.op() == store) && isSamePlace(earlier)) {
                        return earlier.hasResult() ? earlier.result() : earlier.operand(index + 1);
                    }
                    if (stops(earlier)) {
                        return null;
                    }
                }
                if (block.predecessorCount() == 0 || !isClearAbove(block)) {
                    return null;
                }
                block = dominators.parent(block);
                earlier = block.last();
            }
        }

        private boolean isSamePlace(Instruction access) {
            return access.operand(0).equals(load.operand(0))
                    && access.operand(index).equals(load.operand(index));
        }

        /// Whether the place is left alone on every path from the block's dominator to its start.
        private boolean isClearAbove(Block bottom) {
            Set<Block> seen = new HashSet<>(List.of(dominators.parent(bottom)));
            ArrayDeque<Block> pending = new ArrayDeque<>(List.of(bottom));
            while (!pending.isEmpty()) {
                Block block = pending.pop();
                for (int i = 0; i < block.predecessorCount(); i++) {
                    Block source = block.predecessor(i);
                    if (seen.add(source)) {
                        for (Instruction each = source.first(); each != null; each = each.next()) {
                            if (stops(each)) {
                                return false;
                            }
                        }
                        pending.push(source);
                    }
                }
            }
            return true;
        }

        private boolean stops(Instruction instruction) {
            if (--budget < 0) {
                return true;
            }
            if (!instruction.writesMemory()) {
                return false;
            }
            boolean reachesPlace = store == Op.STORE_WORD
                    ? instruction.op() == store || instruction.op() == Op.CALL
                    : instruction.operandCount() > 0 && instruction.operand(0).equals(load.operand(0));
            return reachesPlace
                    && !(instruction.op() == store && differ(instruction.operand(index), load.operand(index)));
        }

        private static boolean differ(Value first, Value second) {
            LinearForm difference = formOf(first).plus(formOf(second), -1);
            return difference.isConstant() && difference.constant() != 0;
        }

        private static LinearForm formOf(Value value) {
            Instruction sum = value.definedBy(Op.ADD);
            return sum == null
                    ? LinearForm.of(value)
                    : LinearForm.of(sum.operand(0)).plus(LinearForm.of(sum.operand(1)), 1);
        }
    }
}
