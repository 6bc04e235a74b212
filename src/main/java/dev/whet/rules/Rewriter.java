package dev.whet.rules;

import org.jspecify.annotations.Nullable;

/// How rules see and change one kind of code. The class generated from a set of rules extends an implementation, and
/// also calls its methods for the vocabulary's [Primitive]s.
///
/// @param <N> a node: one operation in the code
/// @param <V> an operand or a result
/// @param <O> an opcode
/// @param <T> a type
public abstract class Rewriter<N, V, O, T> {
    /// Applies the first rule that matches at `root`, and says whether there was one. Trees have a walk of their own.
    protected boolean applyFirst(N root) {
        return false;
    }

    protected Rewriter() {}

    /// The node's opcode, or null if rules do not look at such nodes.
    protected abstract @Nullable O opcode(N node);

    protected abstract V operand(N node, int index);

    protected abstract V result(N node);

    /// The node that a nested pattern is matched against.
    protected abstract @Nullable N definition(V value);

    /// The node that the next pattern of a sequence is matched against.
    protected abstract @Nullable N next(N node);

    protected abstract boolean hasFlag(N node, int bit);

    protected abstract boolean isUsedOnce(N node);

    protected abstract T type(V value);

    protected abstract boolean same(V left, V right);

    protected abstract boolean isConstant(V value);

    /// A constant's signed value, or its bits if it is not an integer.
    protected abstract long number(V constant);

    protected abstract boolean isNumber(V value, long number);

    protected abstract boolean isReal(V value, double real);

    protected abstract V constant(@Nullable T type, long number);

    protected abstract V real(T type, double real);

    protected final @Nullable O opcodeOrNull(@Nullable N node) {
        return node == null ? null : opcode(node);
    }
}
