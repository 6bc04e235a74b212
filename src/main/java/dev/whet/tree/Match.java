package dev.whet.tree;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/// What a [Pattern] found. It mirrors the pattern, with a match for each child and attribute that was constrained.
public final class Match<T> {
    private final T node;
    private final Attempt<?> attempt;
    private List<Match<?>> children = List.of();
    private Map<String, Match<?>> attributes = Map.of();
    private @Nullable MatchResult groups;

    Match(T node, Attempt<?> attempt) {
        this.node = node;
        this.attempt = attempt;
    }

    /// The node that matched; in the match of an attribute, the attribute's value.
    public T node() {
        return node;
    }

    /// The matches of the child patterns, in the order of those patterns.
    public List<Match<?>> children() {
        return children;
    }

    public Match<?> child(int index) {
        return children.get(index);
    }

    /// The match of the attribute that the pattern constrains under `name`.
    public Match<?> attribute(String name) {
        Match<?> match = attributes.get(name);
        if (match == null) {
            throw new IllegalArgumentException(
                    "the pattern has no attribute '" + name + "', only " + new TreeSet<>(attributes.keySet()));
        }
        return match;
    }

    /// The groups of a [Pattern#regex].
    public MatchResult groups() {
        if (groups == null) throw new IllegalStateException("the pattern is no regular expression");
        return groups;
    }

    /// Whether `capture` took part in the match: one in an alternative may not have.
    public boolean has(Capture<?> capture) {
        return attempt.valueOf(capture) != null;
    }

    /// What `capture` matched, anywhere in the whole pattern.
    @SuppressWarnings("unchecked") // Pattern.as binds a capture only to values of its type.
    public <V> V get(Capture<V> capture) {
        Object value = attempt.valueOf(capture);
        if (value == null) throw new IllegalArgumentException("the match did not capture '" + capture + "'");
        return (V) value;
    }

    void setChildren(List<Match<?>> matches) {
        children = matches;
    }

    void addAttribute(String name, Match<?> match) {
        if (attributes.isEmpty()) {
            attributes = Map.of(name, match);
        } else {
            attributes = new HashMap<>(attributes);
            attributes.put(name, match);
        }
    }

    void setGroups(MatchResult result) {
        groups = result;
    }
}
