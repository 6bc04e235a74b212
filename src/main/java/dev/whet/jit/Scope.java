package dev.whet.jit;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The names that a [Jit] offers to its modules: a chain of providers, of which the latest wins.
///
/// @param earlier the providers to ask next
record Scope(Provider provider, @Nullable Scope earlier) {
    static final Scope SYSTEM = new Scope(name -> SystemSymbols.find(name).map(Import.Kept::new), null);

    interface Provider {
        Optional<? extends Import> find(String name);
    }

    /// What a name stands for, by who sees that it stays in memory.
    sealed interface Import {
        MemorySegment address();

        /// Stays for as long as something refers to it.
        record Kept(MemorySegment address) implements Import {}

        /// The same, for a callback of this type.
        record JavaCode(MemorySegment address, MethodType type) implements Import {}

        /// In an arena that the user may close.
        record Borrowed(MemorySegment address) implements Import {}

        record InModule(MemorySegment address, NativeModule module) implements Import {}
    }

    @Nullable
    Import find(String name) {
        for (Scope scope = this; scope != null; scope = scope.earlier) {
            Optional<? extends Import> found = scope.provider.find(name);
            if (found.isPresent()) return found.get();
        }
        return null;
    }
}
