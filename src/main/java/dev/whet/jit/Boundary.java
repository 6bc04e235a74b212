package dev.whet.jit;

import dev.whet.codegen.object.Chunk;
import dev.whet.codegen.object.LocalLabel;
import dev.whet.link.Image;
import dev.whet.target.x64.asm.Gates;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/// What calls between Java and loaded code share: the [Gates], and the exception that is crossing them.
///
/// A callback's exception waits here while the gates discard the native frames, and is thrown again on the far side.
final class Boundary {
    /// With less stack than this, the JVM's own code around a callback could overflow, where nothing can catch it.
    private static final long CALLBACK_STACK = 128 << 10;

    private static final int FRAME = Libc.newKey();
    private static final int STACK_END = Libc.newKey();
    private static final Chunk GATES = Gates.assemble(FRAME, Libc.GET_SPECIFIC.address(), Libc.SET_SPECIFIC.address());
    private static final long START = executable(GATES.toByteArray()).address();
    private static final ThreadLocal<@Nullable Throwable> CROSSING = new ThreadLocal<>();

    private static final MethodHandles.Lookup HERE = MethodHandles.lookup();
    private static final MethodHandle THROW_CROSSING = Handles.findStatic(HERE, "throwCrossing", void.class);
    private static final MethodHandle SUSPEND = Handles.findStatic(HERE, "suspend", long.class);
    private static final MethodHandle CHECK_STACK = Handles.findStatic(HERE, "checkStack", void.class, long.class);
    private static final MethodHandle RESUME = Handles.findStatic(HERE, "resume", void.class, long.class);
    private static final MethodHandle FAIL = Handles.findStatic(HERE, "fail", void.class, Throwable.class, long.class);

    private Boundary() {}

    /// New pages that hold `code`, and can no longer be written.
    static MemorySegment executable(byte[] code) {
        MemorySegment pages = Libc.map(code.length);
        Image.put(pages, 0, code);
        Libc.protect(pages, Libc.READ | Libc.EXECUTE);
        return pages;
    }

    static long gate(String name) {
        for (LocalLabel label : GATES.labels()) {
            if (label.name().equals(name)) return START + label.offset();
        }
        throw new IllegalArgumentException(name);
    }

    /// Makes a downcall through a gate throw what a callback threw.
    static MethodHandle fromJava(MethodHandle downcall) {
        return Handles.thenRun(downcall, THROW_CROSSING);
    }

    /// Makes a callback throw nothing.
    ///
    /// @param noResult has no parameters, and gives the result of a call that failed
    static MethodHandle toJava(MethodHandle callback, MethodHandle noResult) {
        MethodHandle withFrame = MethodHandles.dropArguments(callback, 0, long.class);
        MethodHandle attempt = Handles.thenRun(MethodHandles.foldArguments(withFrame, CHECK_STACK), RESUME);
        MethodHandle handler = MethodHandles.collectArguments(noResult, 0, FAIL);
        return MethodHandles.foldArguments(MethodHandles.catchException(attempt, Throwable.class, handler), SUSPEND);
    }

    static void throwCrossing() {
        Throwable thrown = CROSSING.get();
        if (thrown == null) return;
        CROSSING.remove();
        throw Handles.rethrow(thrown);
    }

    /// While Java runs there is no frame to unwind to, since Java's own frames must not be skipped.
    static long suspend() {
        long frame = Libc.getSpecific(FRAME);
        Libc.setSpecific(FRAME, 0);
        return frame;
    }

    static void checkStack(long frame) {
        if (frame == 0) return;
        if (Libc.getSpecific(STACK_END) == 0) Libc.setSpecific(STACK_END, Libc.stackEnd());
        if (frame - Libc.getSpecific(STACK_END) < CALLBACK_STACK) {
            throw new StackOverflowError("too little stack is left for a callback");
        }
    }

    static void resume(long frame) {
        Libc.setSpecific(FRAME, frame);
    }

    static void fail(Throwable thrown, long frame) {
        if (frame != 0) {
            CROSSING.set(thrown);
            resume(frame + Gates.UNWIND);
        } else if (thrown instanceof ExitException exit) {
            System.exit(exit.status());
        } else {
            reportUncaught(thrown);
        }
    }

    private static void reportUncaught(Throwable thrown) {
        Thread thread = Thread.currentThread();
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
        } catch (Throwable _) {
            // The JVM, too, ignores what such a handler throws.
        }
    }
}
