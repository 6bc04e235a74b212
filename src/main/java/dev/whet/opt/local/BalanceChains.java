package dev.whet.opt.local;

import dev.whet.analysis.CostModel;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/// Regroups a chain of one associative integer operation so that the operand that is ready last is combined last (Baer
/// and Bovet, "Compilation of Arithmetic Expressions for Parallel Computations", 1968).
///
///     a = ((f(a) + word) + 7) + b     =>     a = ((word + b) + 7) + f(a)
///
/// The processor can then do the rest while it waits. Wrapping arithmetic gives the same result in any order. The rules
/// would move constants outward again, so this comes after them.
public final class BalanceChains implements Pass {
    private static final int MAX_OPERANDS = 6;
    /// How much later than its loop's start an accumulator counts as ready: later than anything else.
    private static final int CARRIED = 1 << 16;

    @Override
    public void run(Function function, PassContext context) {
        Timing timing = new Timing(function.registerCount());
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.hasResult() && !instruction.isPhi()) {
                    timing.record(instruction, context.costs());
                    if (endsChain(instruction)) {
                        balance(instruction, timing, context.costs());
                    }
                }
            }
        }
    }

    /// When each value is ready, counted from the start of its block.
    private static final class Timing {
        private final int[] ready;

        Timing(int registers) {
            ready = new int[registers];
        }

        void record(Instruction instruction, CostModel costs) {
            int start = 0;
            for (int i = 0; i < instruction.operandCount(); i++) {
                start = Math.max(start, readyIn(instruction.block(), instruction.operand(i)));
            }
            ready[instruction.result().id()] = start + costs.cost(instruction.op(), instruction.type());
        }

        int readyIn(Block block, Value value) {
            Instruction definition = value.definition();
            return definition != null && definition.block().equals(block)
                    ? ready[definition.result().id()] + (definition.isPhi() ? 1 : 0)
                    : 0;
        }
    }

    private static boolean endsChain(Instruction instruction) {
        Use use = instruction.result().firstUse();
        if (!instruction.op().isAssociative() || !instruction.type().isInteger() || use == null) {
            return false;
        }
        // An addressing mode does its additions at once.
        Op userOp = use.user().op();
        return userOp != Op.PTRADD
                && link(instruction.result(), use.user()) == null
                && (link(instruction.operand(0), instruction) != null
                        || link(instruction.operand(1), instruction) != null);
    }

    /// The definition of an operand, if it is an inner part of the user's chain.
    private static @Nullable Instruction link(Value operand, Instruction user) {
        Instruction definition = operand.definedBy(user.op());
        return definition != null
                        && definition.result().hasOneUse()
                        && definition.block().equals(user.block())
                ? definition
                : null;
    }

    private static void balance(Instruction root, Timing timing, CostModel costs) {
        List<Instruction> links = new ArrayList<>(List.of(root));
        List<Value> leaves = new ArrayList<>();
        for (int i = 0; i < links.size(); i++) {
            for (Value operand : links.get(i).operands()) {
                Instruction inner = links.size() < MAX_OPERANDS ? link(operand, links.get(i)) : null;
                if (inner == null) {
                    leaves.add(operand);
                } else {
                    links.add(inner);
                }
            }
        }
        ToIntFunction<Value> readiness = leaf -> isCarried(leaf, root) ? CARRIED : timing.readyIn(root.block(), leaf);
        leaves.sort(Comparator.comparingInt(readiness));
        if (leaves.getFirst() instanceof Constant) {
            Collections.swap(leaves, 0, 1);
        }
        int cost = costs.cost(root.op(), root.type());
        int finish = readiness.applyAsInt(leaves.getFirst());
        for (Value leaf : leaves.subList(1, leaves.size())) {
            finish = Math.max(finish, readiness.applyAsInt(leaf)) + cost;
        }
        if (finish < finishOf(root, links, readiness, cost)) {
            relink(links.reversed(), leaves, timing, costs);
        }
    }

    private static boolean isCarried(Value leaf, Instruction root) {
        Instruction phi = leaf.definedBy(Op.PHI);
        return phi != null && List.of(phi.operands()).contains(root.result());
    }

    private static int finishOf(Instruction link, List<Instruction> links, ToIntFunction<Value> readiness, int cost) {
        int start = 0;
        for (Value operand : link.operands()) {
            Instruction inner = operand.definition();
            start = Math.max(
                    start,
                    inner != null && links.contains(inner)
                            ? finishOf(inner, links, readiness, cost)
                            : readiness.applyAsInt(operand));
        }
        return start + cost;
    }

    /// Reuses the links, which end with the root, and gathers them there, where every operand is ready.
    private static void relink(List<Instruction> links, List<Value> leaves, Timing timing, CostModel costs) {
        Value partial = leaves.getFirst();
        for (int i = 0; i < links.size(); i++) {
            Instruction link = links.get(i);
            link.become(link.op(), partial, leaves.get(i + 1));
            link.moveBefore(links.getLast());
            timing.record(link, costs);
            partial = link.result();
        }
    }
}
