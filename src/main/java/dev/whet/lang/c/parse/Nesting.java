package dev.whet.lang.c.parse;

import dev.whet.source.CompileException;

/// Bounds the height of the tree, and with it the recursion of the parser and of every later walk.
final class Nesting {
    static final int LIMIT = 10_000;

    /// Generated code has very long sums and conditions, and a chain costs the parser no recursion.
    private static final int HEIGHT_LIMIT = 100_000;

    private int depth;
    /// The level of the deepest node in the innermost open construct.
    private int deepest;

    /// Opens a construct that the parser enters by recursion. Pass the result to [#leave].
    int enter(int position) {
        int outer = deepest;
        deepest = depth++;
        if (depth > LIMIT) throw new CompileException(position, "this is nested more than " + LIMIT + " levels deep");
        wrap(position);
        return outer;
    }

    /// Notes that a loop put a new node on top of what it had built, as in `a + b + c`.
    void wrap(int position) {
        if (++deepest > HEIGHT_LIMIT) {
            throw new CompileException(position, "this is chained more than " + HEIGHT_LIMIT + " levels deep");
        }
    }

    void leave(int outer) {
        depth--;
        deepest = Math.max(deepest, outer);
    }

    int depth() {
        return depth;
    }

    void unwindTo(int outerDepth) {
        depth = outerDepth;
    }
}
