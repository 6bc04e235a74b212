package dev.whet.interp;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.whet.ir.Function;
import dev.whet.ir.Signature;
import dev.whet.ir.eval.Scalars;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/// Gives the program's functions real addresses, so that the C library can call them wherever it finds them.
///
/// Every entry point takes all the argument registers and the top of the stack, and leaves it to [Executor] to pick out
/// the parameters. So there are only two kinds to generate, by the class of the result.
@SuppressWarnings("restricted")
final class Callbacks {
    /// `pthread_exit` on its way out to the thread's start routine.
    static final class ThreadExit extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final long value;

        ThreadExit(long value) {
            super(null, null, false, false);
            this.value = value;
        }
    }

    private static final int STACK_WORDS = 8;
    private static final int WORDS = Arguments.INTEGER_REGISTERS + Arguments.FLOAT_REGISTERS + STACK_WORDS;
    private static final int FLOAT_WORDS = ((1 << Arguments.FLOAT_REGISTERS) - 1) << Arguments.INTEGER_REGISTERS;

    private final Program program;
    private final Arena stubs = Arena.ofShared();
    private final Map<Boolean, MethodHandle> receivers = new HashMap<>();

    Callbacks(Program program) {
        this.program = program;
    }

    long entryPoint(Routine routine) {
        boolean givesFloat = routine.function().signature().result().isFloat();
        MethodHandle receiver = receivers.computeIfAbsent(givesFloat, this::receiver);
        FunctionDescriptor descriptor =
                FunctionDescriptor.of(givesFloat ? JAVA_DOUBLE : JAVA_LONG, CLibrary.layouts(WORDS, FLOAT_WORDS));
        return Linker.nativeLinker()
                .upcallStub(receiver.bindTo(routine), descriptor, stubs)
                .address();
    }

    private MethodHandle receiver(boolean givesFloat) {
        MethodHandle handle;
        try {
            MethodType type = MethodType.methodType(long.class, Routine.class, long[].class);
            handle = MethodHandles.lookup().bind(this, "receive", type).asCollector(long[].class, WORDS);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("receive", impossible);
        }
        MethodHandle[] filters = new MethodHandle[Arguments.FLOAT_REGISTERS];
        Arrays.fill(filters, CLibrary.doubleToBits());
        handle = MethodHandles.filterArguments(handle, 1 + Arguments.INTEGER_REGISTERS, filters);
        return givesFloat ? MethodHandles.filterReturnValue(handle, CLibrary.bitsToDouble()) : handle;
    }

    /// Nothing may be thrown into native code. Once a callback has failed, those that follow return at once.
    long receive(Routine routine, long[] words) {
        Executor executor = program.executor();
        boolean startsThread = !executor.isRunning();
        if (startsThread) executor.isCreatedThread = true;
        if (executor.nativeCalls.pending != null) return 0;
        try {
            checkCallable(routine.function());
            return executor.invoke(routine, toArguments(words))[FrameLayout.RESULT];
        } catch (RuntimeException | Error thrown) {
            if (!startsThread) executor.nativeCalls.pending = thrown;
            else if (thrown instanceof ThreadExit exit) return exit.value;
            else program.end().completeExceptionally(thrown);
            return 0;
        }
    }

    private static Arguments toArguments(long[] words) {
        Arguments arguments = new Arguments(Signature.NOT_VARIADIC);
        for (int i = 0; i < WORDS; i++) {
            arguments.add(((FLOAT_WORDS >> i) & 1) != 0 ? Passing.FLOAT : Passing.INTEGER, words[i], 0);
        }
        return arguments;
    }

    private static void checkCallable(Function function) {
        Passing result = Passing.ofResults(function.signature());
        boolean simple = !result.isAggregate() && result.words() == 1;
        simple &= function.signature().parameters().size() <= Arguments.INTEGER_REGISTERS + STACK_WORDS;
        for (Signature.Parameter parameter : function.signature().parameters()) {
            simple &= parameter.byValue() == null && Scalars.covers(parameter.type());
        }
        if (!simple) {
            throw Builtins.refusal(
                    "let the C library call '" + function.name() + "', which takes or returns more than a few scalars");
        }
    }

    void close() {
        stubs.close();
    }
}
