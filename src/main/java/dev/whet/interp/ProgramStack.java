package dev.whet.interp;

/// One thread's stack in the program's memory. It grows downwards, and only the pages that are used cost anything.
final class ProgramStack {
    static final int ALIGNMENT = 16;

    /// Frames pay for their words here too, which bounds the Java heap. That makes them larger than native ones, and so
    /// this is far more than the usual 8 MiB.
    private static final long SIZE = 256L << 20;

    private final Memory memory;
    private long bottom;

    long pointer;

    ProgramStack(Memory memory) {
        this.memory = memory;
    }

    void open() {
        bottom = memory.acquire(SIZE);
        // A program that overruns a local array should not meet the end of the mapping sooner than a native one.
        pointer = bottom + SIZE - Memory.PAGE_SIZE;
    }

    void close() {
        memory.release(bottom, SIZE);
    }

    long push(long size, int alignment) {
        long top = (pointer - size) & -(long) Math.max(alignment, ALIGNMENT);
        if (size < 0 || top < bottom) throw ProgramStop.fault(ProgramStop.SIGSEGV, "stack overflow");
        pointer = top;
        return top;
    }
}
