package dev.whet.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/// Threads with stacks deep enough for the recursion that deeply nested programs cause.
final class Workers {
    /// Only reserved: a stack takes memory as it grows.
    private static final long STACK_SIZE = 512L << 20;

    /// For this many instructions, starting a thread costs more than it could save.
    static final int SMALL_MODULE = 300;

    private Workers() {}

    /// Runs `task` once on each of `count` new threads, and returns when all have finished. The task catches its own
    /// failures.
    static void run(int count, Runnable task) {
        var threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            threads[i] = new Thread(null, task, "whet-worker", STACK_SIZE);
            threads[i].start();
        }
        boolean interrupted = false;
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException _) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
    }

    /// Computes a result on a deep stack. An unexpected failure is blamed on `place`.
    static <T> T call(String place, Supplier<T> task) {
        return call(place, true, task);
    }

    /// The same, but on this thread unless `deep`.
    static <T> T call(String place, boolean deep, Supplier<T> task) {
        var result = new AtomicReference<T>();
        var failure = new AtomicReference<Throwable>();
        Runnable guarded = () -> {
            try {
                result.set(task.get());
            } catch (RuntimeException | Error thrown) {
                failure.set(thrown);
            }
        };
        if (deep) run(1, guarded);
        else guarded.run();
        Throwable thrown = failure.get();
        if (thrown != null) throw InternalFault.blame(place, thrown);
        return requireNonNull(result.get());
    }
}
