package dev.whet.debug;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One node in the tree of debugging information. As a [Datum] it is a reference to that node.
public final class Entry implements Datum {
    private final Tag tag;
    private final Map<Property, Datum> properties = new LinkedHashMap<>();
    private final List<Entry> children = new ArrayList<>();

    public Entry(Tag tag) {
        this.tag = tag;
    }

    public Tag tag() {
        return tag;
    }

    public Map<Property, Datum> properties() {
        return properties;
    }

    public List<Entry> children() {
        return children;
    }

    /// A copy without the children.
    Entry copy() {
        var copy = new Entry(tag);
        copy.properties.putAll(properties);
        return copy;
    }

    /// Adds a child, and returns it.
    public Entry add(Tag childTag) {
        var child = new Entry(childTag);
        children.add(child);
        return child;
    }

    /// Sets a property, unless there is no value for it.
    public Entry set(Property property, @Nullable Datum value) {
        if (value != null) properties.put(property, value);
        return this;
    }

    public Entry set(Property property, long value) {
        return set(property, new Datum.Unsigned(value));
    }

    public Entry flag(Property property, boolean present) {
        return present ? set(property, new Datum.Present()) : this;
    }

    /// Sets the name, unless the thing is anonymous.
    public Entry named(@Nullable String name) {
        return name == null || name.isEmpty() ? this : set(Property.NAME, new Datum.Text(name));
    }

    /// Says which code belongs to the entry, given the labels of each stretch's start and end in turn.
    public Entry cover(List<String> bounds) {
        if (bounds.size() != 2) return set(Property.RANGES, new Datum.Ranges(bounds));
        return set(Property.LOW_PC, new Datum.CodeAddress(bounds.getFirst()))
                .set(Property.HIGH_PC, new Datum.CodeAddress(bounds.getLast()));
    }
}
