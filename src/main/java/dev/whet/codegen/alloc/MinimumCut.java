package dev.whet.codegen.alloc;

import java.util.Arrays;

/// Chooses a set of nodes so as to make the most of their gains, less the cost of the arcs that leave the set.
///
/// That is a minimum cut. Each round grows a breadth-first forest from the nodes that have gain left, and sends down it
/// as much flow as it will carry. On graphs shaped like control flow a few rounds reach the optimum; after
/// [#MAX_ROUNDS] the answer is merely good. Of equally good sets it chooses the smallest.
final class MinimumCut {
    private static final int MAX_ROUNDS = 24;
    private static final int NONE = -1;
    private static final int ROOT = -2;
    /// What is left of a capacity after this share of it has been used is rounding error.
    private static final float NEARLY_ALL = 0.999f;

    private int nodeCount;
    private int arcCount;
    /// By node: gain that has not yet flowed away, or, if negative, room for more.
    private float[] excess = {};

    private int[] firstArc = {};
    /// By node: the arc that the forest reaches it by, `ROOT` or `NONE`.
    private int[] reachedBy = {};

    private int[] queue = {};
    private float[] demand = {};
    /// By arc. Arcs come in opposite pairs, so `arc ^ 1` is the way back.
    private float[] capacity = new float[16];

    private int[] head = new int[16];
    private int[] nextArc = new int[16];

    void reset(int nodes) {
        if (nodes > excess.length) {
            excess = new float[2 * nodes];
            firstArc = new int[2 * nodes];
            reachedBy = new int[2 * nodes];
            queue = new int[2 * nodes];
            demand = new float[2 * nodes];
        }
        nodeCount = nodes;
        arcCount = 0;
        Arrays.fill(excess, 0, nodes, 0);
        Arrays.fill(firstArc, 0, nodes, NONE);
    }

    /// Adds to what choosing the node gains, which may be negative.
    void addGain(int node, float gain) {
        excess[node] += gain;
    }

    /// Charges `leaving` if only `from` is chosen, and `entering` if only `to` is.
    void connect(int from, int to, float leaving, float entering) {
        if (arcCount == head.length) {
            capacity = Arrays.copyOf(capacity, 2 * arcCount);
            head = Arrays.copyOf(head, 2 * arcCount);
            nextArc = Arrays.copyOf(nextArc, 2 * arcCount);
        }
        addArc(from, to, leaving);
        addArc(to, from, entering);
    }

    private void addArc(int from, int to, float cost) {
        head[arcCount] = to;
        capacity[arcCount] = cost;
        nextArc[arcCount] = firstArc[from];
        firstArc[from] = arcCount++;
    }

    /// Makes the choice, and gives its net gain.
    float solve() {
        int reached = growForest();
        for (int round = 0; round < MAX_ROUNDS && gatherDemand(reached); round++) {
            sendFlow(reached);
            reached = growForest();
        }
        float gain = 0;
        for (int i = 0; i < reached; i++) {
            gain += excess[queue[i]];
        }
        return gain;
    }

    boolean isChosen(int node) {
        return reachedBy[node] != NONE;
    }

    private int growForest() {
        int reached = 0;
        for (int node = 0; node < nodeCount; node++) {
            reachedBy[node] = excess[node] > 0 ? ROOT : NONE;
            if (excess[node] > 0) {
                queue[reached++] = node;
            }
        }
        for (int i = 0; i < reached; i++) {
            int node = queue[i];
            demand[node] = Math.max(0, -excess[node]);
            for (int arc = firstArc[node]; arc != NONE; arc = nextArc[arc]) {
                if (capacity[arc] > 0 && reachedBy[head[arc]] == NONE) {
                    reachedBy[head[arc]] = arc;
                    queue[reached++] = head[arc];
                }
            }
        }
        return reached;
    }

    /// Finds how much each subtree can take in, and says whether any can.
    private boolean gatherDemand(int reached) {
        boolean any = false;
        for (int i = reached - 1; i >= 0 && reachedBy[queue[i]] != ROOT; i--) {
            int node = queue[i];
            int arc = reachedBy[node];
            demand[node] = Math.min(demand[node], capacity[arc]);
            demand[head[arc ^ 1]] += demand[node];
            any |= demand[node] > 0;
        }
        return any;
    }

    private void sendFlow(int reached) {
        for (int i = 0; i < reached; i++) {
            int node = queue[i];
            int arc = reachedBy[node];
            if (arc == ROOT) {
                continue;
            }
            int parent = head[arc ^ 1];
            float flow = Math.min(demand[node], excess[parent]);
            if (flow > 0) {
                excess[parent] = less(excess[parent], flow);
                capacity[arc] = less(capacity[arc], flow);
                capacity[arc ^ 1] += flow;
                excess[node] = flow <= -excess[node] ? -less(-excess[node], flow) : excess[node] + flow;
            }
        }
    }

    private static float less(float amount, float flow) {
        return flow >= amount * NEARLY_ALL ? 0 : amount - flow;
    }
}
