package dev.whet.codegen.alloc;

import dev.whet.analysis.IntList;
import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the most profitable part of an interval that some register is free to hold, taking the rest to be in memory.
///
/// The interval becomes a graph. Its nodes are the steps that mention the variable, and the ends of the blocks that it
/// is live in; its links follow control flow. Choosing a node gains what its occurrences save, and a link with only one
/// end chosen costs a store or a reload. The best choice is a [MinimumCut], so spill code lands on the coldest edges
/// that will do: around a loop, or beside a call that is rarely reached. LLVM's greedy allocator poses the same problem
/// to a Hopfield network.
final class RegionSplitter {
    /// How many of the registers with the least interference get a full solution.
    private static final int SOLVED_CANDIDATES = 3;
    /// A register with this many times the least interference gets none.
    private static final float HOPELESS_FACTOR = 4;
    /// A move on a critical edge also costs a jump.
    private static final float CRITICAL_EDGE_FACTOR = 1.3f;

    /// The part of an interval that should have `register`, as cuts for [Interval#split], and what that would gain.
    record Region(int register, IntList cuts, float gain) {}

    private static final class Node {
        final int index;
        /// The interval's points in this node: one step's, or those of a whole block that never mentions it.
        final int start;

        int end;
        float gain;
        /// The frequency of the link from the previous node, if the value flows on from it within a block.
        float inflow;

        boolean obstructed;
        /// Whether the register is taken somewhere between the previous node and this one.
        boolean inflowObstructed;

        Node(int index, int start, int end) {
            this.index = index;
            this.start = start;
            this.end = end;
        }
    }

    /// An edge of the control-flow graph along which the interval goes on.
    private record Link(Node from, Node to, float frequency) {}

    private final Timeline timeline;
    private final Occupancy occupancy;
    private final MinimumCut cut;
    private final Interval interval;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();
    /// The start of each node, for finding it.
    private final IntList starts = new IntList();

    private int nextOccurrence;

    RegionSplitter(Timeline timeline, Occupancy occupancy, MinimumCut cut, Interval interval) {
        this.timeline = timeline;
        this.occupancy = occupancy;
        this.cut = cut;
        this.interval = interval;
        Segments segments = interval.segments;
        for (int i = 0; i < segments.count(); i++) {
            for (int start = segments.start(i); start < segments.end(i); ) {
                int end = Math.min(segments.end(i), timeline.end(timeline.blockAt(start)));
                addNodes(start, end);
                start = end;
            }
        }
        int[] sortedStarts = starts.toArray();
        for (Node node : nodes) {
            linkAcrossEdges(node, sortedStarts);
        }
    }

    int size() {
        return nodes.size() + links.size();
    }

    /// Adds the nodes for a range of points within one block.
    private void addNodes(int start, int end) {
        Block block = timeline.blockAt(start);
        float frequency = timeline.frequencies.of(block);
        Node node = enter(start, end, frequency);
        boolean mentioned = false;
        List<Occurrence> occurrences = interval.occurrences;
        for (; nextOccurrence < occurrences.size() && occurrences.get(nextOccurrence).point < end; nextOccurrence++) {
            Occurrence occurrence = occurrences.get(nextOccurrence);
            if (occurrence.point >= node.end) {
                node = addNode(Timeline.stepOf(occurrence.point), end, frequency);
            }
            node.gain += occurrence.gain();
            mentioned = true;
        }
        if (!mentioned) {
            node.end = end;
        } else if (node.end < end) {
            node = addNode(Timeline.stepOf(end - 1), end, frequency);
        }
        if (end % Timeline.STEP == 0 && end != timeline.end(block) && interval.web.segments.covers(end)) {
            node.gain -= storeCost(frequency);
        }
    }

    private Node enter(int start, int end, float frequency) {
        if (!nodes.isEmpty() && nodes.getLast().end > Timeline.stepOf(start)) {
            // The web dies and is defined again within one step, which cannot be divided.
            Node node = nodes.getLast();
            node.end = Timeline.stepOf(start) + Timeline.STEP;
            return node;
        }
        Node node = addNode(start, end, 0);
        if (start % Timeline.STEP == Timeline.BEFORE && !timeline.isLabel(start)) {
            node.gain -= frequency;
        }
        return node;
    }

    private Node addNode(int start, int limit, float inflow) {
        Node node = new Node(nodes.size(), start, Math.min(limit, Timeline.stepOf(start) + Timeline.STEP));
        node.inflow = inflow;
        nodes.add(node);
        starts.add(start);
        return node;
    }

