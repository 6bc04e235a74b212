package dev.whet.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// One attempt to match a pattern at one node: the tree's shape, and the captures so far.
final class Attempt<N> {
    /// A link in a chain, so that undoing a failed alternative is one assignment.
    record Binding(
            Capture<?> capture, Object value, @Nullable Binding earlier) {}

    private final TreeShape<N> shape;
    private @Nullable Binding bindings;

    Attempt(TreeShape<N> shape) {
        this.shape = shape;
    }

    /// The children of `value`, which has none if it is no node.
    List<?> children(Object value) {
        return isNode(value) ? shape.children(asNode(value)) : List.of();
    }

    boolean hasKind(Object value, Object kind) {
        return isNode(value) && shape.kind(asNode(value)).equals(kind);
    }

    /// Binds `capture`, or tells whether what it already holds is the same as `value`.
    boolean bind(Capture<?> capture, Object value) {
        Object earlier = valueOf(capture);
        if (earlier == null) {
            bindings = new Binding(capture, value, bindings);
            return true;
        }
        return (isNode(earlier) && isNode(value))
                ? shape.areSame(asNode(earlier), asNode(value))
                : earlier.equals(value);
    }

    @Nullable
    Object valueOf(Capture<?> capture) {
        for (Binding binding = bindings; binding != null; binding = binding.earlier()) {
            if (binding.capture() == capture) return binding.value();
        }
        return null;
    }

    @Nullable
    Binding mark() {
        return bindings;
    }

    void undoTo(@Nullable Binding mark) {
        bindings = mark;
    }

    private boolean isNode(Object value) {
        return shape.nodeType().isInstance(value);
    }

    private N asNode(Object value) {
        return shape.nodeType().cast(value);
    }
}
