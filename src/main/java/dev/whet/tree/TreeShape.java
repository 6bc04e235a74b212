package dev.whet.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How to take the nodes of one family of trees apart and put them together again. It stands beside the node classes,
/// which need to know nothing of this package.
///
/// @param <N> the type that all the nodes share
public interface TreeShape<N> {
    /// The shape of a tree of records. A component is a child if it is a `nodeType`, or a `List` or `Optional` of them;
    /// any other is an attribute. A node that is no record is a leaf. Only a child in a list or an optional can be
    /// deleted.
    static <N> TreeShape<N> ofRecords(Class<N> nodeType) {
        return new RecordShape<>(nodeType);
    }

    /// The shape of any other tree, from its [#children] and [#withChildren].
    static <N> TreeShape<N> of(
            Class<N> nodeType,
            java.util.function.Function<N, List<? extends N>> children,
            java.util.function.BiFunction<N, List<N>, N> withChildren) {
        return new TreeShape<>() {
            @Override
            public Class<N> nodeType() {
                return nodeType;
            }

            @Override
            public List<? extends N> children(N node) {
                return children.apply(node);
            }

            @Override
            public N withChildren(N node, List<N> replacements) {
                return withChildren.apply(node, replacements);
            }
        };
    }

    Class<N> nodeType();

    /// The children in order, without those that are absent.
    List<? extends N> children(N node);

    /// A copy of `node` with other children, which correspond one to one to its own unless [#withDeletions] calls.
    N withChildren(N node, List<N> children);

    /// As [#withChildren], where null stands for a deleted child. By default later siblings close up; a shape whose
    /// nodes have fixed places for their children overrides this.
    default N withDeletions(N node, List<@Nullable N> children) {
        List<N> remaining = new ArrayList<>();
        for (N child : children) {
            if (child != null) remaining.add(child);
        }
        return withChildren(node, remaining);
    }

    /// What rules are dispatched on, and [Pattern#ofKind] asks for: the class, or something finer such as an operator.
    /// Nodes of one kind have one class.
    default Object kind(N node) {
        return node.getClass();
    }

    /// Whether two nodes with equally many children are equal, those children apart.
    default boolean haveSameAttributes(N first, N second) {
        if (!kind(first).equals(kind(second))) return false;
        List<N> children = List.copyOf(children(second));
        return (children.isEmpty() ? first : withChildren(first, children)).equals(second);
    }

    /// Whether two trees are equal. Unlike a record's `equals`, this takes no stack.
    default boolean areSame(N first, N second) {
        Deque<N> pairs = new ArrayDeque<>(List.of(first, second));
        while (!pairs.isEmpty()) {
            N left = pairs.remove();
            N right = pairs.remove();
            if (left == right) continue;
            List<? extends N> lefts = children(left);
            List<? extends N> rights = children(right);
            if (lefts.size() != rights.size() || !haveSameAttributes(left, right)) return false;
            for (int i = 0; i < lefts.size(); i++) {
                pairs.add(lefts.get(i));
                pairs.add(rights.get(i));
            }
        }
        return true;
    }

    /// Every node of the tree: parents before children, left to right.
    default Iterable<N> preorder(N root) {
        return () -> new Iterator<>() {
            private final Deque<N> waiting = new ArrayDeque<>(List.of(root));

            @Override
            public boolean hasNext() {
                return !waiting.isEmpty();
            }

            @Override
            public N next() {
                N node = waiting.pop();
                for (N child : children(node).reversed()) waiting.push(child);
                return node;
            }
        };
    }
}
