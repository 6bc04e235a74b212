package dev.whet.jit;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandles;
import java.util.Optional;
import java.util.Set;

/// The names that every module can use: the C library and the compiler's support routines, as a linker would add.
@SuppressWarnings("restricted")
final class SystemSymbols {
    /// These would have the C library call into a module after it has been freed.
    static final Set<String> OUTLIVING =
            Set.of("atexit", "on_exit", "at_quick_exit", "pthread_atfork", "__cxa_atexit", "__cxa_at_quick_exit");

    private static final int ABORTED = 134;

    /// Made when a module first needs one.
    private static final class Exits {
        static final MemorySegment EXIT = callback("exit", int.class);
        static final MemorySegment ABORT = callback("abort");
        static final MemorySegment ASSERT =
                callback("assertionFailed", MemorySegment.class, MemorySegment.class, int.class);
    }

    private static final class Support {
        static final SymbolLookup ROUTINES = ifInstalled("libgcc_s.so.1").or(ifInstalled("libatomic.so.1"));
    }

    private SystemSymbols() {}

    static Optional<MemorySegment> find(String name) {
        return switch (name) {
            case "exit", "_exit", "_Exit", "quick_exit" -> Optional.of(Exits.EXIT);
            case "abort" -> Optional.of(Exits.ABORT);
            case "__assert_fail" -> Optional.of(Exits.ASSERT);
            default ->
                inCLibrary(name).or(() -> name.startsWith("__") ? Support.ROUTINES.find(name) : Optional.empty());
        };
    }

    static Optional<MemorySegment> inCLibrary(String name) {
        return Linker.nativeLinker().defaultLookup().find(name);
    }

    static void exit(int status) {
        Libc.call(Libc.find("fflush"), 0);
        throw new ExitException(status, "native code called exit(" + status + ")");
    }

    @SuppressWarnings("DoNotCallSuggester") // Only native code calls it.
    static void abort() {
        throw new ExitException(ABORTED, "native code called abort()");
    }

    static void assertionFailed(MemorySegment condition, MemorySegment file, int line) {
        throw new ExitException(ABORTED, text(file) + ":" + line + ": assertion '" + text(condition) + "' failed");
    }

    private static String text(MemorySegment string) {
        return string.reinterpret(Libc.call(Libc.find("strlen"), string.address()) + 1)
                .getString(0);
    }

    private static MemorySegment callback(String name, Class<?>... parameters) {
        return Callback.of(Handles.findStatic(MethodHandles.lookup(), name, void.class, parameters), Arena.global());
    }

    private static SymbolLookup ifInstalled(String library) {
        try {
            return SymbolLookup.libraryLookup(library, Arena.global());
        } catch (IllegalArgumentException _) {
            return _ -> Optional.empty();
        }
    }
}
