package dev.whet.opt.global;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Evaluator;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Sparse conditional constant propagation (Wegman and Zadeck, "Constant Propagation with Conditional Branches", 1991).
///
///     x = phi 1, y; if x != 1: y = 2 else: y = x     =>     x is 1, and the branch goes
///
/// Starts by assuming that no edge is taken and no register has a value, and gives up an assumption only when forced.
/// What is left holds on every run, including constants that go round loops, which folding alone cannot find.
public final class PropagateConstants implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        Solver solver = new Solver(function);
        solver.solve();
        boolean changed = false;
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                Value constant = instruction.hasResult() ? solver.constantOf(instruction.result()) : null;
                if (constant != null
                        && (!(constant instanceof Constant number)
                                || context.costs().hasConstant(number))) {
                    instruction.replaceWith(constant);
                    changed = true;
                }
            }
        }
        if (changed) {
            SimplifyControlFlow.simplify(function);
        }
    }

    private static final class Solver {
        private static final int NO_EDGE = -1;
        private static final int ALL_EDGES = -2;

        private final Function function;
        /// By register id: null while there is no value yet, then a constant, then the register itself if it varies.
        private final @Nullable Value[] values;
        /// By block id: the one out-edge known to be taken, or one of the two marks above.
        private final int[] taken;

        private final boolean[] reached;
        private final ArrayDeque<Edge> newEdges = new ArrayDeque<>();
        private final List<Register> changedRegisters = new ArrayList<>();

        Solver(Function function) {
            this.function = function;
            values = new Value[function.registerCount()];
            taken = new int[function.blockCount()];
            reached = new boolean[function.blockCount()];
            Arrays.fill(taken, NO_EDGE);
            for (Register parameter : function.parameters()) {
                values[parameter.id()] = parameter;
            }
        }

        @Nullable
        Value constantOf(Register register) {
            return values[register.id()] instanceof Register ? null : values[register.id()];
        }

        void solve() {
            reach(function.entry());
            while (!newEdges.isEmpty() || !changedRegisters.isEmpty()) {
                if (changedRegisters.isEmpty()) {
                    follow(newEdges.removeFirst());
                } else {
                    revisitUsers(changedRegisters.removeLast());
                }
            }
        }

        private void follow(Edge edge) {
            for (Instruction phi = edge.target().first(); phi != null && phi.isPhi(); phi = phi.next()) {
                meet(phi.result(), valueOf(phi.operand(edge.index())));
            }
            if (!reached[edge.target().id()]) {
                reach(edge.target());
            }
        }

        private void reach(Block block) {
            reached[block.id()] = true;
            for (Instruction instruction = block.firstAfterPhis();
                    instruction != null;
                    instruction = instruction.next()) {
                visit(instruction);
            }
        }

        private void revisitUsers(Register register) {
            for (Use use = register.firstUse(); use != null; use = use.next()) {
                Instruction user = use.user();
                if (user.isPhi()) {
                    if (isTaken(user.block().inEdge(use.index()))) {
                        meet(user.result(), valueOf(register));
                    }
                } else if (reached[user.block().id()]) {
                    visit(user);
                }
            }
        }

        private boolean isTaken(Edge edge) {
            int index = taken[edge.source().id()];
            return index == ALL_EDGES
                    || (index != NO_EDGE && edge.source().outEdge(index).equals(edge));
        }

        private void visit(Instruction instruction) {
            if (instruction.isTerminator()) {
                visitTerminator(instruction);
            } else if (instruction.hasResult() && !(values[instruction.result().id()] instanceof Register)) {
                meet(instruction.result(), evaluate(instruction));
            }
        }

        private void visitTerminator(Instruction terminator) {
            Block block = terminator.block();
            int index = ALL_EDGES;
            if (terminator.isConditional()) {
                Value condition = valueOf(terminator.operand(0));
                if (condition == null) {
                    return;
                }
                if (condition instanceof Constant constant) {
                    index = SimplifyControlFlow.successorFor(terminator, constant);
                }
            }
            if (taken[block.id()] != index) {
                taken[block.id()] = index;
                for (int i = 0; i < block.successorCount(); i++) {
                    if (index == ALL_EDGES || index == i) {
                        newEdges.add(block.outEdge(i));
                    }
                }
            }
        }

        private @Nullable Value evaluate(Instruction instruction) {
            if (!instruction.op().isPure()) {
                return instruction.result();
            }
            if (instruction.op() == Op.SELECT && valueOf(instruction.operand(0)) instanceof Constant condition) {
                return valueOf(instruction.operand(condition.isZero() ? 2 : 1));
            }
            Constant[] operands = new Constant[instruction.operandCount()];
            for (int i = 0; i < operands.length; i++) {
                Value operand = valueOf(instruction.operand(i));
                if (!(operand instanceof Constant constant)) {
                    return operand == null ? null : instruction.result();
                }
                operands[i] = constant;
            }
            Constant result = Evaluator.evaluate(instruction, operands);
            return result == null ? instruction.result() : result;
        }

        private @Nullable Value valueOf(Value value) {
            return value instanceof Register register ? values[register.id()] : value;
        }

        private void meet(Register register, @Nullable Value incoming) {
            Value known = values[register.id()];
            if (incoming == null || known instanceof Register || incoming.equals(known)) {
                return;
            }
            values[register.id()] = known == null && !(incoming instanceof Register) ? incoming : register;
            changedRegisters.add(register);
        }
    }
}
