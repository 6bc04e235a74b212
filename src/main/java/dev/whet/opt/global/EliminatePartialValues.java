package dev.whet.opt.global;

import dev.whet.analysis.Dominators;
import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.Remarks;
import dev.whet.opt.local.Simplifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Value-based partial redundancy elimination (after VanDrunen and Hosking, "Value-Based Partial Redundancy
/// Elimination", 2004, but on demand and with no sets).
///
///     if c: x = a; u = a + 1 else: x = b; y = x + 1     =>     if c: u = a + 1 else: v = b + 1; y = phi u, v
///
/// A computation is translated through the phis of a join that always leads to it. If some edges already have its
/// value, the others compute it and a phi replaces it; a loop invariant is the case where the back edge has it. No path
/// evaluates more than before, and nothing that may trap moves. Values are looked for in their operands' lists of uses,
/// and every search has a budget, so the time is linear.
public final class EliminatePartialValues implements Pass {
    private static final int MAX_ROUNDS = 3;
    private static final int MAX_USES_TRIED = 48;
    private static final int MAX_PREDECESSORS = 8;

    @Override
    public void run(Function function, PassContext context) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            // Splitting would spoil the analyses, so the edges that need a block get it between rounds.
            List<Edge> critical = new Round(function, context).run();
            if (critical.isEmpty() || round == MAX_ROUNDS - 1) {
                return;
            }
            for (Edge edge : critical) {
                if (edge.isCritical()) {
                    edge.split();
                }
            }
        }
    }

    private static final class Round {
        private final Function function;
        private final PassContext context;
        private final boolean exact;
        private final int maxJoins;
        private final Dominators dominators;
        private final Anchors anchors;
        private final List<Edge> critical = new ArrayList<>();

        Round(Function function, PassContext context) {
            this.function = function;
            this.context = context;
            exact = context.costs().isExact();
            // For a machine, a value that is carried far costs a register for longer than it is worth.
            maxJoins = exact ? 64 : 2;
            dominators = Dominators.of(function);
            anchors = new Anchors(function, exact ? 256 : 8);
        }

        List<Edge> run() {
            for (Block block : function.reversePostorder()) {
                for (Instruction instruction = block.firstAfterPhis();
                        instruction != null;
                        instruction = instruction.next()) {
                    if (isCandidate(instruction)) {
                        visit(instruction);
                    }
                }
            }
            return critical;
        }

        /// On a machine, comparisons, addresses and conversions mostly vanish into the instructions that use them.
        private boolean isCandidate(Instruction instruction) {
            Op op = instruction.op();
            return op.isPure()
                    && (exact || !(op.isComparison() || op.isConversion() || op == Op.PTRADD || op == Op.SHL))
                    && !instruction.mayTrap()
                    && context.costs().cost(op, instruction.type()) > 0;
        }

        private void visit(Instruction instruction) {
            Block join = instruction.block();
            for (int tried = 0; join != null && tried < maxJoins && isKnownAt(join, instruction); tried++) {
                if (join.predecessorCount() > 1
                        && join.predecessorCount() <= MAX_PREDECESSORS
                        && eliminate(instruction, join)) {
                    return;
                }
                join = anchors.of(join);
            }
        }

        private boolean isKnownAt(Block join, Instruction instruction) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                Instruction definition = instruction.operand(i).definition();
                if (definition != null
                        && !(definition.block().equals(join)
                                ? definition.isPhi()
                                : dominators.dominates(definition.block(), join))) {
                    return false;
                }
            }
            return true;
        }

        private boolean eliminate(Instruction instruction, Block join) {
            // A register all round a loop is too much to pay for one cheap operation.
            if (!exact && isLoopHeader(join) && context.costs().cost(instruction.op(), instruction.type()) <= 1) {
                return false;
            }
            @Nullable Value[] values = new Value[join.predecessorCount()];
            int missing = 0;
            for (int i = 0; i < values.length; i++) {
                values[i] = valueOn(join.inEdge(i), instruction);
                if (values[i] == null) {
                    // Computing the next iteration's value would only make another induction variable.
                    if (dominators.dominates(join, join.predecessor(i))) {
                        return false;
                    }
                    missing++;
                }
            }
            if (missing == values.length || (!exact && missing > 1)) {
                return false;
            }
            if (hasRoom(join, values)) {
                replace(instruction, join, values);
            }
            return true;
        }

        private boolean isLoopHeader(Block join) {
            for (int i = 0; i < join.predecessorCount(); i++) {
                if (dominators.dominates(join, join.predecessor(i))) {
                    return true;
                }
            }
            return false;
        }

        private boolean hasRoom(Block join, @Nullable Value[] values) {
            int known = critical.size();
            for (int i = 0; i < values.length; i++) {
                if (values[i] == null && join.inEdge(i).isCritical()) {
                    critical.add(join.inEdge(i));
                }
            }
            return critical.size() == known;
        }

        private static Value[] operandsOn(Edge edge, Instruction instruction) {
            Value[] operands = instruction.operands();
            for (int i = 0; i < operands.length; i++) {
                operands[i] = edge.carry(operands[i]);
            }
            return operands;
        }

        /// What holds the instruction's value at the end of the edge's source, if anything does.
        private @Nullable Value valueOn(Edge edge, Instruction instruction) {
            Value[] operands = operandsOn(edge, instruction);
            for (Value operand : operands) {
                if (operand instanceof Register register) {
                    Instruction leader = findUser(register, instruction, operands, edge.source());
                    if (leader != null) {
                        leader.intersectFlags(instruction);
                        return leader.result();
                    }
                }
            }
            return exact ? simplified(instruction, operands, edge.source()) : null;
        }

        private @Nullable Instruction findUser(Register register, Instruction model, Value[] operands, Block block) {
            Use use = register.firstUse();
            for (int tried = 0; use != null && tried < MAX_USES_TRIED; tried++) {
                Instruction user = use.user();
                if (user.op() == model.op()
                        && user.type() == model.type()
                        && user.immediate() == model.immediate()
                        && hasOperands(user, operands)
                        && dominators.dominates(user.block(), block)) {
                    return user;
                }
                use = use.next();
            }
            return null;
        }

        private static boolean hasOperands(Instruction instruction, Value[] operands) {
            if (instruction.op().isCommutative() && instruction.operand(0).equals(operands[1])) {
                return instruction.operand(1).equals(operands[0]);
            }
            return Arrays.equals(instruction.operands(), operands);
        }

        /// The value, if the rules find it without computing anything.
        private @Nullable Value simplified(Instruction instruction, Value[] operands, Block block) {
            Instruction end = block.terminator();
            Instruction last = end.previous();
            Instruction trial = instruction.copy(function.newRegister(instruction.type()), operands);
            trial.moveBefore(end);
            Value value = new Simplifier(function, new PassContext(context.costs(), Remarks.NONE)).simplify(trial);
            trial.remove();
            Instruction made = end.previous();
            if (made != null && !made.equals(last)) {
                made.remove();
                return null;
            }
            return value;
        }

        private void replace(Instruction instruction, Block join, @Nullable Value[] values) {
            Register result = instruction.result();
            Instruction phi = join.addPhi(function.newRegister(result.type(), result.name()));
            Value only = null;
            boolean varies = false;
            for (int i = 0; i < values.length; i++) {
                Value value = values[i];
                if (value == null) {
                    Instruction added = instruction.copy(
                            function.newRegister(result.type(), result.name()),
                            operandsOn(join.inEdge(i), instruction));
                    added.moveBefore(join.predecessor(i).terminator());
                    value = added.result();
                }
                phi.addOperand(value);
                if (!value.equals(result)) {
                    varies |= only != null && !only.equals(value);
                    only = value;
                }
            }
            context.remarks().applied(instruction, "reused this value on the paths that have it");
            instruction.replaceWith(phi.result());
            if (!varies && only != null) {
                phi.replaceWith(only);
            }
        }
    }
}
