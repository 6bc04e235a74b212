package dev.whet.jit;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/// The few functions of the C library that loading needs.
@SuppressWarnings("restricted")
final class Libc {
    static final int READ = 1;
    static final int WRITE = 2;
    static final int EXECUTE = 4;

    private static final int PRIVATE_ANONYMOUS = 0x22;
    private static final int ATTRIBUTES_SIZE = 64;

    private static final Linker LINKER = Linker.nativeLinker();
    private static final MethodHandle WORDS = LINKER.downcallHandle(
            FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));
    private static final MethodHandle QUICK = LINKER.downcallHandle(
            FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG), Linker.Option.critical(false));

    static final MemorySegment GET_SPECIFIC = find("pthread_getspecific");
    static final MemorySegment SET_SPECIFIC = find("pthread_setspecific");
    private static final MemorySegment MAP = find("mmap");
    private static final MemorySegment PROTECT = find("mprotect");
    private static final MemorySegment UNMAP = find("munmap");

    private Libc() {}

    static MemorySegment find(String name) {
        return LINKER.defaultLookup().findOrThrow(name);
    }

    /// Fresh pages of zeros, which can be read and written.
    static MemorySegment map(long size) {
        long address = call(MAP, 0, size, READ | WRITE, PRIVATE_ANONYMOUS, -1);
        if (address == -1) throw new OutOfMemoryError("the system refused " + size + " bytes for native code");
        return MemorySegment.ofAddress(address).reinterpret(size);
    }

    static void protect(MemorySegment pages, int access) {
        if (pages.byteSize() > 0 && (int) call(PROTECT, pages.address(), pages.byteSize(), access) != 0) {
            throw new IllegalStateException("the system refused to protect native code: it may forbid new executable"
                    + " memory, or this process may have reached vm.max_map_count");
        }
    }

    static void unmap(MemorySegment pages) {
        call(UNMAP, pages.address(), pages.byteSize());
    }

    /// A key under which each system thread can keep a word.
    static int newKey() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment key = arena.allocate(JAVA_INT);
            if ((int) call(find("pthread_key_create"), key.address()) != 0) {
                throw new IllegalStateException("this process has no thread-specific key to spare");
            }
            return key.get(JAVA_INT, 0);
        }
    }

    static long getSpecific(int key) {
        return callQuickly(GET_SPECIFIC, key, 0);
    }

    static void setSpecific(int key, long value) {
        callQuickly(SET_SPECIFIC, key, value);
    }

    /// The lowest address of this system thread's stack, or 1 if it is not known.
    static long stackEnd() {
        try (Arena arena = Arena.ofConfined()) {
            long attributes = arena.allocate(ATTRIBUTES_SIZE, Long.BYTES).address();
            if ((int) call(find("pthread_getattr_np"), call(find("pthread_self")), attributes) != 0) return 1;
            MemorySegment stack = arena.allocate(JAVA_LONG, 2);
            call(find("pthread_attr_getstack"), attributes, stack.address(), stack.address() + Long.BYTES);
            call(find("pthread_attr_destroy"), attributes);
            return stack.get(JAVA_LONG, 0);
        }
    }

    /// Calls a function of up to six integers and pointers.
    static long call(MemorySegment function, long... arguments) {
        long[] words = Arrays.copyOf(arguments, 6);
        try {
            return (long) WORDS.invokeExact(function, words[0], words[1], words[2], words[3], words[4], words[5]);
        } catch (Throwable thrown) {
            throw Handles.rethrow(thrown);
        }
    }

    private static long callQuickly(MemorySegment function, long first, long second) {
        try {
            return (long) QUICK.invokeExact(function, first, second);
        } catch (Throwable thrown) {
            throw Handles.rethrow(thrown);
        }
    }
}
