package dev.whet.opt.profile;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Frequencies;
import dev.whet.analysis.Heat;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.opt.Remarks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Turns a profile's counts into the weights of edges and each function's [Heat], and calls directly where a hot
/// indirect call mostly reached one function (Calder and Grunwald, "Reducing Indirect Function Call Overhead in C++
/// Programs", 1994).
///
///     p(x)     =>     if p == f: f(x) else: p(x)
///
/// Weights are probabilities, so they stay right when a block is copied or inlined. They only ever choose between
/// correct translations. A function whose code has changed since it was measured is left to estimation.
public final class ApplyProfile {
    /// How well the profile fitted a module.
    ///
    /// @param stale the functions that have changed since they were measured
    public record Fit(int measured, List<Function> stale) {}

    /// What an edge that was never taken counts as. Weights must be positive, and its target must still seem unrun.
    private static final double UNTAKEN_COUNT = 0.01;

    private static final double DOMINANT_SHARE = 0.5;

    private ApplyProfile() {}

    public static Fit to(Module module, Profile profile, Remarks remarks) {
        int measured = 0;
        List<Function> stale = new ArrayList<>();
        for (Probes probes : Probes.of(module)) {
            double[] counts = profile.countsOf(probes);
            if (counts != null) {
                apply(probes, counts, profile.hotCount(), remarks);
                measured++;
            } else if (profile.knows(probes)) {
                stale.add(probes.function);
            }
        }
        return new Fit(measured, stale);
    }

    private static void apply(Probes probes, double[] counts, double hotCount, Remarks remarks) {
        probes.function.attach(Heat.class, new Heat(counts[0], hotCount));
        int next = 1;
        double[] branchRuns = new double[probes.branches.size()];
        for (int i = 0; i < branchRuns.length; i++) {
            Block block = probes.branches.get(i);
            branchRuns[i] = weigh(block, Arrays.copyOfRange(counts, next, next + block.successorCount()));
            next += block.successorCount();
        }
        probes.function.attach(Heat.class, new Heat(effectiveCalls(probes, counts[0], branchRuns), hotCount));
        for (Probes.IndirectCall site : probes.indirectCalls) {
            double runs = counts[next++];
            for (Function candidate : site.candidates()) {
                double hits = counts[next++];
                if (hits >= hotCount && hits > DOMINANT_SHARE * runs) {
                    remarks.applied(site.call(), "called '%s' directly when it is the target", candidate.name());
                    weigh(promote(site.call(), candidate), hits, Math.max(0, runs - hits));
                }
            }
        }
    }

    /// Enough calls that no block seems to have run less often than it did. That is more than there were if weights
    /// cannot explain the counts, as in a loop with two entries or one that only `longjmp` leaves.
    private static double effectiveCalls(Probes probes, double calls, double[] branchRuns) {
        Frequencies frequencies = Frequencies.of(probes.function);
        for (int i = 0; i < branchRuns.length; i++) {
            float frequency = frequencies.of(probes.branches.get(i));
            calls = frequency > 0 ? Math.max(calls, branchRuns[i] / frequency) : calls;
        }
        return calls;
    }

    /// Returns how often the block ran. A branch that never ran keeps its estimates. One that did no longer
    /// needs the programmer's guess.
    private static double weigh(Block block, double... counts) {
        double total = Arrays.stream(counts).sum();
        for (int i = 0; total > 0 && i < counts.length; i++) {
            Edge edge = block.outEdge(i);
            edge.setWeight(Heat.weight(Math.max(counts[i], UNTAKEN_COUNT) / total));
            edge.setUnlikely(false);
        }
        return total;
    }

    /// Returns the block that tests the pointer. Outside SSA, both calls can assign the one result.
    private static Block promote(Instruction call, Function target) {
        Block head = call.block();
        Block rest = head.splitBefore(requireNonNull(call.next()));
        Block indirect = head.splitBefore(call);
        Block direct = head.function().newBlock();
        Builder builder = new Builder(head);
        builder.setPosition(call.position());
        builder.branch(builder.binary(Op.EQ, call.operand(0), target.address()), direct, indirect);

        builder.moveToEnd(direct);
        builder.insert(call.copy(call.hasResult() ? call.result() : null, call.operands()))
                .setOperand(0, target.address());
        builder.jump(rest);
        builder.moveToEnd(indirect);
        builder.jump(rest);
        return head;
    }
}
