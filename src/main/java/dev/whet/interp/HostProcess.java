package dev.whet.interp;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/// Undoes, while a program runs, what the JVM has done to the process that a C program would notice: it has adopted the
/// user's locale, and it ignores broken pipes.
final class HostProcess {
    private static final int LC_ALL = 6;
    private static final int SIGPIPE = 13;
    private static final int SIGACTION_SIZE = 152;

    private final CLibrary library;
    private final long locale;
    private final MemorySegment pipeAction = Arena.ofAuto().allocate(SIGACTION_SIZE, Long.BYTES);

    HostProcess(CLibrary library) {
        this.library = library;
        locale = library.call("strdup", library.call("setlocale", LC_ALL, 0));
        try (Arena arena = Arena.ofConfined()) {
            library.call("setlocale", LC_ALL, arena.allocateFrom("C").address());
            MemorySegment defaultAction = arena.allocate(SIGACTION_SIZE, Long.BYTES);
            library.call("sigaction", SIGPIPE, defaultAction.address(), pipeAction.address());
        }
    }

    void restore() {
        library.flushStreams();
        library.call("sigaction", SIGPIPE, pipeAction.address(), 0);
        library.call("setlocale", LC_ALL, locale);
        library.call("free", locale);
    }
}
