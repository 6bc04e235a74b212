package dev.whet.rules;

import dev.whet.source.CompileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An s-expression, before anything is known of what it means.
sealed interface Syntax {
    int position();

    record Word(int position, String text) implements Syntax {}

    /// `(items...)`, or `label=(items...)`.
    record Group(int position, @Nullable String label, List<Syntax> items) implements Syntax {}

    default boolean is(String text) {
        return this instanceof Word word && word.text().equals(text);
    }

    /// The text of what must be a word.
    default String word(String expected) {
        if (this instanceof Word word) {
            return word.text();
        }
        throw error("expected " + expected);
    }

    /// The items of what must be a group.
    default List<Syntax> group(String expected) {
        if (this instanceof Group group) {
            return group.items();
        }
        throw error("expected " + expected);
    }

    default CompileException error(String message) {
        return new CompileException(position(), message);
    }
}
