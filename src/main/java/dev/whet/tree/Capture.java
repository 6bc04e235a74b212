package dev.whet.tree;

/// A typed name for a part of a pattern: [Pattern#as] gives it, and [Match#get] finds what it matched. Where one
/// capture is used twice in a pattern, both places must hold the same tree or value.
@SuppressWarnings("UnusedTypeParameter") // It carries the type from the pattern to the match.
public final class Capture<T> {
    private final String name;

    private Capture(String name) {
        this.name = name;
    }

    /// The name only serves messages: two captures are never the same.
    public static <T> Capture<T> named(String name) {
        return new Capture<>(name);
    }

    @Override
    public String toString() {
        return name;
    }
}