    /// Where the web goes on in another interval, that one is taken to be in memory.
    private void linkAcrossEdges(Node node, int[] sortedStarts) {
        Block block = timeline.blockAt(node.start);
        if (timeline.isLabel(node.start) && interval.generation > 0) {
            for (int i = 0; i < block.predecessorCount(); i++) {
                int exit = timeline.end(block.predecessor(i)) - 1;
                if (!interval.segments.covers(exit) && interval.web.segments.covers(exit)) {
                    node.gain -= frequencyOf(block.inEdge(i));
                }
            }
        }
        for (int i = 0; node.end == timeline.end(block) && i < block.successorCount(); i++) {
            int label = timeline.start(block.successor(i));
            int found = Arrays.binarySearch(sortedStarts, label + Timeline.READ);
            int index = found >= 0 ? found : -found - 2;
            if (index >= 0 && sortedStarts[index] >= label) {
                links.add(new Link(node, nodes.get(index), frequencyOf(block.outEdge(i))));
            } else if (interval.generation > 0 && interval.web.segments.covers(label + Timeline.READ)) {
                node.gain -= storeCost(frequencyOf(block.outEdge(i)));
            }
        }
    }

    private float frequencyOf(Edge edge) {
        return timeline.frequencies.of(edge) * (edge.isCritical() ? CRITICAL_EDGE_FACTOR : 1);
    }

    /// A store can always be made at the definitions instead.
    private float storeCost(float frequency) {
        return interval.web.constant != null ? 0 : Math.min(frequency, interval.web.definitionFrequency);
    }

    /// The best region in any of the registers, if one gains anything. Earlier registers win ties.
    @Nullable
    Region bestRegion(IntList registers) {
        long[] ranked = new long[registers.size()];
        float least = Float.MAX_VALUE;
        for (int i = 0; i < ranked.length; i++) {
            float harm = markObstructions(registers.get(i), least * HOPELESS_FACTOR);
            least = Math.min(least, harm);
            ranked[i] = (long) Float.floatToIntBits(harm) << Integer.SIZE | i;
        }
        Arrays.sort(ranked);
        Region best = null;
        for (int i = 0; i < Math.min(ranked.length, SOLVED_CANDIDATES); i++) {
            if (i > 0 && ranked[i] >>> Integer.SIZE == ranked[i - 1] >>> Integer.SIZE) {
                // Equal harm nearly always means the same obstructions.
                continue;
            }
            int register = registers.get((int) ranked[i]);
            if (markObstructions(register, least * HOPELESS_FACTOR) > least * HOPELESS_FACTOR) {
                break;
            }
            float gain = solve();
            if (gain > (best == null ? 0 : best.gain * 1.001f)) {
                best = new Region(register, chosenCuts(), gain);
            }
        }
        return best;
    }

    /// Notes where the register is taken, and gives a rough measure of the harm. Gives up once that passes `limit`.
    private float markObstructions(int register, float limit) {
        float harm = 0;
        Node previous = nodes.getFirst();
        int end = interval.segments.end();
        int obstacle = -1;
        for (Node node : nodes) {
            int from = node.inflow > 0 ? previous.end : node.start;
            obstacle = obstacle < from ? occupancy.firstObstacle(register, interval, from, end) : obstacle;
            node.inflowObstructed = obstacle < node.start;
            obstacle = obstacle < node.start ? occupancy.firstObstacle(register, interval, node.start, end) : obstacle;
            node.obstructed = obstacle < node.end;
            if (node.obstructed) {
                harm += node.gain > 0 ? node.gain : Math.min(timeline.frequencyAt(node.start), interval.gain) / 2;
            } else if (node.inflowObstructed && !previous.obstructed) {
                harm += node.inflow;
            }
            if (harm > limit) {
                break;
            }
            previous = node;
        }
        return Math.max(0, harm);
    }

    private float solve() {
        cut.reset(nodes.size());
        for (Node node : nodes) {
            if (!node.obstructed) {
                cut.addGain(node.index, node.gain);
            }
            if (node.inflow > 0) {
                connect(nodes.get(node.index - 1), node, node.inflow, node.inflowObstructed);
            }
        }
        for (Link link : links) {
            connect(link.from, link.to, link.frequency, false);
        }
        return cut.solve();
    }

    private void connect(Node from, Node to, float frequency, boolean obstructed) {
        if (!obstructed && !from.obstructed && !to.obstructed) {
            cut.connect(from.index, to.index, storeCost(frequency), frequency);
            return;
        }
        cut.addGain(from.index, from.obstructed ? 0 : -storeCost(frequency));
        cut.addGain(to.index, to.obstructed ? 0 : -frequency);
    }

    private IntList chosenCuts() {
        IntList cuts = new IntList();
        for (Node node : nodes) {
            if (!cut.isChosen(node.index)) {
                continue;
            }
            int end = Timeline.stepOf(node.end - 1) + Timeline.STEP;
            if (node.inflow > 0 && !node.inflowObstructed && cut.isChosen(node.index - 1)) {
                cuts.set(cuts.size() - 2, end);
            } else {
                cuts.add(Timeline.stepOf(node.start));
                cuts.add(end);
                cuts.add(1);
            }
        }
        return cuts;
    }
}
