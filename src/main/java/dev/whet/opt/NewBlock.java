package dev.whet.opt;

import dev.whet.analysis.Liveness;
import dev.whet.ir.Block;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/// What a [BlockTransform] puts in the place of one block. Nothing is made until all blocks have been described.
public final class NewBlock {
    private static final int ALL_EDGES = -1;

    private final Block block;
    private final Liveness liveness;
    private final Remarks remarks;
    private final List<Supplier<Instruction>> contents = new ArrayList<>();
    private final Set<Instruction> kept = new HashSet<>();
    private int onlyEdge = ALL_EDGES;

    NewBlock(Block block, Liveness liveness, Remarks remarks) {
        this.block = block;
        this.liveness = liveness;
        this.remarks = remarks;
    }

    /// The liveness of the old graph.
    public Liveness liveness() {
        return liveness;
    }

    public Remarks remarks() {
        return remarks;
    }

    /// Carries one of the old block's instructions over.
    public void keep(Instruction instruction) {
        if (!instruction.block().equals(block) || !kept.add(instruction)) {
            throw new IllegalArgumentException(
                    "'" + instruction + "' can be kept only once, and only in its own block");
        }
        contents.add(() -> instruction);
    }

    /// Adds an operation that gives a value to the result of `original`, which is not kept.
    public void replace(Instruction original, Op op, Value... operands) {
        add(original, op, original.result(), operands);
    }

    /// Adds an operation with a new result, at the source position of `cause`.
    public Register emit(Instruction cause, Op op, Type type, Value... operands) {
        Register result = block.function().newRegister(type);
        add(cause, op, result, operands);
        return result;
    }

    /// Ends the block with a jump to one of its old successors. Blocks that this cuts off are deleted.
    public void jumpTo(int successor) {
        onlyEdge = Objects.checkIndex(successor, block.successorCount());
        keep(block.terminator());
    }

    private void add(Instruction cause, Op op, Register result, Value[] operands) {
        int position = cause.position();
        contents.add(() -> {
            var made = new Instruction(op, result, operands);
            made.setPosition(position);
            return made;
        });
    }

    void install() {
        for (Instruction old : block.instructions()) {
            if (!kept.contains(old)) old.remove();
        }
        for (Supplier<Instruction> instruction : contents) block.append(instruction.get());
    }

    void dropEdges() {
        if (onlyEdge != ALL_EDGES) block.keepOnlySuccessor(onlyEdge);
    }
}
