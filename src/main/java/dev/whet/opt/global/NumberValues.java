package dev.whet.opt.global;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.Dominators;
import dev.whet.analysis.MemorySsa;
import dev.whet.analysis.MemorySsa.State;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.local.Simplifier;
import org.jspecify.annotations.Nullable;

/// Global value numbering, fused with folding, the algebraic rules and load forwarding, in one walk down the dominator
/// tree (Briggs, Cooper and Simpson, "Value Numbering", 1997).
///
///     a = add x, y; if a < 0: b = add y, x; if b < 5: f(b)     =>     a = add x, y; if a < 0: f(a)
///
/// An instruction is replaced only by a value that dominates it and is equal on every run. The graph stays as it is
/// during the walk; edges found dead are ignored, then removed at the end.
public final class NumberValues implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        if (new Walk(function, context).run()) {
            SimplifyControlFlow.simplify(function);
        }
    }

    private static final class Walk {
        private final Function function;
        private final Dominators dominators;
        private final Simplifier simplifier;
        private final ExpressionTable expressions;
        private final BranchFacts facts;
        private final MemorySsa memory;
        private final LoadForwarder loads;
        private final boolean[] dead;
        private final boolean fusedComparisons;
        private boolean foundDeadEdge;

        Walk(Function function, PassContext context) {
            this.function = function;
            dominators = Dominators.of(function);
            simplifier = new Simplifier(function, context);
            expressions = new ExpressionTable(dominators);
            facts = new BranchFacts(function);
            memory = new MemorySsa(function, new AliasOracle(function));
            loads = new LoadForwarder(function, memory);
            dead = new boolean[function.blockCount()];
            fusedComparisons = context.costs().cost(Op.EQ, Type.I32) == 0;
        }

        /// Says whether a branch has become constant.
        boolean run() {
            for (Block block : dominators.preorder()) {
                dead[block.id()] = isDead(block);
                if (!dead[block.id()]) {
                    facts.enter(block);
                    visit(block);
                }
            }
            return foundDeadEdge;
        }

        private boolean isDead(Block block) {
            for (int i = 0; i < block.predecessorCount(); i++) {
                if (!isDead(block.inEdge(i)) && !dominators.dominates(block, block.predecessor(i))) {
                    return false;
                }
            }
            return !block.equals(function.entry());
        }

        private boolean isDead(Edge edge) {
            Block source = edge.source();
            if (dead[source.id()]) {
                return true;
            }
            Instruction terminator = source.terminator();
            if (terminator.isConditional() && terminator.operand(0) instanceof Constant condition) {
                foundDeadEdge = true;
                return !source.outEdge(SimplifyControlFlow.successorFor(terminator, condition))
                        .equals(edge);
            }
            return false;
        }

        private void visit(Block block) {
            State state = memory.atStart(block);
            State nextState = memory.firstWrite(block);
            Instruction instruction = block.first();
            while (instruction != null) {
                Instruction previous = instruction.previous();
                useKnownConstants(instruction);
                if (nextState != null && instruction.equals(nextState.writer())) {
                    visitWrite(instruction, state);
                    memory.refresh(nextState);
                    state = nextState;
                    nextState = state.following();
                    instruction = instruction.next();
                    continue;
                }
                Value replacement = visit(instruction, state);
                if (replacement == null) {
                    instruction = instruction.next();
                } else {
                    instruction.replaceWith(replacement);
                    // Whatever was inserted before the instruction is visited next.
                    instruction = previous == null ? block.first() : previous.next();
                }
            }
        }

        private void useKnownConstants(Instruction instruction) {
            for (int i = 0; !instruction.isPhi() && i < instruction.operandCount(); i++) {
                Constant constant = facts.constantOf(instruction.operand(i), instruction.block());
                // A value that is in a register already is cheaper to store or pass than a constant.
                if (constant != null && (instruction.op().isPure() || instruction.isConditional())) {
                    instruction.setOperand(i, constant);
                }
            }
        }

        private void visitWrite(Instruction write, State state) {
            if (write.op() == Op.STORE || write.op() == Op.LOAD) {
                foldOffset(write);
            }
            if (write.op() == Op.STORE && !write.isOrdered() && loads.isRedundant(write, state)) {
                write.remove();
            }
        }

        private @Nullable Value visit(Instruction instruction, State state) {
            if (instruction.op() == Op.BRANCH || instruction.op() == Op.SELECT) {
                Constant outcome = facts.decide(instruction.operand(0), instruction.block());
                if (outcome != null) {
                    instruction.setOperand(0, outcome);
                }
            }
            if (instruction.isPhi()) {
                Value only = onlyIncoming(instruction);
                return only != null ? only : number(instruction);
            }
            if (instruction.op() == Op.LOAD) {
                foldOffset(instruction);
                return loads.forward(instruction, state);
            }
            if (instruction.op() == Op.CALL) {
                boolean dependsOnArguments = !instruction.readsMemory()
                        && instruction.signature().results().size() == 1;
                return dependsOnArguments && instruction.hasResult() ? number(instruction) : null;
            }
            // A checked division that an equal one dominates cannot fail.
            return instruction.op().isPure() || instruction.op().isCheckedDivision() ? visitPure(instruction) : null;
        }

        private @Nullable Value visitPure(Instruction instruction) {
            Value simpler = simplifier.simplify(instruction);
            if (simpler == null && instruction.op().isIntegerComparison()) {
                simpler = facts.decide(instruction.result(), instruction.block());
            }
            // A comparison that is free is part of its branch, and has no value to share.
            return simpler != null || (fusedComparisons && instruction.op().isComparison())
                    ? simpler
                    : number(instruction);
        }

        private @Nullable Value number(Instruction instruction) {
            Instruction leader = expressions.findOrAdd(instruction);
            if (leader == null) {
                return null;
            }
            leader.intersectFlags(instruction);
            return leader.result();
        }

        /// The value that a phi gets along every live edge, other than its own result.
        private @Nullable Value onlyIncoming(Instruction phi) {
            Value only = null;
            for (int i = 0; i < phi.operandCount(); i++) {
                Value incoming = phi.operand(i);
                if (incoming.equals(phi.result()) || isDead(phi.block().inEdge(i))) {
                    continue;
                }
                if (only != null && !only.equals(incoming)) {
                    return null;
                }
                only = incoming;
            }
            return only;
        }

        private static void foldOffset(Instruction access) {
            Instruction add = access.operand(0).definedBy(Op.PTRADD);
            if (add != null && add.operand(1) instanceof Constant step && step.fitsInt()) {
                long offset = access.immediate() + step.low();
                if (offset == (int) offset) {
                    access.setOperand(0, add.operand(0));
                    access.setImmediate((int) offset);
                }
            }
        }
    }
}
