package dev.whet.tree;

import dev.whet.tree.Transform.Listener;
import dev.whet.tree.Transform.Order;
import dev.whet.tree.Transform.Reach;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One run of a [Transform] over one tree. The path from the root is a chain of frames on the heap.
final class Walk<N> {
    /// One rewrite of an original node may set off this many more, and [#REWRITES_PER_NODE] for each node of the tree.
    private static final int FREE_REWRITES = 10_000;

    private static final int REWRITES_PER_NODE = 4;

    /// A place in the tree, while the node in it is being visited.
    private final class Frame {
        final @Nullable Frame parent;
        final int depth;

        @Nullable
        N node;
        /// Whether a rewrite here or above may have built `node`.
        boolean derived;
        /// The node that a top-down rewrite took out of this place.
        @Nullable
        N displaced;

        boolean finished;
        List<? extends N> children = List.of();
        int next;
        /// What the children became, once one of them has changed.
        @Nullable
        List<@Nullable N> results;

        boolean lostChild;

        Frame(@Nullable Frame parent, N node) {
            this.parent = parent;
            this.depth = parent == null ? 0 : parent.depth + 1;
            this.derived = parent != null && parent.derived;
            this.node = node;
        }

        void accept(@Nullable N result) {
            if (result != children.get(next)) {
                if (results == null) results = new ArrayList<@Nullable N>(children);
                results.set(next, result);
                lostChild |= result == null;
            }
            next++;
        }
    }

    private final TreeShape<N> shape;
    private final List<TreeRule<N>> rules;
    private final Order order;
    private final Reach reach;
    private final Listener<N> listener;
    private final N root;

    private final Map<Object, int[]> rulesByKind = new HashMap<>();
    /// Nodes that no rule is tried on. Top-down, those displaced on the current path; towards a fixed point, subtrees
    /// that are known to have reached it, so that a rewrite costs only what it builds.
    private final Set<N> exempt = Collections.newSetFromMap(new IdentityHashMap<>());

    private final long[] lastFired;
    private long rewrites;
    private long streakStart;
    private long treeSize;

    Walk(TreeShape<N> shape, List<TreeRule<N>> rules, Order order, Reach reach, Listener<N> listener, N root) {
        this.shape = shape;
        this.rules = rules;
        this.order = order;
        this.reach = reach;
        this.listener = listener;
        this.root = root;
        this.lastFired = new long[rules.size()];
    }

    @Nullable
    N run() {
        Frame frame = enter(new Frame(null, root));
        while (true) {
            if (frame.next < frame.children.size()) {
                frame = enter(new Frame(frame, frame.children.get(frame.next)));
            } else if (!frame.finished) {
                leave(frame);
            } else if (frame.parent == null) {
                return frame.node;
            } else {
                frame.parent.accept(frame.node);
                frame = frame.parent;
            }
        }
    }

    private Frame enter(Frame frame) {
        N node = frame.node;
        frame.children = List.of();
        frame.next = 0;
        frame.results = null;
        frame.lostChild = false;
        boolean isExempt = frame.derived && exempt.contains(node);
        frame.finished = node == null || (isExempt && order == Order.FIXED_POINT);
        if (node == null || frame.finished) return frame;

        boolean descends = descends(frame, node);
        if (order == Order.TOP_DOWN && !isExempt && rewrite(frame, node)) {
            frame.displaced = node;
            exempt.add(node);
        }
        if (descends && frame.node != null) frame.children = shape.children(frame.node);
        return frame;
    }

    private boolean descends(Frame frame, N node) {
        if (frame.depth >= reach.maxDepth()) return false;
        Pattern<?> stop = reach.stop();
        return stop == null
                || frame.depth < reach.minDepth()
                || stop.exact(shape, node).isEmpty();
    }

    private void leave(Frame frame) {
        frame.finished = true;
        if (frame.displaced != null) exempt.remove(frame.displaced);
        if (frame.node == null) return;
        N node = rebuilt(frame, frame.node);
        frame.node = node;
        if (order == Order.BOTTOM_UP) {
            rewrite(frame, node);
        } else if (order == Order.FIXED_POINT) {
            if (rewrite(frame, node)) enter(frame);
            else if (isWorthRemembering(frame)) exempt.add(node);
        }
    }

    /// A leaf is quicker to try again. Under a limit of depth, a subtree that moves may expose more of itself.
    private boolean isWorthRemembering(Frame frame) {
        return !frame.children.isEmpty() && frame.depth >= reach.minDepth() && reach.maxDepth() == Integer.MAX_VALUE;
    }

    @SuppressWarnings("NullAway") // Without a lost child, no result is null.
    private N rebuilt(Frame frame, N node) {
        if (frame.results == null) return node;
        return frame.lostChild ? shape.withDeletions(node, frame.results) : shape.withChildren(node, frame.results);
    }

    /// Applies the rules to `original`, the frame's node, and tells whether any fired.
    private boolean rewrite(Frame frame, N original) {
        if (frame.depth < reach.minDepth()) return false;
        int last = applyFirst(frame, original, 0);
        if (last < 0) return false;
        while (order != Order.FIXED_POINT && last >= 0 && frame.node != null) {
            last = applyFirst(frame, frame.node, last + 1);
        }
        if (!frame.derived) streakStart = rewrites;
        frame.derived = true;
        if (++rewrites - streakStart > FREE_REWRITES) checkProgress();
        return true;
    }

    /// Applies the first rule from index `from` on that changes `node`, and returns its index, or -1.
    private int applyFirst(Frame frame, N node, int from) {
        if (!listener.allowsRewrite()) return -1;
        for (int index : rulesFor(node)) {
            if (index < from) continue;
            TreeRule<N> rule = rules.get(index);
            N result = rule.apply(shape, node);
            if (result != node) {
                listener.fired(rule, node, result);
                lastFired[index] = rewrites;
                frame.node = result;
                return index;
            }
        }
        return -1;
    }

    private int[] rulesFor(N node) {
        Object kind = shape.kind(node);
        int[] indices = rulesByKind.get(kind);
        if (indices == null) {
            indices = IntStream.range(0, rules.size())
                    .filter(index -> rules.get(index).appliesTo(node.getClass(), kind))
                    .toArray();
            rulesByKind.put(kind, indices);
        }
        return indices;
    }

    private void checkProgress() {
        if (treeSize == 0) shape.preorder(root).forEach(_ -> treeSize++);
        if (rewrites - streakStart <= FREE_REWRITES + REWRITES_PER_NODE * treeSize) return;
        List<String> firing = new ArrayList<>();
        for (int index = 0; index < lastFired.length; index++) {
            String name = rules.get(index).name();
            if (lastFired[index] > rewrites - FREE_REWRITES / 2 && !firing.contains(name)) firing.add(name);
        }
        throw new UnsettledRulesException(firing);
    }
}
