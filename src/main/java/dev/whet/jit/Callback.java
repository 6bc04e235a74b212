package dev.whet.jit;

import static java.util.Objects.requireNonNull;

import dev.whet.target.x64.asm.Gates;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/// Turns Java code into a function pointer that is safe to give to loaded code.
///
/// If it throws, the native frames are discarded and the call that entered them throws the same exception. On a thread
/// that native code started there is no such call: the thread's uncaught-exception handler is told, and the result is
/// zero. To give a callback a name instead, see [Jit#withCallback(String, Class, Object)].
@SuppressWarnings("restricted")
public final class Callback {
    private static final MethodHandle CHECK_POINTER =
            Handles.findStatic(MethodHandles.lookup(), "checkPointer", MemorySegment.class, MemorySegment.class);

    private Callback() {}

    /// A pointer to the one abstract method of `type`, which is valid until `arena` is closed.
    public static <T> MemorySegment of(Class<T> type, T implementation, Arena arena) {
        return of(handleOf(type, implementation), arena);
    }

    /// A pointer to `target`, which takes and returns only primitive types and `MemorySegment`s.
    public static MemorySegment of(MethodHandle target, Arena arena) {
        Jit.requireSupport();
        MethodType type = target.type();
        FunctionDescriptor descriptor = Carriers.descriptor(type);
        MethodHandle fixed = target.asFixedArity();
        MethodHandle safe = type.returnType() == MemorySegment.class
                ? Boundary.toJava(
                        MethodHandles.filterReturnValue(fixed, CHECK_POINTER),
                        MethodHandles.constant(MemorySegment.class, MemorySegment.NULL))
                : Boundary.toJava(fixed, MethodHandles.zero(type.returnType()));
        long upcall = Linker.nativeLinker().upcallStub(safe, descriptor, arena).address();
        int stackWords = Gates.stackWords(Carriers.signature(type));
        MemorySegment pages = Boundary.executable(Gates.stub(Boundary.gate(Gates.TO_JAVA), upcall, stackWords));
        return pages.reinterpret(0, arena, _ -> Libc.unmap(pages));
    }

    static <T> MethodHandle handleOf(Class<T> type, T implementation) {
        Method method = Handles.onlyMethod(type);
        Callback.class.getModule().addReads(method.getDeclaringClass().getModule());
        method.trySetAccessible();
        try {
            return MethodHandles.lookup().unreflect(method).bindTo(requireNonNull(implementation));
        } catch (IllegalAccessException closed) {
            throw new IllegalArgumentException(type.getName() + " must be public and exported, or open", closed);
        }
    }

    /// The JVM would find these faults only where they end the process.
    static MemorySegment checkPointer(@Nullable MemorySegment pointer) {
        if (pointer == null) throw new NullPointerException("a callback returned null, not MemorySegment.NULL");
        if (!pointer.isNative()) throw new IllegalArgumentException("a callback returned a segment on Java's heap");
        return pointer;
    }
}
