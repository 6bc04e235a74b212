package dev.whet.analysis.dataflow;

import dev.whet.analysis.BlockOrder;
import dev.whet.analysis.CostModel;
import dev.whet.analysis.IntList;
import dev.whet.analysis.dataflow.Expression.Run;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The expressions of a function, and what each block does to them. Changing the function makes it stale.
public final class Expressions {
    private final Function function;
    private final BlockOrder order;
    private final boolean keepTrapsInOrder;
    private final boolean separate;
    private final List<Expression> all = new ArrayList<>();
    private final Map<Expression, Expression> current = new HashMap<>();
    /// By block id: the ids of the registers that it assigns, ascending.
    private final int[][] assigned;
    /// By block id: whether something that may trap cannot move up through the block.
    private final boolean[] stopsTraps;
    /// By block id: whether the block closes a cycle from which no exit can be reached.
    private final boolean[] endless;
    /// By register id: when the scan last saw an assignment, and how many it saw.
    private final int[] assignedAt;
    private final int[] assignments;
    /// By register id: when the scan last saw an assignment that no path to a later block can avoid.
    private final int[] severedAt;
    private int clock;

    // The working tables of one batch, which are left clear for the next.
    private final long[] readers;
    private final long[] wanted;
    private final int[] nodes;

    /// Each expression once, as a textbook lists them.
    ///
    /// @param costs an operation that is free is not an expression
    public static Expressions asWritten(Function function, CostModel costs) {
        return new Expressions(function, costs, true, false);
    }

    /// Evaluations on the two sides of an unavoidable assignment to an operand count as different expressions. They
    /// cannot help each other, and apart they make far smaller problems.
    ///
    /// @param keepTrapsInOrder whether an expression that may trap must stay below output, other traps and loops
    public static Expressions separated(Function function, CostModel costs, boolean keepTrapsInOrder) {
        return new Expressions(function, costs, keepTrapsInOrder, true);
    }

    private Expressions(Function function, CostModel costs, boolean keepTrapsInOrder, boolean separate) {
        this.separate = separate;
        this.function = function;
        this.keepTrapsInOrder = keepTrapsInOrder;
        order = BlockOrder.of(function);
        assigned = new int[function.blockCount()][];
        stopsTraps = new boolean[function.blockCount()];
        endless = new boolean[function.blockCount()];
        wanted = new long[function.blockCount()];
        nodes = new int[function.blockCount()];
        assignedAt = new int[function.registerCount()];
        assignments = new int[function.registerCount()];
        severedAt = new int[function.registerCount()];
        readers = new long[function.registerCount()];
        Arrays.fill(nodes, FlowGraph.OUTSIDE);
        for (Register parameter : function.parameters()) {
            assignments[parameter.id()]++;
        }
        for (Block block : order.blocks()) {
            scan(block, costs);
        }
        markCycles();
    }

    /// In order of first evaluation.
    public List<Expression> all() {
        return all;
    }

    public boolean isAssignedOnce(Register register) {
        return register.id() < assignments.length && assignments[register.id()] == 1;
    }

