package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.InductionVariable;
import dev.whet.analysis.Loop;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A counted loop that is straight-line code around an inner loop of one block.
///
/// The lists hold no phis and no terminators.
///
/// @param body the inner loop's block
/// @param before the instructions on the way to the inner loop
/// @param after those from its exit to the end of the outer iteration
record LoopNest(
        CountedLoop outer,
        Loop inner,
        Block body,
        List<Instruction> before,
        List<Instruction> inside,
        List<Instruction> after) {
    private static final int MAX_BLOCKS = 8;

    /// The nest around an innermost loop, if it has that shape and does nothing but compute, load and store.
    static @Nullable LoopNest around(Loop inner) {
        Loop parent = inner.parent();
        if (parent == null || parent.blocks().size() > MAX_BLOCKS) return null;
        CountedLoop counted = CountedLoop.of(inner);
        Block body = counted == null ? null : counted.onlyBlock();
        CountedLoop outer = CountedLoop.ofAnyDepth(parent);
        if (body == null
                || outer == null
                || inner.contains(outer.condition().exit().source())) return null;

        var nest = new LoopNest(outer, inner, body, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        List<Instruction> part = nest.before;
        for (Block block : parent.blocks()) {
            if (block.equals(body)) part = nest.after;
            boolean isHeader = block.equals(body) || block.equals(parent.header());
            boolean mayBranch =
                    block.equals(body) || block.equals(outer.condition().exit().source());
            if ((block.hasPhis() && !isHeader) || block.terminator().op() != (mayBranch ? Op.BRANCH : Op.JUMP))
                return null;
            if (!collect(block, block.equals(body) ? nest.inside : part)) return null;
        }
        return nest;
    }

    private static boolean collect(Block block, List<Instruction> part) {
        for (Instruction next = block.firstAfterPhis(); !next.isTerminator(); next = requireNonNull(next.next())) {
            Op op = next.op();
            if (next.isOrdered() || !(op.isPure() || op == Op.LOAD || op == Op.STORE)) return false;
            part.add(next);
        }
        return true;
    }

    static List<Instruction> phisOf(Block block) {
        List<Instruction> phis = new ArrayList<>();
        for (Instruction phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            phis.add(phi);
        }
        return phis;
    }

    List<Instruction> outerPhis() {
        return phisOf(outer.loop().header());
    }

    /// What an outer iteration does up to the end of its inner loop.
    List<Instruction> front() {
        List<Instruction> front = new ArrayList<>(before);
        front.addAll(phisOf(body));
        front.addAll(inside);
        return front;
    }

    /// The outer loop's variables that move by a constant.
    Map<Value, InductionVariable> counters() {
        Map<Value, InductionVariable> counters = new HashMap<>();
        for (InductionVariable variable : InductionVariable.allOf(outer.loop())) {
            if (variable.step() instanceof Constant step && step.fitsInt()) counters.put(variable.current(), variable);
        }
        return counters;
    }

    /// The outer phis, and the values of the [#front] that depend on them.
    Set<Value> varying() {
        Set<Value> varying = new HashSet<>();
        outerPhis().forEach(phi -> varying.add(phi.result()));
        List<Instruction> front = front();
        int known = 0;
        while (known != varying.size()) {
            known = varying.size();
            for (Instruction instruction : front) {
                if (instruction.hasResult() && readsAny(instruction, varying)) varying.add(instruction.result());
            }
        }
        return varying;
    }

    static boolean readsAny(Instruction instruction, Set<Value> values) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (values.contains(instruction.operand(i))) return true;
        }
        return false;
    }
}
