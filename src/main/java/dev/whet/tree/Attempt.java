package dev.whet.tree;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The search for a match of one pattern at one node: the tree's shape, and the captures and choices so far.
///
/// Where a pattern has alternatives, it asks which to [#choose]. If the whole then fails, it is tried again from the
/// top with the [#nextChoices], so a late failure can revise an early choice.
final class Attempt<N> {
    private static final int[] NO_CHOICES = {};

    private record Binding(
            Capture<?> capture, Object value, @Nullable Binding earlier) {}

    private final TreeShape<N> shape;
    private @Nullable Binding bindings;

    /// For each choice on the way, how many alternatives follow the one that is taken.
    private int[] untried = NO_CHOICES;

    private int choicesKnown;
    private int choicesMade;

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

    /// Which of `count` alternatives to take this time.
    int choose(int count) {
        if (choicesMade == choicesKnown) {
            if (choicesKnown == untried.length) untried = Arrays.copyOf(untried, 2 * choicesKnown + 2);
            untried[choicesKnown++] = count - 1;
        }
        return count - 1 - untried[choicesMade++];
    }

    /// Starts afresh with another alternative at the latest choice that has one, and tells whether any had.
    boolean nextChoices() {
        bindings = null;
        choicesMade = 0;
        while (choicesKnown > 0 && untried[choicesKnown - 1] == 0) choicesKnown--;
        if (choicesKnown == 0) return false;
        untried[choicesKnown - 1]--;
        return true;
    }

    private boolean isNode(Object value) {
        return shape.nodeType().isInstance(value);
    }

    private N asNode(Object value) {
        return shape.nodeType().cast(value);
    }
}
