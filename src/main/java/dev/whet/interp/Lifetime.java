package dev.whet.interp;

import dev.whet.ir.Module;
import dev.whet.ir.Module.Hook;
import dev.whet.ir.Symbol;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;

/// What the C run-time does around `main`: arguments, constructors, exit handlers and destructors.
final class Lifetime {
    private final Program program;
    private final Deque<Consumer<Executor>> exitHandlers = new ConcurrentLinkedDeque<>();
    private final Deque<Consumer<Executor>> quickExitHandlers = new ConcurrentLinkedDeque<>();
    private volatile long status;
    private volatile String programName = "program";

    Lifetime(Program program) {
        this.program = program;
    }

    /// Never returns: the end of the program is a [ProgramStop].
    void run(Executor executor, List<String> arguments) {
        Module module = program.module();
        Symbol main = module.find("main");
        if (main == null || !main.isDefined()) {
            throw new CompileException(Sources.NONE, module.name() + " has no function 'main' to run");
        }
        if (!arguments.isEmpty()) programName = arguments.getFirst();
        long environment = program.library().find("environ");
        Arguments passed = Arguments.ofIntegers(
                arguments.size(),
                vector(arguments),
                environment == 0 ? 0 : program.memory().getLong(environment));
        for (Hook hook : byPriority(module.destructors())) {
            exitHandlers.push(thread -> thread.invoke(program.callee(hook.function()), Arguments.ofIntegers()));
        }
        for (Hook hook : byPriority(module.constructors())) executor.invoke(program.callee(hook.function()), passed);
        throw exit(executor, executor.invoke(program.callee(main), passed)[FrameLayout.RESULT]);
    }

    private static List<Hook> byPriority(List<Hook> hooks) {
        List<Hook> sorted = new ArrayList<>(hooks);
        sorted.sort(Comparator.comparingInt(Hook::priority));
        return sorted;
    }

    private long vector(List<String> strings) {
        Memory memory = program.memory();
        long vector = memory.allocate((strings.size() + 1L) * Long.BYTES, Long.BYTES);
        for (int i = 0; i < strings.size(); i++) {
            memory.putLong(vector + (long) i * Long.BYTES, memory.allocateString(strings.get(i)));
        }
        return vector;
    }

    /// The last part of `argv[0]`.
    String programName() {
        return programName.substring(programName.lastIndexOf('/') + 1);
    }

    void atExit(long handler, long argument) {
        exitHandlers.push(thread -> thread.invoke(program.calleeAt(handler), Arguments.ofIntegers(argument)));
    }

    void onExit(long handler, long argument) {
        exitHandlers.push(thread -> thread.invoke(program.calleeAt(handler), Arguments.ofIntegers(status, argument)));
    }

    void atQuickExit(long handler) {
        quickExitHandlers.push(thread -> thread.invoke(program.calleeAt(handler), Arguments.ofIntegers()));
    }

    /// Runs the handlers, and gives the stop to throw.
    ProgramStop exit(Executor executor, long exitStatus) {
        status = exitStatus;
        drain(exitHandlers, executor);
        return ProgramStop.exit(exitStatus);
    }

    ProgramStop quickExit(Executor executor, long exitStatus) {
        drain(quickExitHandlers, executor);
        return exitAtOnce(exitStatus);
    }

    /// Drops the output that is still buffered, which the JVM would otherwise flush as it exits.
    ProgramStop exitAtOnce(long exitStatus) {
        CLibrary library = program.library();
        long stdout = library.find("stdout");
        if (stdout != 0) library.call("__fpurge", program.memory().getLong(stdout));
        return ProgramStop.exit(exitStatus);
    }

    private static void drain(Deque<Consumer<Executor>> handlers, Executor executor) {
        for (var handler = handlers.poll(); handler != null; handler = handlers.poll()) handler.accept(executor);
    }
}
