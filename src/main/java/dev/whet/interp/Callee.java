package dev.whet.interp;

/// Something that the program can call.
sealed interface Callee permits Routine, Callee.Native, Callee.Builtin {
    /// A function of the C library.
    record Native(String name, long address) implements Callee {}

    /// A function of integers and pointers that the interpreter supplies itself.
    non-sealed interface Builtin extends Callee {
        long call(Executor executor, Arguments arguments);
    }
}
