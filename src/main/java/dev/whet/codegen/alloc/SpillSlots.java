package dev.whet.codegen.alloc;

import dev.whet.codegen.Allocation;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;

/// Gives a slot to each web that is somewhere in memory. Webs share a slot if one ends before the other starts.
final class SpillSlots {
    private static final int SMALLEST = 8;
    /// Holds a value of any type.
    static final int LARGEST = 32;

    private SpillSlots() {}

    static void assign(List<Web> webs, Allocation allocation) {
        List<Web> spilled = new ArrayList<>();
        for (Web web : webs) {
            if (web.survivesLongjmp()) {
                web.spillPlace = allocation.newSpillPlace(sizeOf(web));
            } else if (needsSlot(web)) {
                spilled.add(web);
            }
        }
        if (spilled.isEmpty()) {
            return;
        }
        spilled.sort((first, second) -> Integer.compare(first.segments.start(), second.segments.start()));
        for (int size = SMALLEST; size <= LARGEST; size *= 2) {
            share(spilled, size, allocation);
        }
    }

    private static void share(List<Web> byStart, int size, Allocation allocation) {
        PriorityQueue<Web> holders =
                new PriorityQueue<>((first, second) -> Integer.compare(first.segments.end(), second.segments.end()));
        for (Web web : byStart) {
            if (sizeOf(web) == size) {
                boolean vacant =
                        !holders.isEmpty() && holders.element().segments.end() <= web.segments.start();
                web.spillPlace = vacant ? holders.remove().spillPlace : allocation.newSpillPlace(size);
                holders.add(web);
            }
        }
    }

    private static boolean needsSlot(Web web) {
        for (Interval interval : web.intervals) {
            if (interval.register == Interval.UNASSIGNED && !interval.segments.isEmpty()) {
                return web.constant == null;
            }
        }
        return false;
    }

    private static int sizeOf(Web web) {
        return Math.max(SMALLEST, web.type.alignment());
    }
}
