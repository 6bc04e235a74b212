package dev.whet.opt.loop;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.Dominators;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// What one loop does to memory, and which of its instructions are sure to run once it is entered.
final class LoopEffects {
    /// Beyond this many, asking about each would cost too much.
    private static final int MAX_WRITERS = 48;

    private final List<Instruction> writers = new ArrayList<>();
    private final Set<Instruction> certain = new HashSet<>();
    private final AliasOracle oracle;

    LoopEffects(Loop loop, AliasOracle oracle) {
        this.oracle = oracle;
        for (Block block : loop.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.writesMemory() && writers.size() <= MAX_WRITERS) {
                    writers.add(instruction);
                }
            }
        }
        findCertain(loop);
    }

    /// Goes through the first iteration in order, up to the first thing that may leave the loop or never finish.
    private void findCertain(Loop loop) {
        Function function = loop.header().function();
        Dominators dominators = Dominators.of(function);
        Loops loops = Loops.of(function);
        // A block is on every path so far if the edges into it are the only ones that are still open.
        int openEdges = 0;
        for (Block block : loop.blocks()) {
            if (!block.equals(loop.header())) {
                if (loops.isHeader(block)) {
                    return;
                }
                openEdges -= block.predecessorCount();
            }
            if (openEdges < 0 || !scan(block, openEdges == 0)) {
                return;
            }
            for (int i = 0; i < block.successorCount(); i++) {
                Block successor = block.successor(i);
                if (!loop.contains(successor) || dominators.dominates(successor, block)) {
                    return;
                }
            }
            openEdges += block.successorCount();
        }
    }

    /// Says whether control is sure to get through the block.
    private boolean scan(Block block, boolean onEveryPath) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (onEveryPath && instruction.mayTrap()) {
                certain.add(instruction);
            }
            if (instruction.isOrdered() || (instruction.op() == Op.CALL && instruction.hasSideEffects())) {
                return false;
            }
        }
        return true;
    }

    /// Whether an instruction that may trap runs in the first iteration, before any effect that can be seen.
    boolean isCertain(Instruction instruction) {
        return certain.contains(instruction);
    }

    boolean writesAnything() {
        return !writers.isEmpty();
    }

    boolean mayWrite(MemoryLocation location) {
        if (writers.size() > MAX_WRITERS) {
            return !AliasOracle.isConstant(location);
        }
        for (Instruction writer : writers) {
            if (oracle.mayWrite(writer, location)) {
                return true;
            }
        }
        return false;
    }

    /// The instructions that write memory, or none if there are too many to study.
    List<Instruction> knownWriters() {
        return writers.size() > MAX_WRITERS ? List.of() : writers;
    }
}
