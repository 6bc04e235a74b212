package dev.whet.lang.c.tree;

import org.jspecify.annotations.Nullable;

/// A place in a function that control can jump to: a named label, a `case` or a `default`. Exactly one
/// [Stmt.LabelMark] marks it.
public final class Label {
    private final String name;
    private final FunctionSymbol function;
    private final int index;
    private int guardDepth;
    private boolean addressTaken;
    private @Nullable Variable jumpBuffer;

    public Label(String name, FunctionSymbol function, int index) {
        this.name = name;
        this.function = function;
        this.index = index;
    }

    /// Not unique in the function.
    public String name() {
        return name;
    }

    /// Whether this is a `case` or a `default`, which only its `switch` jumps to.
    public boolean isCase() {
        return name.equals("case");
    }

    public FunctionSymbol function() {
        return function;
    }

    /// The index in the function's [FunctionSymbol.Definition#labels].
    public int index() {
        return index;
    }

    /// How many [guarded][Variable#isGuarded] variables are in scope here. No jump enters such a scope, so a `goto`
    /// leaves its own innermost ones until this many remain.
    public int guardDepth() {
        return guardDepth;
    }

    /// Whether `&&label` occurs, which makes the label a target of every computed `goto` in the function.
    public boolean isAddressTaken() {
        return addressTaken;
    }

    /// If a nested function jumps here, the variable of this label's function that it captures in order to do so.
    public @Nullable Variable jumpBuffer() {
        return jumpBuffer;
    }

    public void setJumpBuffer(Variable jumpBuffer) {
        this.jumpBuffer = jumpBuffer;
    }

    public void setGuardDepth(int guardDepth) {
        this.guardDepth = guardDepth;
    }

    public void markAddressTaken() {
        addressTaken = true;
    }

    @Override
    public String toString() {
        return name;
    }
}
