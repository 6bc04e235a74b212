package dev.whet.interp;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/// Finds symbols in this process's C library, and calls its functions with arguments that are already words.
@SuppressWarnings("restricted")
final class CLibrary {
    /// A method handle has room for about this many.
    static final int STACK_WORD_LIMIT = 100;

    private static final int EFAULT = 14;
    private static final int DL_INFO_SIZE = 32;

    /// Where one thread's calls leave their results and `errno`.
    static final class Reply {
        final MemorySegment words;
        final MemorySegment errno;
        final SegmentAllocator allocator;

        Reply(Arena arena) {
            words = arena.allocate(JAVA_LONG, 2);
            errno = arena.allocate(Linker.Option.captureStateLayout());
            allocator = SegmentAllocator.prefixAllocator(words);
        }

        long word(int index) {
            return words.getAtIndex(JAVA_LONG, index);
        }
    }

    private final Linker linker = Linker.nativeLinker();
    private final Map<String, Long> symbols = new ConcurrentHashMap<>();
    private final Map<Long, MethodHandle> handles = new ConcurrentHashMap<>();

    /// The symbol's address, or 0.
    long find(String name) {
        return symbols.computeIfAbsent(
                name,
                _ -> linker.defaultLookup()
                        .find(name)
                        .or(() -> findInCompilerLibrary(name))
                        .map(MemorySegment::address)
                        .orElse(0L));
    }

    /// The linker adds libgcc to every program, for such things as the product of complex numbers.
    private static Optional<MemorySegment> findInCompilerLibrary(String name) {
        try {
            return SymbolLookup.libraryLookup("libgcc_s.so.1", Arena.global()).find(name);
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /// Calls a function of integers and pointers for the interpreter's own ends.
    long call(String name, long... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            return call(name, new Reply(arena), arguments).word(0);
        }
    }

    private Reply call(String name, Reply reply, long... arguments) {
        long address = find(name);
        if (address == 0) throw new CompileException(Sources.NONE, "this system's C library has no '" + name + "'");
        call(address, Arguments.ofIntegers(arguments), Passing.INTEGER, reply);
        return reply;
    }

    void flushStreams() {
        call("fflush", 0);
    }

    /// Whether the page is mapped. The kernel answers `EFAULT` for a path that it cannot read, and reads at most a
    /// page.
    boolean canRead(long page) {
        try (Arena arena = Arena.ofConfined()) {
            Reply reply = call("access", new Reply(arena), page, 0);
            return (int) reply.word(0) == 0 || reply.errno.get(JAVA_INT, 0) != EFAULT;
        }
    }

    /// Whether the address is inside some loaded library.
    boolean holds(long address) {
        try (Arena arena = Arena.ofConfined()) {
            return (int) call(
                            "dladdr",
                            address,
                            arena.allocate(DL_INFO_SIZE, Long.BYTES).address())
                    != 0;
        }
    }

    /// Passes the register words, then enough zeros to fill the integer registers, so that the rest go on the stack.
    void call(long address, Arguments arguments, Passing result, Reply reply) {
        int firstStackWord = Arguments.INTEGER_REGISTERS + Integer.bitCount(arguments.floatRegisters());
        long[] words = new long[firstStackWord + arguments.stackCount()];
        for (int i = 0; i < arguments.registerCount(); i++) words[i] = arguments.register(i);
        for (int i = 0; i < arguments.stackCount(); i++) words[firstStackWord + i] = arguments.stackWord(i);
        MethodHandle handle = handleFor(words.length, arguments, result);
        try {
            handle.invokeExact(MemorySegment.ofAddress(address), reply.allocator, reply.errno, words);
        } catch (Throwable thrown) {
            throw Program.rethrow(thrown);
        }
    }

    private MethodHandle handleFor(int wordCount, Arguments arguments, Passing result) {
        long shape = ((long) wordCount << 32)
                | ((long) arguments.floatRegisters() << 16)
                | ((arguments.fixedRegisterCount() + 1L) << 8)
                | ((long) result.words() << 4)
                | result.floatWords();
        MethodHandle handle = handles.get(shape);
        return handle != null ? handle : handles.computeIfAbsent(shape, _ -> link(wordCount, arguments, result));
    }

    /// Makes a handle of type `(function, allocator, errno, long[])void`. The result is a structure of its words, which
    /// the ABI returns in the registers that it would use for the words themselves.
    private MethodHandle link(int wordCount, Arguments arguments, Passing result) {
        MemoryLayout[] results = layouts(Math.max(1, result.words()), result.floatWords());
        MemoryLayout[] parameters = layouts(wordCount, arguments.floatRegisters());
        List<Linker.Option> options = new ArrayList<>(List.of(Linker.Option.captureCallState("errno")));
        if (arguments.fixedRegisterCount() >= 0) {
            options.add(Linker.Option.firstVariadicArg(arguments.fixedRegisterCount()));
        }
        MethodHandle handle = linker.downcallHandle(
                FunctionDescriptor.of(MemoryLayout.structLayout(results), parameters),
                options.toArray(new Linker.Option[0]));
        int first = handle.type().parameterCount() - wordCount;
        for (int i = 0; i < wordCount; i++) {
            if (parameters[i].equals(JAVA_DOUBLE))
                handle = MethodHandles.filterArguments(handle, first + i, bitsToDouble());
        }
        return MethodHandles.dropReturn(handle).asSpreader(long[].class, wordCount);
    }

    static MemoryLayout[] layouts(int count, int floatWords) {
        MemoryLayout[] layouts = new MemoryLayout[count];
        Arrays.setAll(layouts, i -> i < Integer.SIZE && ((floatWords >> i) & 1) != 0 ? JAVA_DOUBLE : JAVA_LONG);
        return layouts;
    }

    static MethodHandle bitsToDouble() {
        return doubleMethod("longBitsToDouble", double.class, long.class);
    }

    static MethodHandle doubleToBits() {
        return doubleMethod("doubleToRawLongBits", long.class, double.class);
    }

    private static MethodHandle doubleMethod(String name, Class<?> result, Class<?> parameter) {
        try {
            return MethodHandles.publicLookup()
                    .findStatic(Double.class, name, MethodType.methodType(result, parameter));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError(name, impossible);
        }
    }
}
