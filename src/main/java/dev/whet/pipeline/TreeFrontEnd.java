package dev.whet.pipeline;

import dev.whet.tree.TreeShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A front end whose tree stages can rewrite. It holds the tree from [#parse] until [#translate] lowers it, and
/// [#show] prints that tree for any stage but `tokens`.
interface TreeFrontEnd<N> extends FrontEnd {
    /// One of the trees of a file, such as a function's body.
    interface Part<N> {
        String name();

        N tree();

        /// How a user's stage has broken the language's rules in making `replacement`, if it has.
        @Nullable
        String problemWith(N replacement);

        void replace(N replacement);
    }

    TreeShape<N> shape();

    int positionOf(N node);

    /// The language's own tree stages.
    ///
    /// @param target the stage that `--target` asks for, which must run whatever the level
    default List<Stage> treeStages(@Nullable String target) {
        return List.of();
    }

    void parse();

    List<Part<N>> parts();

    /// The tree of each function, as it is now.
    List<Observer.Outline> outlines();
}
