package dev.whet.interp;

import dev.whet.interp.Callee.Builtin;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.nio.charset.StandardCharsets;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Stands in for the C library's functions that would end, unwind or signal the JVM, and for those that glibc has only
/// in its static library.
final class Builtins {
    private static final int STANDARD_ERROR = 2;

    private final Program program;
    private final Signals signals;

    Builtins(Program program) {
        this.program = program;
        this.signals = new Signals();
    }

    static CompileException refusal(String deed) {
        return new CompileException(Sources.NONE, "the interpreter cannot " + deed + "; run the program natively");
    }

    @Nullable
    Builtin find(String name) {
        Lifetime lifetime = program.lifetime();
        return switch (name) {
            case "__errno_location" -> (executor, _) -> executor.nativeCalls.errnoAddress();
            case "setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp" ->
                (executor, arguments) -> executor.longJumps.set(arguments.register(0));
            case "longjmp", "_longjmp", "siglongjmp", "__longjmp_chk" ->
                throwing((executor, arguments) ->
                        executor.longJumps.jump(arguments.register(0), (int) arguments.register(1)));
            case "exit" -> throwing((executor, arguments) -> lifetime.exit(executor, arguments.register(0)));
            case "quick_exit" -> throwing((executor, arguments) -> lifetime.quickExit(executor, arguments.register(0)));
            case "_exit", "_Exit" -> throwing((_, arguments) -> lifetime.exitAtOnce(arguments.register(0)));
            case "atexit" -> succeeding(arguments -> lifetime.atExit(arguments.register(0), 0));
            case "__cxa_atexit" ->
                succeeding(arguments -> lifetime.atExit(arguments.register(0), arguments.register(1)));
            case "on_exit" -> succeeding(arguments -> lifetime.onExit(arguments.register(0), arguments.register(1)));
            case "at_quick_exit" -> succeeding(arguments -> lifetime.atQuickExit(arguments.register(0)));
            case "abort" -> throwing((executor, _) -> signals.abort(executor));
            case "__assert_fail" -> throwing(this::failAssertion);
            case "signal", "__sysv_signal" ->
                (_, arguments) -> signals.set(arguments.register(0), arguments.register(1));
            case "sigaction" -> signals::sigaction;
            case "raise" -> (executor, arguments) -> signals.raise(executor, (int) arguments.register(0));
            case "pthread_exit", "thrd_exit" -> throwing(Builtins::exitThread);
            // The handlers would run only around a fork, which is refused.
            case "pthread_atfork" -> (_, _) -> 0;
            case "fork",
                    "vfork",
                    "daemon",
                    "pthread_cancel",
                    "alarm",
                    "setitimer",
                    "fesetround",
                    "fesetenv",
                    "getcontext",
                    "setcontext",
                    "makecontext",
                    "swapcontext",
                    "__pthread_register_cancel" -> throwing((_, _) -> refusal("call '" + name + "'"));
            default -> null;
        };
    }

    private static Builtin throwing(BiFunction<Executor, Arguments, RuntimeException> outcome) {
        return (executor, arguments) -> {
            throw outcome.apply(executor, arguments);
        };
    }

    private static Builtin succeeding(Consumer<Arguments> action) {
        return (_, arguments) -> {
            action.accept(arguments);
            return 0;
        };
    }

    private static RuntimeException exitThread(Executor executor, Arguments arguments) {
        return executor.isCreatedThread
                ? new Callbacks.ThreadExit(arguments.register(0))
                : refusal("end the main thread alone");
    }

    /// Prints what glibc would.
    private ProgramStop failAssertion(Executor executor, Arguments arguments) {
        Memory memory = program.memory();
        String message = program.lifetime().programName() + ": " + memory.getString(arguments.register(1)) + ":"
                + (int) arguments.register(2) + ": "
                + (arguments.register(3) == 0 ? "" : memory.getString(arguments.register(3)) + ": ")
                + "Assertion `" + memory.getString(arguments.register(0)) + "' failed.\n";
        int length = message.getBytes(StandardCharsets.UTF_8).length;
        program.library().call("write", STANDARD_ERROR, memory.allocateString(message), length);
        return signals.abort(executor);
    }
}
