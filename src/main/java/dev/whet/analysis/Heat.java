package dev.whet.analysis;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import java.util.List;

/// What a profile says of a function. With the weights of its edges, that gives a count for any block, however passes
/// have changed the graph since.
///
/// @param calls how often the function was entered
/// @param hotCount the least count of the code in which the whole program spent nearly all its time
public record Heat(double calls, double hotCount) {
    /// Counts are rebuilt from probabilities, so a block that never ran comes out a little above zero.
    private static final double NEVER = 0.5;

    /// Zero would mean that the edge has no weight.
    private static final double LEAST_WEIGHT = 1e-12;

    /// The weight of an edge that is taken with this probability.
    public static float weight(double probability) {
        return (float) Math.max(probability, LEAST_WEIGHT);
    }

    /// Leaves a block's branch to estimation, since a pass has changed how often it goes each way.
    public static void forget(Block block) {
        for (int i = 0; i < block.successorCount(); i++) {
            block.outEdge(i).setWeight(0);
        }
    }

    public static boolean isMeasured(Function function) {
        return function.attachment(Heat.class) != null;
    }

    /// Whether a profile shows that the block matters to the program's speed.
    public static boolean isHot(Block block) {
        Heat heat = block.function().attachment(Heat.class);
        return heat != null && heat.count(block) >= heat.hotCount;
    }

    /// Whether a profile shows that the block did not run.
    public static boolean neverRan(Block block) {
        Heat heat = block.function().attachment(Heat.class);
        return heat != null && heat.count(block) < NEVER;
    }

    /// For each loop, how often its header ran each time that it was entered, or infinity if that was not measured.
    public static double[] iterations(List<Loop> loops) {
        double[] iterations = new double[loops.size()];
        for (int i = 0; i < iterations.length; i++) {
            iterations[i] = iterations(loops.get(i));
        }
        return iterations;
    }

    private static double iterations(Loop loop) {
        Block header = loop.header();
        if (!isMeasured(header.function())) {
            return Double.POSITIVE_INFINITY;
        }
        if (neverRan(header)) {
            return 0;
        }
        Frequencies frequencies = Frequencies.of(header.function());
        boolean isEstimate = header.successorCount() > 1 && header.outEdge(0).weight() == 0;
        return isEstimate ? Double.POSITIVE_INFINITY : frequencies.of(header) / frequencies.into(loop);
    }

    private double count(Block block) {
        return calls * Frequencies.of(block.function()).of(block);
    }
}