    private void scan(Block block, CostModel costs) {
        int blockStart = ++clock;
        List<Run> runs = new ArrayList<>();
        IntList results = new IntList();
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            clock++;
            if (isExpression(instruction, costs)) {
                record(instruction, blockStart, runs);
            }
            // A plain write to memory cannot be seen once the program has stopped.
            stopsTraps[block.id()] |= instruction.hasSideEffects()
                    && !instruction.isTerminator()
                    && (instruction.mayTrap() || !instruction.writesMemory());
            if (instruction.hasResult()) {
                int id = instruction.result().id();
                if (assignedAt[id] < blockStart) {
                    results.add(id);
                }
                assignedAt[id] = clock;
                severedAt[id] = separate && order.divides(block) ? clock : severedAt[id];
                assignments[id]++;
            }
        }
        for (Run run : runs) {
            run.downwardExposed = isUnchangedSince(run.expression(), run.start);
        }
        assigned[block.id()] = results.toArray();
        Arrays.sort(assigned[block.id()]);
    }

    private static boolean isExpression(Instruction instruction, CostModel costs) {
        Op op = instruction.op();
        if (op.isCheckedDivision()) {
            return !(instruction.operand(1) instanceof Constant divisor && divisor.isZero());
        }
        return op.isPure() && op != Op.COPY && costs.cost(op, instruction.type()) > 0;
    }

    private void record(Instruction instruction, int blockStart, List<Run> runs) {
        Expression candidate = new Expression(instruction);
        Expression expression = current.get(candidate);
        if (expression == null
                || !isUnchangedSince(expression, expression.runs().getLast().start, severedAt)) {
            expression = candidate;
            current.put(candidate, candidate);
            all.add(candidate);
        }
        Run run = expression.runs().isEmpty() ? null : expression.runs().getLast();
        if (run == null || run.start < blockStart || !isUnchangedSince(expression, run.start)) {
            run = new Run(expression, clock);
            run.upwardExposed = isUnchangedSince(expression, blockStart);
            run.anticipated = run.upwardExposed
                    && !(isOrdered(expression) && stopsTraps[instruction.block().id()]);
            expression.runs().add(run);
            runs.add(run);
        }
        run.evaluations().add(instruction);
    }

    private boolean isOrdered(Expression expression) {
        return keepTrapsInOrder && expression.model().mayTrap();
    }

    private boolean isUnchangedSince(Expression expression, int time) {
        return isUnchangedSince(expression, time, assignedAt);
    }

    private static boolean isUnchangedSince(Expression expression, int time, int[] changedAt) {
        for (int i = 0; i < expression.model().operandCount(); i++) {
            if (expression.model().operand(i) instanceof Register register && changedAt[register.id()] >= time) {
                return false;
            }
        }
        return true;
    }

    /// A loop may never end, so a trap stays below it. Nothing at all is sure to follow one that cannot end.
    private void markCycles() {
        boolean[] reachesExit = new boolean[function.blockCount()];
        ArrayDeque<Block> pending = new ArrayDeque<>();
        for (Block block : function.blocks()) {
            if (block.successorCount() == 0) {
                pending.push(block);
            }
        }
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            for (int i = 0; !reachesExit[block.id()] && i < block.predecessorCount(); i++) {
                pending.push(block.predecessor(i));
            }
            reachesExit[block.id()] = true;
        }
        for (Block block : order.blocks()) {
            for (int i = 0; i < block.successorCount(); i++) {
                if (order.retreats(block.outEdge(i))) {
                    stopsTraps[block.id()] = true;
                    endless[block.id()] |= !reachesExit[block.successor(i).id()];
                }
            }
        }
    }

    /// The problems about a batch of expressions, over every block.
    public ExpressionFlow everywhere(List<Expression> batch) {
        return flowOver(order.blocks(), batch, markOperands(batch));
    }

    /// The same over only the blocks from which a value of one of them could be carried to an evaluation.
    ///
    /// @param fromEntry whether to go on above all the evaluations, where no value is available or worth computing
    public ExpressionFlow whereWanted(List<Expression> batch, boolean fromEntry) {
        IntList operands = markOperands(batch);
        int floor = fromEntry ? 0 : order.floor(batch.getFirst().model().block());
        IntList region = new IntList();
        BitSet pending = new BitSet();
        for (int bit = 0; bit < batch.size(); bit++) {
            for (Run run : batch.get(bit).runs()) {
                if (run.upwardExposed) {
                    want(run.block(), 1L << bit, floor, region, pending);
                }
            }
        }
        List<Block> blocks = order.blocks();
        for (int at = pending.length() - 1; at >= 0; at = nextBackwards(pending, at)) {
            pending.clear(at);
            Block block = blocks.get(floor + at);
            for (int i = 0; i < block.predecessorCount(); i++) {
                Block source = block.predecessor(i);
                want(source, wanted[block.id()] & ~killedIn(source, operands), floor, region, pending);
            }
        }
        int[] positions = region.toArray();
        Arrays.sort(positions);
        List<Block> chosen = new ArrayList<>(positions.length);
        for (int position : positions) {
            chosen.add(blocks.get(position));
        }
        return flowOver(chosen, batch, operands);
    }

    /// Finishes a sweep before it starts another.
    private static int nextBackwards(BitSet pending, int at) {
        int earlier = pending.previousSetBit(at);
        return earlier >= 0 ? earlier : pending.length() - 1;
    }

    private void want(Block block, long expressions, int floor, IntList region, BitSet pending) {
        int position = order.position(block);
        if (nodes[block.id()] == FlowGraph.OUTSIDE) {
            nodes[block.id()] = 0;
            region.add(position);
        }
        if ((expressions & ~wanted[block.id()]) != 0 && position >= floor) {
            wanted[block.id()] |= expressions;
            pending.set(position - floor);
        }
    }

    /// Notes which expressions read each register, and returns those registers.
    private IntList markOperands(List<Expression> batch) {
        IntList operands = new IntList();
        for (int bit = 0; bit < batch.size(); bit++) {
            for (Value operand : batch.get(bit).model().operands()) {
                if (operand instanceof Register register) {
                    if (readers[register.id()] == 0) {
                        operands.add(register.id());
                    }
                    readers[register.id()] |= 1L << bit;
                }
            }
        }
        return operands;
    }

    /// Goes through whichever is shorter, the block's assignments or the batch's operands.
    private long killedIn(Block block, IntList operands) {
        int[] results = assigned[block.id()];
        long killed = 0;
        if (results.length <= operands.size()) {
            for (int result : results) {
                killed |= readers[result];
            }
        } else {
            for (int i = 0; i < operands.size(); i++) {
                killed |= Arrays.binarySearch(results, operands.get(i)) >= 0 ? readers[operands.get(i)] : 0;
            }
        }
        return killed;
    }

    private ExpressionFlow flowOver(List<Block> blocks, List<Expression> batch, IntList operands) {
        for (int node = 0; node < blocks.size(); node++) {
            nodes[blocks.get(node).id()] = node;
        }
        ExpressionFlow flow = new ExpressionFlow(new FlowGraph(blocks, nodes, order));
        long ordered = 0;
        for (int bit = 0; bit < batch.size(); bit++) {
            ordered |= isOrdered(batch.get(bit)) ? 1L << bit : 0;
            for (Run run : batch.get(bit).runs()) {
                flow.add(run, nodes[run.block().id()], 1L << bit);
            }
        }
        for (int node = 0; node < blocks.size(); node++) {
            int id = blocks.get(node).id();
            flow.killed[node] = killedIn(blocks.get(node), operands);
            flow.blocked[node] = endless[id] ? Dataflow.ALL : stopsTraps[id] ? ordered : Dataflow.NONE;
            nodes[id] = FlowGraph.OUTSIDE;
            wanted[id] = 0;
        }
        for (int i = 0; i < operands.size(); i++) {
            readers[operands.get(i)] = 0;
        }
        return flow;
    }
}
