package dev.whet.lang.c.tree;

import dev.whet.lang.c.type.FunctionType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A function.
public final class FunctionSymbol extends Symbol {
    /// The priority of a constructor or destructor that states none. Constructors with lower ones run first.
    public static final int DEFAULT_PRIORITY = 65535;

    /// A function's body.
    ///
    /// @param parameters as the caller passes them: an old-style definition's have promoted types, and the body
    ///     starts by converting them. Use these rather than the symbol's type, which may have no prototype
    /// @param locals every automatic variable, parameters and temporaries included, by [Variable#index]
    /// @param labels every label, `case` labels included, by [Label#index]
    /// @param body control may reach its end, which returns an unspecified value; that of `main` ends in `return
    ///     0`
    /// @param end the position of the closing brace
    public record Definition(
            List<Variable> parameters, List<Variable> locals, List<Label> labels, Stmt.Block body, int end) {}

    private @Nullable Definition definition;
    private List<Variable> captures = List.of();
    private boolean inlineOnly;
    private int priority = DEFAULT_PRIORITY;

    public FunctionSymbol(String name, FunctionType type, Linkage linkage, int position) {
        super(name, type, linkage, position);
    }

    public FunctionType signature() {
        return (FunctionType) type();
    }

    public @Nullable Definition definition() {
        return definition;
    }

    @Override
    public boolean isDefined() {
        return definition != null;
    }

    /// Whether the body is there only to be inlined (C17 6.7.4p7, or GNU's `extern inline`): it defines no
    /// symbol, and remaining uses refer to another unit's definition.
    public boolean isInlineOnly() {
        return inlineOnly;
    }

    @Override
    public boolean isRoot() {
        return !inlineOnly && super.isRoot();
    }

    /// The variables of enclosing functions that a nested function needs, for itself or for those that it calls. All
    /// have their address taken. A function that has any is only ever called directly.
    public List<Variable> captures() {
        return captures;
    }

    public void setCaptures(List<Variable> captures) {
        this.captures = captures;
    }

    public int priority() {
        return priority;
    }

    public void setDefinition(@Nullable Definition definition) {
        this.definition = definition;
    }

    public void setInlineOnly(boolean inlineOnly) {
        this.inlineOnly = inlineOnly;
    }

    public void setPriority(int priority) {
        this.priority = priority;
    }
}
