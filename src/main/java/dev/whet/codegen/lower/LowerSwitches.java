package dev.whet.codegen.lower;

import dev.whet.analysis.Heat;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Cases;
import dev.whet.ir.Cases.Case;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Turns each `switch` into a search tree, balanced by probability, over comparisons, bit tests and jump tables (Sayle,
/// "A Superoptimizer Analysis of Multiway Branch Code Generation", 2008).
///
/// The only switches left are jump tables: their operand is an `i64` known to lie between 0 and the last case.
public final class LowerSwitches implements Pass {
    /// Up to this many clusters are tested one after another.
    private static final int LONGEST_CHAIN = 3;

    private static final float LEAST_WEIGHT = 1e-6f;
    private static final float DOMINANT_SHARE = 0.6f;

    @Override
    public void run(Function function, PassContext context) {
        boolean any = false;
        for (int id = function.blockCount() - 1; id >= 0; id--) {
            Block block = function.blocks().get(id);
            if (block.terminator().op() == Op.SWITCH) {
                new Lowering(block).run();
                any = true;
            }
        }
        if (any) {
            function.removeUnreachableBlocks();
        }
    }

    /// Builds the tests in new blocks, whose edges are modelled on the switch's own.
    private static final class Lowering {
        private static final int DEFAULT = 0;

        private final Block block;
        private final Value value;
        private final Builder builder;
        /// By successor: the probability of each of its cases.
        private final float[] caseWeight;

        private final List<Case> cases = new ArrayList<>();

        Lowering(Block block) {
            this.block = block;
            value = block.terminator().operand(0);
            builder = Builder.before(block.terminator());
            caseWeight = new float[block.successorCount()];
            normalizeCases(distinctSuccessors());
        }

        /// Maps each successor to the first that is as good, and gives those different blocks.
        private int[] distinctSuccessors() {
            int[] representative = new int[block.successorCount()];
            IdentityHashMap<Block, Integer> firstTo = new IdentityHashMap<>();
            for (int i = 0; i < representative.length; i++) {
                Integer first = firstTo.putIfAbsent(block.successor(i), i);
                boolean same = first != null && passSameValues(block.outEdge(first), block.outEdge(i));
                representative[i] = first != null && same ? first : i;
                if (first != null && !same) {
                    block.outEdge(i).split();
                }
                float weight = block.outEdge(i).weight();
                caseWeight[representative[i]] += weight > 0 ? weight : 1f / representative.length;
            }
            return representative;
        }

        private static boolean passSameValues(Edge first, Edge second) {
            for (Instruction phi = first.target().first(); phi != null && phi.isPhi(); phi = phi.next()) {
                if (!phi.operand(first.index()).equals(phi.operand(second.index()))) {
                    return false;
                }
            }
            return true;
        }

        /// Drops the cases that go where the default does, and joins neighbours with one target.
        private void normalizeCases(int[] representative) {
            int[] caseCount = new int[representative.length];
            for (Case range : block.terminator().cases().all()) {
                int successor = representative[range.successor()];
                Case last = cases.isEmpty() ? null : cases.getLast();
                if (last != null && last.successor() == successor && last.high() + 1 == range.low()) {
                    cases.set(cases.size() - 1, new Case(last.low(), range.high(), successor));
                } else if (successor != DEFAULT) {
                    cases.add(new Case(range.low(), range.high(), successor));
                    caseCount[successor]++;
                }
            }
            for (int i = 0; i < caseWeight.length; i++) {
                caseWeight[i] /= Math.max(1, caseCount[i]);
            }
        }

        void run() {
            if (cases.isEmpty()) {
                block.keepOnlySuccessor(DEFAULT);
                return;
            }
            long greatest = value.type().mask() >>> 1;
            Instruction definition = value.definition();
            boolean isExtended = definition != null && definition.op() == Op.ZEXT;
            Block root = startBlock();
            List<Cluster> clusters = Cluster.partition(cases);
            testDominantCase(clusters);
            search(
                    clusters,
                    isExtended ? 0 : ~greatest,
                    definition != null && isExtended
                            ? definition.operand(0).type().mask()
                            : greatest,
                    caseWeight[DEFAULT]);
            block.removeSuccessors();
            block.terminator().become(Op.JUMP);
            block.addSuccessor(root);
            block.absorbSuccessor();
        }

        /// A case that a profile shows to be the usual one gets a comparison of its own, ahead of the search.
        private void testDominantCase(List<Cluster> clusters) {
            if (!Heat.isMeasured(block.function()) || clusters.size() == cases.size()) {
                return;
            }
            float total = weightOf(clusters) + caseWeight[DEFAULT];
            for (Case range : cases) {
                float weight = caseWeight[range.successor()];
                if (weight > DOMINANT_SHARE * total) {
                    Block from = builder.block();
                    test(Cluster.partition(List.of(range)).getFirst(), 0);
                    weigh(from.addSuccessor(startBlock()), total - weight);
                    caseWeight[range.successor()] = 0;
                    return;
                }
            }
        }

        private Block startBlock() {
            Block next = block.function().newBlock();
            builder.moveToEnd(next);
            return next;
        }

        /// Finishes the current block with the search for a value known to lie from `low` to `high`.
        private void search(List<Cluster> clusters, long low, long high, float defaultWeight) {
            float total = weightOf(clusters);
            if (clusters.size() <= LONGEST_CHAIN) {
                chain(clusters, low, high, total, defaultWeight);
                return;
            }
            int middle = 1;
            float below = weightOf(clusters.getFirst());
            for (; middle < clusters.size() - 1 && 2 * below + weightOf(clusters.get(middle)) < total; middle++) {
                below += weightOf(clusters.get(middle));
            }
            long pivot = clusters.get(middle).low();
            Block from = builder.block();
            builder.emit(Op.BRANCH, Type.VOID, builder.binary(Op.SLT, value, pivot));
            weigh(from.addSuccessor(startBlock()), below + defaultWeight / 2);
            search(clusters.subList(0, middle), low, pivot - 1, defaultWeight / 2);
            weigh(from.addSuccessor(startBlock()), total - below + defaultWeight / 2);
            search(clusters.subList(middle, clusters.size()), pivot, high, defaultWeight / 2);
        }

        private void chain(List<Cluster> clusters, long low, long high, float total, float defaultWeight) {
            List<Cluster> likeliestFirst = new ArrayList<>(clusters);
            likeliestFirst.sort((first, second) -> Float.compare(weightOf(second), weightOf(first)));
            float remaining = total + defaultWeight;
            for (int i = 0; i < clusters.size(); i++) {
                Cluster cluster = likeliestFirst.get(i);
                boolean isLast = i == clusters.size() - 1;
                if (isLast && (isDefaultUnreachable() || (cluster.low() <= low && high <= cluster.high()))) {
                    dispatch(cluster, cluster.kind() == Cluster.Kind.RANGE ? value : minus(cluster.low()), remaining);
                    return;
                }
                remaining -= weightOf(cluster);
                Block from = builder.block();
                test(cluster, defaultWeight);
                weigh(
                        isLast ? from.addSuccessorLike(block.outEdge(DEFAULT)) : from.addSuccessor(startBlock()),
                        remaining);
            }
        }

        private boolean isDefaultUnreachable() {
            return block.successor(DEFAULT).firstAfterPhis().op() == Op.UNREACHABLE;
        }

        /// Ends the current block with a branch into the cluster. The caller adds the edge for a miss.
        private void test(Cluster cluster, float defaultWeight) {
            Block from = builder.block();
            long span = cluster.high() - cluster.low();
            Value offset = span == 0 ? value : minus(cluster.low());
            Value inside =
                    span == 0 ? builder.binary(Op.EQ, value, cluster.low()) : builder.binary(Op.ULE, offset, span);
            builder.emit(Op.BRANCH, Type.VOID, inside);
            if (cluster.kind() == Cluster.Kind.RANGE) {
                weigh(edgeTo(cluster.cases().getFirst().successor(), from), weightOf(cluster));
            } else {
                weigh(from.addSuccessor(startBlock()), weightOf(cluster));
                dispatch(cluster, offset, weightOf(cluster) + defaultWeight / 2);
            }
        }

        /// Finishes the current block, given that the value is `offset` into the cluster.
        private void dispatch(Cluster cluster, Value offset, float weight) {
            switch (cluster.kind()) {
                case RANGE -> {
                    builder.emit(Op.JUMP, Type.VOID);
                    edgeTo(cluster.cases().getFirst().successor(), builder.block());
                }
                case BITS -> testBits(cluster, offset, weight);
                case TABLE -> jumpThroughTable(cluster, builder.resize(offset, Type.I64, false), weight);
            }
        }

        private void testBits(Cluster cluster, Value offset, float weight) {
            Map<Integer, Long> masks = new LinkedHashMap<>();
            for (Case range : cluster.cases()) {
                long bits = (-1L >>> (Long.SIZE - 1 - (range.high() - range.low()))) << (range.low() - cluster.low());
                masks.merge(range.successor(), bits, Long::sum);
            }
            Value count = builder.resize(offset, Type.I64, false);
            float share = weightOf(cluster) / masks.size();
            int tested = 0;
            for (Map.Entry<Integer, Long> mask : masks.entrySet()) {
                Block from = builder.block();
                Value bit = builder.binary(Op.AND, builder.binary(Op.LSHR, Constant.i64(mask.getValue()), count), 1);
                builder.emit(Op.BRANCH, Type.VOID, builder.binary(Op.NE, bit, 0));
                weigh(edgeTo(mask.getKey(), from), share);
                tested++;
                weigh(
                        tested == masks.size() ? edgeTo(DEFAULT, from) : from.addSuccessor(startBlock()),
                        weight - tested * share);
            }
        }

        private void jumpThroughTable(Cluster cluster, Value index, float weight) {
            Block from = builder.block();
            Map<Integer, Integer> successors = new HashMap<>();
            if (hasHoles(cluster)) {
                weigh(edgeTo(DEFAULT, from), weight - weightOf(cluster));
            }
            List<Case> entries = new ArrayList<>();
            for (Case range : cluster.cases()) {
                Integer known = successors.putIfAbsent(range.successor(), from.successorCount());
                int successor = known != null ? known : from.successorCount();
                Edge edge = known != null ? from.outEdge(known) : edgeTo(range.successor(), from);
                weigh(edge, edge.weight() + caseWeight[range.successor()]);
                entries.add(new Case(range.low() - cluster.low(), range.high() - cluster.low(), successor));
            }
            builder.emit(Op.SWITCH, Type.VOID, index).setDetail(new Cases(entries));
        }

        private static boolean hasHoles(Cluster cluster) {
            long covered = 0;
            for (Case range : cluster.cases()) {
                covered += range.high() - range.low() + 1;
            }
            return covered <= cluster.high() - cluster.low();
        }

        private Value minus(long amount) {
            return amount == 0 ? value : builder.binary(Op.ADD, value, -amount);
        }

        private Edge edgeTo(int successor, Block from) {
            return from.addSuccessorLike(block.outEdge(successor));
        }

        private static void weigh(Edge edge, float weight) {
            edge.setWeight(Math.max(weight, LEAST_WEIGHT));
        }

        private float weightOf(List<Cluster> clusters) {
            float weight = 0;
            for (Cluster cluster : clusters) {
                weight += weightOf(cluster);
            }
            return weight;
        }

        private float weightOf(Cluster cluster) {
            float weight = 0;
            for (Case range : cluster.cases()) {
                weight += caseWeight[range.successor()];
            }
            return weight;
        }
    }
}
