package dev.whet.interp;

import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/// Runs a verified module, which must not change meanwhile. The program's standard streams are this process's.
///
/// Running may throw [ProgramStop], or [CompileException] if the program needs something that is missing or that cannot
/// be interpreted.
public final class Interpreter implements AutoCloseable {
    /// Room for the JVM's own frames, which nest only when the C library calls back.
    private static final long MAIN_THREAD_STACK = 64L << 20;

    private final Program program;

    /// An interpreter that counts nothing, and so runs fastest.
    public Interpreter(Module module) {
        this.program = new Program(module, Program.UNCOUNTED);
    }

    /// An interpreter that counts instructions, and stops a thread before it runs more than `stepLimit` of them.
    public Interpreter(Module module, long stepLimit) {
        if (stepLimit < 0) throw new IllegalArgumentException("the step limit is negative");
        this.program = new Program(module, stepLimit);
    }

    /// Runs the constructors, `main`, the exit handlers and the destructors, and returns the exit status.
    ///
    /// @param arguments the program's name, then its arguments
    public int runMain(List<String> arguments) {
        CompletableFuture<Void> end = program.end();
        HostProcess host = new HostProcess(program.library());
        // Any thread may end the program while this one is blocked in the C library, so another must wait for that.
        Thread.ofPlatform().daemon().stackSize(MAIN_THREAD_STACK).start(() -> {
            try {
                program.lifetime().run(program.executor(), arguments);
            } catch (RuntimeException | Error stop) {
                end.completeExceptionally(stop);
            }
        });
        Throwable stop = end.handle((_, thrown) -> thrown).join();
        host.restore();
        if (stop instanceof ProgramStop exit && exit.reason() == ProgramStop.Reason.EXIT) return exit.status();
        throw Program.rethrow(stop);
    }

    /// Calls one function of scalars and returns its result, if it has one. Globals keep their values between calls.
    public @Nullable Constant call(Function function, Constant... arguments) {
        Arguments passed = new Arguments(Signature.NOT_VARIADIC);
        for (Constant argument : arguments) passed.add(Passing.of(argument.type()), argument.low(), argument.high());
        try {
            long[] results = program.executor().invoke(program.callee(function), passed);
            Type type = function.signature().result();
            return type == Type.VOID ? null : Constant.ofBits(type, results[0], results[1]);
        } finally {
            program.library().flushStreams();
        }
    }

    /// Tells how often each instruction of each function that was called has run. Counts are exact for a program with
    /// one thread that did not fault.
    public void forEachCount(ObjLongConsumer<Instruction> action) {
        program.forEachCount(action);
    }

    /// Frees the program's memory. None of its threads may be running, and the C library must hold no pointer into it.
    @Override
    public void close() {
        program.close();
    }
}
