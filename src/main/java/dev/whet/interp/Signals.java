package dev.whet.interp;

import java.util.Set;

/// The program's signal handlers. The real ones belong to the JVM, so these run only for `raise` and `abort`.
final class Signals {
    private static final long DEFAULT = 0;
    private static final long IGNORE = 1;
    private static final long ERROR = -1;
    private static final int GREATEST_SIGNAL = 64;
    private static final int SIGINFO_SIZE = 128;

    /// `SIGCHLD`, `SIGCONT`, `SIGURG` and `SIGWINCH`.
    private static final Set<Integer> HARMLESS = Set.of(17, 18, 23, 28);

    private final long[] handlers = new long[GREATEST_SIGNAL + 1];

    /// Returns the former handler.
    synchronized long set(long signal, long handler) {
        if (!isSignal(signal)) return ERROR;
        long former = handlers[(int) signal];
        handlers[(int) signal] = handler;
        return former;
    }

    private synchronized long get(int signal) {
        return handlers[signal];
    }

    /// A `struct sigaction` starts with its handler.
    long sigaction(Executor executor, Arguments arguments) {
        long signal = arguments.register(0);
        if (!isSignal(signal)) return ERROR;
        long action = arguments.register(1);
        long former = action == 0 ? get((int) signal) : set(signal, executor.memory.getLong(action));
        if (arguments.register(2) != 0) executor.memory.putLong(arguments.register(2), former);
        return 0;
    }

    long raise(Executor executor, int signal) {
        if (!isSignal(signal)) return signal == 0 ? 0 : ERROR;
        if (!runHandler(executor, signal) && !HARMLESS.contains(signal)) {
            throw ProgramStop.fault(signal, "the program raised signal " + signal);
        }
        return 0;
    }

    /// Gives the stop to throw, if the handler returns.
    ProgramStop abort(Executor executor) {
        runHandler(executor, ProgramStop.SIGABRT);
        return ProgramStop.fault(ProgramStop.SIGABRT, "the program aborted");
    }

    /// Says whether the program has asked for anything but the default action.
    private boolean runHandler(Executor executor, int signal) {
        long handler = get(signal);
        if (handler != DEFAULT && handler != IGNORE) {
            long caller = executor.stack.pointer;
            long information = executor.stack.push(SIGINFO_SIZE, Long.BYTES);
            executor.memory.fill(information, (byte) 0, SIGINFO_SIZE);
            executor.memory.putInt(information, signal);
            executor.invoke(executor.program.calleeAt(handler), Arguments.ofIntegers(signal, information, 0));
            executor.stack.pointer = caller;
        }
        return handler != DEFAULT;
    }

    private static boolean isSignal(long number) {
        return number > 0 && number <= GREATEST_SIGNAL;
    }
}
