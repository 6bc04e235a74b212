package dev.whet.opt.vector;

import dev.whet.analysis.CostModel;
import dev.whet.analysis.InductionVariable;
import dev.whet.analysis.Loop;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Block;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.RegionCopier;
import dev.whet.opt.loop.Strides;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What a one-block loop consists of, once it is known that its iterations could run side by side.
final class LoopBody {
    private static final int MAX_INSTRUCTIONS = 120;

    final Loop loop;
    final Block block;
    /// Whether the loop is to use vectors of 256 bits.
    final boolean wide;

    final Strides strides;
    final List<InductionVariable> counters;
    final List<Reduction> reductions = new ArrayList<>();
    /// The loads and stores, in order.
    final List<Instruction> accesses = new ArrayList<>();

    private final Set<Value> data = new HashSet<>();
    private int direction;
    private int narrowest = Long.BYTES;

    LoopBody(Loop loop, Block block, boolean wide) {
        this.wide = wide;
        this.loop = loop;
        this.block = block;
        strides = new Strides(loop);
        counters = InductionVariable.allOf(loop);
        if (RegionCopier.size(block) > MAX_INSTRUCTIONS) {
            throw new NotVectorizable("it is too large");
        }
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            classify(instruction);
        }
    }

    private void classify(Instruction instruction) {
        if (instruction.isPhi()) {
            if (counterOf(instruction.result()) == null) {
                reductions.add(Reduction.of(instruction, loop));
                markData(reductions.getLast().next());
            }
        } else if ((instruction.op() == Op.LOAD || instruction.op() == Op.STORE) && !instruction.isOrdered()) {
            addAccess(instruction);
        } else if (!instruction.isTerminator() && (!instruction.op().isPure() || instruction.mayTrap())) {
            throw new NotVectorizable("it has a '" + instruction.op().mnemonic() + "' that must run alone");
        }
    }

    private void addAccess(Instruction access) {
        long stride = strides.of(access.operand(0));
        if (direction == 0) {
            direction = Long.signum(stride);
        }
        if (stride == 0
                ? access.op() == Op.STORE
                : stride != direction * MemoryLocation.of(access).size()) {
            throw new NotVectorizable("it does not go through memory element by element");
        }
        accesses.add(access);
        if (access.op() == Op.STORE) {
            markData(access.operand(1));
        }
    }

    private void markData(Value value) {
        Instruction definition = value.definition();
        if (definition == null || !definition.op().isComparison() || !loop.defines(value)) {
            narrowest = Math.min(narrowest, value.type().bytes());
        }
        if (definition == null || !loop.defines(value) || !data.add(value)) {
            return;
        }
        if (definition.op().isPure() && counterBehind(value) == null) {
            for (Value operand : definition.operands()) {
                markData(operand);
            }
        }
    }

    /// Whether the value is stored or reduced, or helps to compute one that is, rather than only an address or a test.
    boolean isData(Value value) {
        return data.contains(value);
    }

    /// Whether the loop goes down through memory, so that a vector's last lane is its first iteration.
    boolean descends() {
        return direction < 0;
    }

    /// How many iterations fill a vector of the narrowest type.
    int width() {
        return (wide ? Type.I8X32 : Type.I8X16).bytes() / narrowest;
    }

    private @Nullable InductionVariable counterOf(Value value) {
        for (InductionVariable counter : counters) {
            if (counter.current().equals(value)) {
                return counter;
            }
        }
        return null;
    }

    /// The counter that the value is, or is the low part of.
    @Nullable
    InductionVariable counterBehind(Value value) {
        Instruction truncation = value.definedBy(Op.TRUNC);
        return counterOf(truncation == null ? value : truncation.operand(0));
    }

    /// The registers that the loop defines and later code reads.
    List<Register> results() {
        List<Register> results = new ArrayList<>();
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.hasResult()
                    && instruction.result().uses().stream()
                            .anyMatch(use -> !loop.contains(use.user().block()))) {
                results.add(instruction.result());
            }
        }
        return results;
    }

    int scalarCost(CostModel costs) {
        int cost = 0;
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.op() == Op.LOAD || instruction.op() == Op.STORE) {
                cost++;
            } else if (instruction.hasResult() && isData(instruction.result()) && !extendsLoad(instruction)) {
                cost += costs.cost(instruction.op(), instruction.type());
            }
        }
        return cost;
    }

    private static boolean extendsLoad(Instruction instruction) {
        return (instruction.op() == Op.SEXT || instruction.op() == Op.ZEXT)
                && instruction.operand(0).definedBy(Op.LOAD) != null;
    }
}
