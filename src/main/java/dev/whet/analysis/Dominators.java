package dev.whet.analysis;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The dominator tree of a function's reachable blocks, with constant-time dominance queries.
///
/// Uses the semi-NCA algorithm (Georgiadis, "Linear-Time Algorithms for Dominators and Related Problems", 2005), which
/// stays near-linear on the long chains and wide joins of generated code.
public final class Dominators {
    private final @Nullable Block[] parent;
    private final Block[] preorder;
    /// By block id: the block's index in `preorder`, and the index just past its subtree.
    private final int[] enter;

    private final int[] leave;
    private final int[] depth;

    public static Dominators of(Function function) {
        return function.cached(Dominators.class, Dominators::new);
    }

    private Dominators(Function function) {
        int count = function.blockCount();
        List<Block> order = function.reversePostorder();
        parent = new SemiNca(function).immediateDominators();
        preorder = new Block[order.size()];
        enter = new int[count];
        leave = new int[count];
        depth = new int[count];
        number(order);
    }

    /// Numbers the tree without recursion. Siblings keep their reverse postorder.
    private void number(List<Block> order) {
        int[] size = new int[enter.length];
        for (int i = order.size() - 1; i > 0; i--) {
            Block block = order.get(i);
            size[parent(block).id()] += ++size[block.id()];
        }
        Arrays.fill(enter, -1);
        preorder[0] = order.getFirst();
        enter[0] = 0;
        leave[0] = 1;
        for (int i = 1; i < order.size(); i++) {
            Block block = order.get(i);
            int id = block.id();
            int above = parent(block).id();
            enter[id] = leave[above];
            leave[above] += size[id];
            leave[id] = enter[id] + 1;
            depth[id] = depth[above] + 1;
            preorder[enter[id]] = block;
        }
    }

    /// The immediate dominator of a reachable block other than the entry.
    public Block parent(Block block) {
        return requireNonNull(parent[block.id()]);
    }

    public boolean isReachable(Block block) {
        return enter[block.id()] >= 0;
    }

    /// Whether every path to `block` passes `dominator`. A block dominates itself.
    public boolean dominates(Block dominator, Block block) {
        int index = enter[block.id()];
        return enter[dominator.id()] <= index && index < leave[dominator.id()];
    }

    /// The number of blocks above this one in the tree.
    public int depth(Block block) {
        return depth[block.id()];
    }

    /// The reachable blocks, each directly followed by those that it dominates. In a reducible graph a block also comes
    /// after all its predecessors, back edges aside.
    public List<Block> preorder() {
        return Arrays.asList(preorder);
    }

    /// The block's index in [#preorder].
    public int preorderIndex(Block block) {
        return enter[block.id()];
    }

    /// The lowest block that dominates both.
    public Block common(Block first, Block second) {
        Block candidate = depth(first) < depth(second) ? first : second;
        while (!dominates(candidate, first) || !dominates(candidate, second)) {
            candidate = parent(candidate);
        }
        return candidate;
    }

    /// Works on depth-first numbers, which start at 1 so that 0 can mean "none".
    private static final class SemiNca {
        private final int[] number;
        private final Block[] vertex;
        private final int[] treeParent;
        private final int[] ancestor;
        private final int[] semi;
        private final int[] label;
        private final int[] path;
        private int visited;

        SemiNca(Function function) {
            int size = function.blockCount() + 1;
            number = new int[size];
            vertex = new Block[size];
            treeParent = new int[size];
            ancestor = new int[size];
            semi = new int[size];
            label = new int[size];
            path = new int[size];
            search(function.entry());
        }

        private void search(Block entry) {
            int[] nextSuccessor = new int[number.length];
            int current = visit(entry, 0);
            while (current != 0) {
                Block block = vertex[current];
                if (nextSuccessor[current] == block.successorCount()) {
                    current = treeParent[current];
                    continue;
                }
                Block successor = block.successor(nextSuccessor[current]++);
                if (number[successor.id()] == 0) {
                    current = visit(successor, current);
                }
            }
        }

        private int visit(Block block, int from) {
            number[block.id()] = ++visited;
            vertex[visited] = block;
            treeParent[visited] = from;
            semi[visited] = visited;
            label[visited] = visited;
            return visited;
        }

        @Nullable
        Block[] immediateDominators() {
            for (int node = visited; node > 1; node--) {
                Block block = vertex[node];
                for (int i = 0; i < block.predecessorCount(); i++) {
                    int predecessor = number[block.predecessor(i).id()];
                    if (predecessor != 0) {
                        semi[node] = Math.min(semi[node], leastSemiAbove(predecessor));
                    }
                }
                label[node] = semi[node];
                ancestor[node] = treeParent[node];
            }
            @Nullable Block[] result = new Block[number.length - 1];
            int[] dominator = treeParent;
            for (int node = 2; node <= visited; node++) {
                while (dominator[node] > semi[node]) {
                    dominator[node] = dominator[dominator[node]];
                }
                result[vertex[node].id()] = vertex[dominator[node]];
            }
            return result;
        }

        private int leastSemiAbove(int node) {
            int length = 0;
            for (int step = node; ancestor[ancestor[step]] != 0; step = ancestor[step]) {
                path[length++] = step;
            }
            while (length > 0) {
                int step = path[--length];
                label[step] = Math.min(label[step], label[ancestor[step]]);
                ancestor[step] = ancestor[ancestor[step]];
            }
            return label[node];
        }
    }
}
