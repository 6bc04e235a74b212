package dev.whet.lang.c.tree;

/// A node of a function's body.
public sealed interface CNode permits Expr, Stmt {
    int position();
}
