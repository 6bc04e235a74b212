package dev.whet.opt;

import dev.whet.analysis.Liveness;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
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
import java.util.function.Consumer;

/// What a [BlockTransform] puts in the place of one block. Nothing is made until all blocks have been described.
public final class NewBlock {
    private static final int ALL_EDGES = -1;

    private final Block block;
    private final Liveness liveness;
    private final Remarks remarks;
    private final List<Consumer<Builder>> contents = new ArrayList<>();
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
        contents.add(_ -> block.append(instruction));
    }

    /// Carries an instruction over with other operands, as for a call, a store or a branch.
    public void keepWith(Instruction instruction, Value... operands) {
        if (operands.length != instruction.operandCount()) {
            throw new IllegalArgumentException("'" + instruction + "' has " + instruction.operandCount() + " operands");
        }
        keep(instruction);
        contents.add(_ -> {
            for (int i = 0; i < operands.length; i++) instruction.setOperand(i, operands[i]);
        });
    }

    /// Gives `value` to the result of `original`, which is not kept.
    public void replace(Instruction original, Value value) {
        replace(original, Op.COPY, value);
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

    /// Adds whatever instructions `code` makes, such as a call or a store, at the source position of `cause`.
    public void build(Instruction cause, Consumer<Builder> code) {
        int position = cause.position();
        contents.add(builder -> {
            builder.setPosition(position);
            code.accept(builder);
        });
    }

    private void add(Instruction cause, Op op, Register result, Value[] operands) {
        build(cause, builder -> builder.insert(new Instruction(op, result, operands)));
    }

    void install() {
        for (Instruction old : block.instructions()) {
            if (!kept.contains(old)) old.remove();
        }
        var builder = new Builder(block);
        for (Consumer<Builder> code : contents) code.accept(builder);
    }

    void dropEdges() {
        if (onlyEdge != ALL_EDGES) block.keepOnlySuccessor(onlyEdge);
    }
}
