package dev.whet.analysis;

import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import java.util.Arrays;
import java.util.List;

/// Estimates how often each block runs in one call, from the shape of the graph and its edges' hints.
/// An edge that has a weight, as from a profile, needs no estimate.
///
/// Each branch gets probabilities from heuristics in the manner of Ball and Larus ("Branch Prediction for Free", 1993).
/// It reads no machine opcodes, so it works before and after selection, though it knows more before.
public final class Frequencies {
    private static final float ITERATIONS = 8;
    private static final float UNLIKELY_WEIGHT = 0.01f;
    private static final float EXIT_WEIGHT = 1 / (ITERATIONS - 1);
    private static final float EQUAL_WEIGHT = 0.6f;
    private static final float GUARD_WEIGHT = 3;
    private static final float CALL_WEIGHT = 0.5f;
    private static final float LEAST = 1e-12f;
    private static final float GREATEST = 1e12f;

    private final Loops loops;
    private final float[] frequency;
    private final float[] totalWeight;
    private final boolean[] cold;
    /// By block: the factor by which its contents make a branch to it likelier.
    private final float[] appeal;

    public static Frequencies of(Function function) {
        return function.cached(Frequencies.class, Frequencies::new);
    }

    private Frequencies(Function function) {
        int count = function.blockCount();
        List<Block> order = function.reversePostorder();
        loops = Loops.of(function);
        frequency = new float[count];
        totalWeight = new float[count];
        cold = new boolean[count];
        appeal = new float[count];
        for (int i = order.size() - 1; i >= 0; i--) {
            cold[order.get(i).id()] = leadsOnlyToColdCode(order.get(i));
            appeal[order.get(i).id()] = appealOf(order.get(i));
        }
        for (Block block : order) {
            for (int i = 0; i < block.successorCount(); i++) {
                totalWeight[block.id()] += weight(block.outEdge(i));
            }
        }
        propagate(order, repeatCounts(count, Heat.isMeasured(function)));
    }

    /// How often the block runs for each run of the entry.
    public float of(Block block) {
        return frequency[block.id()];
    }

    public float of(Edge edge) {
        return of(edge.source()) * probability(edge);
    }

    /// How often the loop is entered.
    public float into(Loop loop) {
        Block header = loop.header();
        float entries = 0;
        for (int i = 0; i < header.predecessorCount(); i++) {
            entries += loop.contains(header.predecessor(i)) ? 0 : of(header.inEdge(i));
        }
        return entries;
    }

    /// The chance that the edge is taken once its source runs.
    public float probability(Edge edge) {
        return weight(edge) / totalWeight[edge.source().id()];
    }

    /// Whether every path from the block ends in a trap or calls a cold function.
    public boolean isCold(Block block) {
        return cold[block.id()];
    }

    private boolean leadsOnlyToColdCode(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            Op op = instruction.op();
            if (op == Op.UNREACHABLE || op == Op.TRAP || instruction.calls(Function.Attribute.COLD)) {
                return true;
            }
        }
        for (int i = 0; i < block.successorCount(); i++) {
            if (!cold[block.successor(i).id()]) {
                return false;
            }
        }
        return block.successorCount() > 0;
    }

    /// A loop's guard usually lets it run, and a call that a branch can skip is usually the slow path.
    private float appealOf(Block block) {
        if (block.predecessorCount() != 1) {
            return 1;
        }
        if (block.successorCount() == 1 && loops.depth(block.successor(0)) > loops.depth(block)) {
            return GUARD_WEIGHT;
        }
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.op() == Op.CALL) {
                return CALL_WEIGHT;
            }
        }
        return 1;
    }

    /// How often the edge is taken, in proportion to the others from its source.
    public float weight(Edge edge) {
        if (edge.weight() > 0) {
            return edge.weight();
        }
        Block source = edge.source();
        if (edge.isUnlikely() || cold[edge.target().id()]) {
            return UNLIKELY_WEIGHT;
        }
        Loop loop = loops.innermostAround(source);
        if (loop != null && !loop.contains(edge.target())) {
            return EXIT_WEIGHT;
        }
        if (source.successorCount() > 2) {
            return 1;
        }
        if (loops.depth(edge.target()) > loops.depth(source)) {
            return GUARD_WEIGHT;
        }
        return (isTakenOnEquality(edge) ? EQUAL_WEIGHT : 1)
                * appeal[edge.target().id()];
    }

    private static boolean isTakenOnEquality(Edge edge) {
        Instruction terminator = edge.source().terminator();
        if (terminator.op() != Op.BRANCH) {
            return false;
        }
        boolean taken = edge.source().outEdge(0).equals(edge);
        return terminator.operand(0).definedBy(taken ? Op.EQ : Op.NE) != null;
    }

    /// For each header, how often it runs per entry to its loop, so that as much flow leaves the loop as enters it (Wu
    /// and Larus, "Static Branch Frequency and Program Profile Analysis", 1994).
    private float[] repeatCounts(int count, boolean measured) {
        float[] repeats = new float[count];
        Arrays.fill(repeats, 1);
        for (Loop loop : loops.innermostFirst()) {
            propagate(loop.blocks(), repeats);
            Block header = loop.header();
            float returning = 0;
            for (int i = 0; i < header.predecessorCount(); i++) {
                if (loop.contains(header.predecessor(i))) {
                    returning += of(header.inEdge(i));
                }
            }
            float leaving = measured ? flowOutOf(loop) : 0;
            repeats[header.id()] = 1 / (leaving > LEAST ? leaving : Math.max(1 - returning, UNLIKELY_WEIGHT));
        }
        return repeats;
    }

    /// A measured loop may leave so rarely that subtracting what stays would lose the answer.
    private float flowOutOf(Loop loop) {
        float leaving = 0;
        for (Block block : loop.blocks()) {
            for (int i = 0; i < block.successorCount(); i++) {
                leaving += loop.contains(block.successor(i)) ? 0 : of(block.outEdge(i));
            }
        }
        return leaving;
    }

    /// Sends one unit of flow forward from the first of `blocks`, which are in reverse postorder.
    private void propagate(List<Block> blocks, float[] repeats) {
        for (Block block : blocks) {
            frequency[block.id()] = 0;
        }
        frequency[blocks.getFirst().id()] = 1;
        for (int index = 1; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            float arriving = 0;
            for (int i = 0; i < block.predecessorCount(); i++) {
                if (of(block.predecessor(i)) > 0) {
                    arriving += of(block.inEdge(i));
                }
            }
            frequency[block.id()] = Math.clamp(arriving * repeats[block.id()], LEAST, GREATEST);
        }
    }
}
