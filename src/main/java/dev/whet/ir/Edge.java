package dev.whet.ir;

/// An edge of the control-flow graph. Two blocks may be joined by several.
public final class Edge {
    Block source;
    Block target;
    int index;
    private boolean unlikely;
    private float weight;

    Edge(Block source, Block target) {
        this.source = source;
        this.target = target;
    }

    public Block source() {
        return source;
    }

    public Block target() {
        return target;
    }

    /// This edge's place among the target's predecessors, and so which phi operand it supplies.
    public int index() {
        return index;
    }

    /// This edge's place among the source's successors.
    public int successorIndex() {
        int place = 0;
        while (!source.outEdge(place).equals(this)) {
            place++;
        }
        return place;
    }

    /// Whether the programmer said that this edge is rarely taken.
    public boolean isUnlikely() {
        return unlikely;
    }

    public void setUnlikely(boolean unlikely) {
        this.unlikely = unlikely;
    }

    /// How often the edge is taken, in proportion to the others from its source; 0 if that is left to estimation.
    public float weight() {
        return weight;
    }

    /// Cached frequencies are kept, so the caller is either changing the graph or recording their own estimate.
    public void setWeight(float weight) {
        this.weight = weight;
    }

    /// Makes this edge as likely as `model`, for a copy of its source.
    public void weighLike(Edge model) {
        unlikely = model.unlikely;
        weight = model.weight;
    }

    /// Whether code meant for this edge alone fits in neither of its blocks.
    public boolean isCritical() {
        return source.successorCount() > 1 && target.predecessorCount() > 1;
    }

    /// What an SSA value of the target is called before control crosses this edge: a phi's operand, else the value.
    public Value carry(Value value) {
        Instruction phi = value.definedBy(Op.PHI);
        return phi != null && phi.block().equals(target) ? phi.operand(index) : value;
    }

    /// Points the edge at another block. The old target's phis lose an operand; the caller adds one to each of the new
    /// target's.
    public void redirect(Block newTarget) {
        target.removePredecessor(this);
        target = newTarget;
        newTarget.addPredecessor(this);
    }

    /// Points the edge at `other`'s target, whose phis get the same values from both edges.
    public void redirectLike(Edge other) {
        redirect(other.target);
        for (Instruction phi = target.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            phi.addOperand(phi.operand(other.index));
        }
    }

    /// Puts a new block, which only jumps on, in the middle of the edge. This edge then leads to the new block.
    public Block split() {
        Block middle = source.function().newBlock();
        Instruction jump = new Instruction(Op.JUMP, null);
        jump.setPosition(source.terminator().position());
        middle.append(jump);
        middle.takeOver(this);
        return middle;
    }
}
