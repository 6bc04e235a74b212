package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Name;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One of C's name spaces (C17 6.2.3), across all open scopes.
///
/// Each name's innermost binding is in an array indexed by the name's id, so a lookup takes no search. A stack of all
/// bindings undoes them when their scope ends.
final class Namespace<T> {
    /// One declaration of a name.
    static final class Binding<T> {
        final Name name;
        final T meaning;
        final int position;
        final int depth;
        private final @Nullable Binding<T> shadowed;

        private Binding(Name name, T meaning, int position, int depth, @Nullable Binding<T> shadowed) {
            this.name = name;
            this.meaning = meaning;
            this.position = position;
            this.depth = depth;
            this.shadowed = shadowed;
        }
    }

    private final Scopes scopes;
    private final List<Binding<T>> stack = new ArrayList<>();
    private @Nullable Binding<T>[] innermost = newTable();

    Namespace(Scopes scopes) {
        this.scopes = scopes;
    }

    @SuppressWarnings("unchecked") // The array holds only this object's bindings.
    private static <T> @Nullable Binding<T>[] newTable() {
        return (Binding<T>[]) new Binding<?>[1024];
    }

    @Nullable
    Binding<T> find(Name name) {
        return name.id() < innermost.length ? innermost[name.id()] : null;
    }

    @Nullable
    T meaning(Name name) {
        Binding<T> binding = find(name);
        return binding == null ? null : binding.meaning;
    }

    @Nullable
    Binding<T> findInCurrentScope(Name name) {
        Binding<T> binding = find(name);
        return binding != null && binding.depth == scopes.depth() ? binding : null;
    }

    void bind(Name name, T meaning, int position) {
        if (name.id() >= innermost.length) innermost = Arrays.copyOf(innermost, 2 * name.id());
        var binding = new Binding<>(name, meaning, position, scopes.depth(), innermost[name.id()]);
        innermost[name.id()] = binding;
        stack.add(binding);
    }

    void bindAll(List<Binding<T>> bindings) {
        for (Binding<T> binding : bindings) bind(binding.name, binding.meaning, binding.position);
    }

    /// The bindings of the innermost scope, oldest first.
    List<Binding<T>> currentScope() {
        int start = stack.size();
        while (start > 0 && stack.get(start - 1).depth == scopes.depth()) start--;
        return start == stack.size() ? List.of() : new ArrayList<>(stack.subList(start, stack.size()));
    }

    /// The bindings of all open scopes, oldest first.
    List<Binding<T>> all() {
        return stack;
    }

    void unbindDeeperThan(int depth) {
        while (!stack.isEmpty() && stack.getLast().depth > depth) {
            Binding<T> binding = stack.removeLast();
            innermost[binding.name.id()] = binding.shadowed;
        }
    }
}
