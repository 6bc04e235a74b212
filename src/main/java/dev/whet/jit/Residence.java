package dev.whet.jit;

import dev.whet.link.Image;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// A module's pages, and what its code needs to stay in memory. They are freed when its own arena and those of the
/// later modules that use it have all been closed.
///
/// Nothing here may refer to a user's arena, or an automatic one would never be collected.
final class Residence {
    /// Keeps libraries and callbacks from the collector even in the global arena, which drops its clean-up actions.
    private static final Set<Residence> OCCUPIED = ConcurrentHashMap.newKeySet();

    private final List<Residence> used = new ArrayList<>();
    private final List<MemorySegment> kept = new ArrayList<>();
    private final List<Runnable> destructors = new ArrayList<>();
    private @Nullable MemorySegment pages;
    private int users = 1;

    Residence() {
        OCCUPIED.add(this);
    }

    /// Takes writable pages at a multiple of `alignment`.
    MemorySegment allocate(long size, int alignment) {
        MemorySegment mapped = Libc.map(size + alignment - Image.PAGE);
        pages = mapped;
        return mapped.asSlice(-mapped.address() & (alignment - 1), size);
    }

    void keep(MemorySegment symbol) {
        kept.add(symbol);
    }

    /// Keeps `earlier` in memory too, and says whether it still was.
    boolean use(Residence earlier) {
        if (used.contains(earlier)) return true;
        return earlier.gainUser() && used.add(earlier);
    }

    /// Actions run last first.
    void beforeFreeing(Runnable destructor) {
        destructors.add(destructor);
    }

    /// Everything is freed even if a destructor throws. A chain of modules may be too long to recurse on.
    void release() {
        Deque<Residence> waiting = new ArrayDeque<>(List.of(this));
        List<Throwable> failures = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Residence next = waiting.pop();
            if (!next.loseLastUser()) continue;
            waiting.addAll(next.used);
            next.free(failures);
        }
        if (!failures.isEmpty()) throw Handles.rethrow(failures.getFirst());
    }

    private void free(List<Throwable> failures) {
        for (Runnable destructor : destructors.reversed()) {
            try {
                destructor.run();
            } catch (Throwable thrown) {
                failures.add(thrown);
            }
        }
        if (pages != null) Libc.unmap(pages);
        used.clear();
        kept.clear();
        OCCUPIED.remove(this);
    }

    private synchronized boolean gainUser() {
        if (users == 0) return false;
        users++;
        return true;
    }

    private synchronized boolean loseLastUser() {
        return --users == 0;
    }
}
