package dev.whet.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Applies several rules in one walk, trying at each node only those for its kind. The result is a new tree that shares
/// every unchanged subtree with the old one. A transform is immutable, and can serve several threads.
///
///     Node folded = Transform.of(shape, foldSum, foldProduct).toFixedPoint().apply(tree);
///
/// Rules that would go on for ever end in an [UnsettledRulesException] that names them.
public final class Transform<N> {
    /// Hears of each rewrite.
    public interface Listener<N> {
        /// Says that `rule` has replaced `before` by `after`, which is null for a deletion.
        void fired(TreeRule<N> rule, N before, @Nullable N after);

        /// Whether another rewrite may be made.
        default boolean allowsRewrite() {
            return true;
        }
    }

    enum Order {
        TOP_DOWN,
        BOTTOM_UP,
        FIXED_POINT
    }

    /// Which nodes are rewritten: those between two depths, but none below a node that fits `stop`.
    record Reach(int minDepth, int maxDepth, @Nullable Pattern<?> stop) {}

    private final TreeShape<N> shape;
    private final List<TreeRule<N>> rules;
    private final Order order;
    private final Reach reach;
    private final Listener<N> listener;

    private Transform(TreeShape<N> shape, List<TreeRule<N>> rules, Order order, Reach reach, Listener<N> listener) {
        this.shape = shape;
        this.rules = rules;
        this.order = order;
        this.reach = reach;
        this.listener = listener;
    }

    /// Goes [#topDown] through the whole tree, unless told otherwise.
    public static <N> Transform<N> of(TreeShape<N> shape, List<? extends TreeRule<N>> rules) {
        Reach everywhere = new Reach(0, Integer.MAX_VALUE, null);
        return new Transform<>(shape, List.copyOf(rules), Order.TOP_DOWN, everywhere, (_, _, _) -> {});
    }

    @SafeVarargs
    public static <N> Transform<N> of(TreeShape<N> shape, TreeRule<N>... rules) {
        List<TreeRule<N>> all = new ArrayList<>();
        for (TreeRule<N> rule : rules) all.add(rule);
        return of(shape, all);
    }

    /// Tries the rules in turn on a node, each on what the one before left, then enters the result's children. A node
    /// that a rule has wrapped is not rewritten again inside its wrapper. `(1+2)+3` folds to `3+3`.
    public Transform<N> topDown() {
        return new Transform<>(shape, rules, Order.TOP_DOWN, reach, listener);
    }

    /// Rewrites a node's children, then tries the rules in turn on the node. What they build is not entered.
    public Transform<N> bottomUp() {
        return new Transform<>(shape, rules, Order.BOTTOM_UP, reach, listener);
    }

    /// Rewrites innermost nodes first, by the first rule that applies, and then what that built, until no rule applies.
    public Transform<N> toFixedPoint() {
        return new Transform<>(shape, rules, Order.FIXED_POINT, reach, listener);
    }

    /// Crosses shallower nodes without rewriting them or stopping at them. The root has depth 0.
    public Transform<N> minDepth(int depth) {
        return within(new Reach(depth, reach.maxDepth(), reach.stop()));
    }

    /// Leaves deeper nodes alone.
    public Transform<N> maxDepth(int depth) {
        return within(new Reach(reach.minDepth(), depth, reach.stop()));
    }

    /// Visits nothing below a node that fits `stop`, though that node may be rewritten. With a [#minDepth] of 1 this
    /// says "this block, but not the blocks inside it".
    public Transform<N> descendUntil(Pattern<?> stop) {
        return within(new Reach(reach.minDepth(), reach.maxDepth(), stop));
    }

    /// Tells one more listener of each rewrite.
    public Transform<N> onRewrite(Listener<N> another) {
        return new Transform<>(shape, rules, order, reach, new Listener<>() {
            @Override
            public void fired(TreeRule<N> rule, N before, @Nullable N after) {
                listener.fired(rule, before, after);
                another.fired(rule, before, after);
            }

            @Override
            public boolean allowsRewrite() {
                return listener.allowsRewrite() && another.allowsRewrite();
            }
        });
    }

    public TreeShape<N> shape() {
        return shape;
    }

    /// The rewritten tree, which is `root` itself if no rule applied.
    ///
    /// @throws IllegalStateException if a rule deletes the root, which [#applyOrDelete] allows
    public N apply(N root) {
        return applyOrDelete(root).orElseThrow(() -> new IllegalStateException("a rule deleted the root of the tree"));
    }

    /// The rewritten tree, or nothing if a rule deleted the root.
    public Optional<N> applyOrDelete(N root) {
        return Optional.ofNullable(new Walk<>(shape, rules, order, reach, listener, root).run());
    }

    private Transform<N> within(Reach limits) {
        return new Transform<>(shape, rules, order, limits, listener);
    }
}
