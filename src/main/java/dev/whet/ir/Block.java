package dev.whet.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A basic block: phis, then ordinary instructions, then one terminator, which chooses among the block's out-edges.
public final class Block {
    private final Function function;
    private @Nullable String name;
    private @Nullable Instruction first;
    private @Nullable Instruction last;
    private Edge[] inEdges = new Edge[2];
    private Edge[] outEdges = new Edge[2];
    private int inCount;
    private int outCount;

    int id;

    Block(Function function, int id) {
        this.function = function;
        this.id = id;
    }

    public Function function() {
        return function;
    }

    /// The block's index in [Function#blocks], for side tables. It changes when blocks are removed or reordered.
    public int id() {
        return id;
    }

    /// The user's label for this block.
    public @Nullable String name() {
        return name;
    }

    public void setName(@Nullable String name) {
        this.name = name;
    }

    public @Nullable Instruction first() {
        return first;
    }

    public @Nullable Instruction last() {
        return last;
    }

    /// A snapshot of the instructions, safe to walk while they change.
    public List<Instruction> instructions() {
        List<Instruction> all = new ArrayList<>();
        for (Instruction instruction = first; instruction != null; instruction = instruction.next) {
            all.add(instruction);
        }
        return all;
    }

    public boolean isTerminated() {
        return last != null && last.isTerminator();
    }

    /// The last instruction of a finished block.
    public Instruction terminator() {
        return requireNonNull(last);
    }

    public boolean hasPhis() {
        return first != null && first.isPhi();
    }

    public Instruction firstAfterPhis() {
        Instruction instruction = requireNonNull(first);
        while (instruction.isPhi()) {
            instruction = requireNonNull(instruction.next);
        }
        return instruction;
    }

    /// Puts an instruction, new or taken from its place, at the end.
    public void append(Instruction instruction) {
        insert(instruction, null);
    }

    public void prepend(Instruction instruction) {
        insert(instruction, first);
    }

    /// Adds a phi with no operands yet.
    public Instruction addPhi(Register result) {
        Instruction phi = new Instruction(Op.PHI, result);
        phi.setPosition(first == null ? 0 : first.position());
        prepend(phi);
        return phi;
    }

    void insert(Instruction instruction, @Nullable Instruction before) {
        if (instruction.equals(before)) {
            return;
        }
        if (instruction.block != null) {
            instruction.block.unlink(instruction);
        }
        instruction.block = this;
        link(before == null ? last : before.previous, instruction);
        link(instruction, before);
    }

    void unlink(Instruction instruction) {
        link(instruction.previous, instruction.next);
        instruction.block = null;
    }

    private void link(@Nullable Instruction earlier, @Nullable Instruction later) {
        if (earlier == null) {
            first = later;
        } else {
            earlier.next = later;
        }
        if (later == null) {
            last = earlier;
        } else {
            later.previous = earlier;
        }
    }

    public int predecessorCount() {
        return inCount;
    }

    public Edge inEdge(int index) {
        return inEdges[index];
    }

    public Block predecessor(int index) {
        return inEdges[index].source;
    }

    public int successorCount() {
        return outCount;
    }

    public Edge outEdge(int index) {
        return outEdges[index];
    }

    public Block successor(int index) {
        return outEdges[index].target;
    }

    /// Adds a last out-edge. The caller adds an operand to each of the target's phis.
    public Edge addSuccessor(Block target) {
        Edge edge = new Edge(this, target);
        addOutEdge(edge);
        target.addPredecessor(edge);
        return edge;
    }

    /// Adds a last out-edge to `other`'s target, whose phis get the same values from both edges.
    public Edge addSuccessorLike(Edge other) {
        Edge edge = addSuccessor(other.target);
        for (Instruction phi = other.target.first; phi != null && phi.isPhi(); phi = phi.next) {
            phi.addOperand(phi.operand(other.index));
        }
        return edge;
    }

    /// Removes an out-edge and the phi operands that it supplied. Later out-edges move down.
    public void removeSuccessor(int index) {
        Edge edge = outEdges[index];
        System.arraycopy(outEdges, index + 1, outEdges, index, --outCount - index);
        edge.target.removePredecessor(edge);
    }

    public void removeSuccessors() {
        while (outCount > 0) {
            removeSuccessor(outCount - 1);
        }
    }

    /// Exchanges the two out-edges, for a branch whose condition has been negated.
    public void swapSuccessors() {
        Edge taken = outEdges[0];
        outEdges[0] = outEdges[1];
        outEdges[1] = taken;
        function.controlFlowChanged();
    }

    /// Makes the terminator a jump along the given out-edge, and removes the others.
    public void keepOnlySuccessor(int index) {
        Edge kept = outEdges[index];
        outEdges[index] = outEdges[0];
        outEdges[0] = kept;
        while (outCount > 1) {
            removeSuccessor(outCount - 1);
        }
        terminator().become(Op.JUMP);
    }

    /// Moves `start`, all that follows it and the out-edges to a new block. This block is left without a terminator.
    public Block splitBefore(Instruction start) {
        Block rest = function.newBlock();
        rest.takeTail(this, start);
        return rest;
    }

    /// Replaces this block's jump with the contents of its successor, which has no other predecessor and no phis. The
    /// emptied block is unreachable.
    public void absorbSuccessor() {
        Block successor = successor(0);
        terminator().remove();
        removeSuccessor(0);
        takeTail(successor, requireNonNull(successor.first));
        successor.append(new Instruction(Op.UNREACHABLE, null));
    }

    private void takeTail(Block from, Instruction start) {
        for (Instruction instruction = start; instruction != null; ) {
            Instruction following = instruction.next;
            append(instruction);
            instruction = following;
        }
        for (int i = 0; i < from.outCount; i++) {
            from.outEdges[i].source = this;
            addOutEdge(from.outEdges[i]);
        }
        from.outCount = 0;
        function.controlFlowChanged();
    }

    /// Gives this block an out-edge in the place that `edge` had at its target, and leads `edge` here.
    void takeOver(Edge edge) {
        Edge onward = new Edge(this, edge.target);
        onward.index = edge.index;
        edge.target.inEdges[edge.index] = onward;
        addOutEdge(onward);
        edge.target = this;
        addPredecessor(edge);
    }

    private void addOutEdge(Edge edge) {
        if (outCount == outEdges.length) {
            outEdges = Arrays.copyOf(outEdges, outCount * 2);
        }
        outEdges[outCount++] = edge;
    }

    void addPredecessor(Edge edge) {
        if (inCount == inEdges.length) {
            inEdges = Arrays.copyOf(inEdges, inCount * 2);
        }
        edge.index = inCount;
        inEdges[inCount++] = edge;
        function.controlFlowChanged();
    }

    /// The last in-edge takes the removed one's place, here and in each phi.
    void removePredecessor(Edge edge) {
        int index = edge.index;
        for (Instruction phi = first; phi != null && phi.isPhi(); phi = phi.next) {
            phi.removeOperand(index);
        }
        inEdges[index] = inEdges[--inCount];
        inEdges[index].index = index;
        function.controlFlowChanged();
    }

    @Override
    public String toString() {
        return name == null ? "b" + id : name + "." + id;
    }
}
