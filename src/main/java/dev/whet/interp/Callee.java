package dev.whet.interp;

/// Something that the program can call.
sealed interface Callee permits Routine, Callee.Native, Callee.Builtin {
    /// A function of the C library.
    ///
    /// @param followedPointers see [PointerArguments]
    record Native(String name, long address, int followedPointers) implements Callee {
        Native(String name, long address) {
            this(name, address, PointerArguments.followedBy(name));
        }
    }

    /// A function of integers and pointers that the interpreter supplies itself.
    non-sealed interface Builtin extends Callee {
        long call(Executor executor, Arguments arguments);
    }
}
