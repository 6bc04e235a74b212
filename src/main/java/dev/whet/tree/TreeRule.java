package dev.whet.tree;

import org.jspecify.annotations.Nullable;

/// A named rewrite of single nodes, for a [Transform] to apply. Most come from [Pattern#rewrite].
public interface TreeRule<N> {
    String name();

    /// Whether the rule can apply to any node of this class and [TreeShape#kind]. A walk asks once for each kind.
    boolean appliesTo(Class<?> type, Object kind);

    /// What takes the place of `node`: `node` itself if the rule does not apply, or null to delete it.
    @Nullable
    N apply(TreeShape<N> shape, N node);
}
