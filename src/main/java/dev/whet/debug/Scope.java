package dev.whet.debug;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A function's body, a block in it or an inlined call: the names that it declares, and the code where they can be
/// seen.
public final class Scope {
    private final @Nullable Scope parent;
    private final int depth;
    private final Entry entry;
    private final List<Entry> variables = new ArrayList<>();
    private final List<Scope> children = new ArrayList<>();
    private final List<String> bounds = new ArrayList<>();

    Scope(@Nullable Scope parent, Entry entry) {
        this.entry = entry;
        this.parent = parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    public Scope newChild() {
        return newChild(new Entry(Tag.LEXICAL_BLOCK));
    }

    Scope newChild(Entry described) {
        var child = new Scope(this, described);
        children.add(child);
        return child;
    }

    public Scope parent() {
        return requireNonNull(parent);
    }

    List<Entry> variables() {
        return variables;
    }

    public void declare(Entry variable) {
        variables.add(variable);
    }

    /// Notes that at `label` the code leaves this scope for `next`, which ends or starts each scope between the two.
    public void giveWayTo(Scope next, String label) {
        Scope left = this;
        Scope entered = next;
        while (left != entered) {
            if (left.depth >= entered.depth) {
                left.bounds.add(label);
                left = left.parent();
            } else {
                entered.bounds.add(label);
                entered = entered.parent();
            }
        }
    }

    /// Adds the variables and the inner scopes to the entry. A scope without code is left out.
    void describe() {
        entry.children().addAll(variables);
        for (Scope child : children) {
            if (child.bounds.isEmpty()) continue;
            entry.children().add(child.entry.cover(child.bounds));
            child.describe();
        }
    }
}
