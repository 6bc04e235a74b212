package dev.whet.pipeline;

import dev.whet.opt.Remarks;
import dev.whet.tree.Transform;

/// A transformation of a checked syntax tree: the body of each C function in turn, or a whole DIESEL program.
@FunctionalInterface
public interface TreePass<N> {
    /// What a pass may use besides the tree itself.
    ///
    /// @param name that of the function or the program
    /// @param listener makes a remark of each rewrite, if it is given to [Transform#onRewrite]
    record Context<N>(String name, Remarks remarks, Transform.Listener<N> listener) {}

    /// The tree to go on with, which may be `tree` itself.
    N run(N tree, Context<N> context);
}
