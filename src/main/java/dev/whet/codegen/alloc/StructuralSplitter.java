package dev.whet.codegen.alloc;

import dev.whet.analysis.IntList;
import dev.whet.analysis.Loop;
import dev.whet.ir.Block;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Splits an interval along the shape of the code, whatever the registers hold. The parts are denser than the whole, so
/// they can evict a value that merely passes through.
final class StructuralSplitter {
    private static final Interval[] NO_SPLIT = {};

    private final Timeline timeline;

    StructuralSplitter(Timeline timeline) {
        this.timeline = timeline;
    }

    /// Gives a part to each of the outermost loops that mention the variable without holding all of the interval.
    Interval[] aroundLoops(Interval interval) {
        for (int depth = 1; ; depth++) {
            Map<Loop, Integer> parts = new HashMap<>();
            for (Occurrence occurrence : interval.occurrences) {
                Loop loop = loopAround(timeline.blockAt(occurrence.point), depth);
                if (loop != null && !timeline.isLabel(occurrence.point)) {
                    parts.putIfAbsent(loop, parts.size() + 1);
                }
            }
            if (parts.isEmpty()) {
                return NO_SPLIT;
            }
            IntList cuts = new IntList();
            if (cutAtLoops(interval.segments, depth, parts, cuts) || parts.size() > 1) {
                return interval.split(cuts, parts.size() + 1);
            }
        }
    }

    /// Fills in the cuts, and says whether any point is left outside them.
    private boolean cutAtLoops(Segments segments, int depth, Map<Loop, Integer> parts, IntList cuts) {
        boolean anyOutside = false;
        int point = 0;
        for (int i = 0; i < segments.count(); i++) {
            for (point = Math.max(point, segments.start(i)); point < segments.end(i); ) {
                Block block = timeline.blockAt(point);
                Integer part = parts.get(loopAround(block, depth));
                point = timeline.end(block);
                if (part == null) {
                    anyOutside = true;
                } else {
                    addCut(cuts, timeline.start(block), point, part);
                }
            }
        }
        return anyOutside;
    }

    private @Nullable Loop loopAround(Block block, int depth) {
        Loop loop = timeline.loops.innermostAround(block);
        while (loop != null && loop.depth() > depth) {
            loop = loop.parent();
        }
        return loop != null && loop.depth() == depth ? loop : null;
    }

    /// Gives a part to each run of three or more mentions within a block, unless the interval is no more than that.
    Interval[] aroundRuns(Interval interval) {
        List<Occurrence> occurrences = interval.occurrences;
        IntList cuts = new IntList();
        int partCount = 1;
        for (int first = 0, next = 0; first < occurrences.size(); first = next) {
            int start = Timeline.stepOf(occurrences.get(first).point);
            int blockEnd = timeline.end(timeline.blockAt(start));
            while (next < occurrences.size() && occurrences.get(next).point < blockEnd) {
                next++;
            }
            int end = Timeline.stepOf(occurrences.get(next - 1).point) + Timeline.STEP;
            boolean isWhole = start <= interval.segments.start() && interval.segments.end() <= end;
            if (next - first >= 3 && end - start > Timeline.STEP && !isWhole) {
                addCut(cuts, start, end, partCount++);
            }
        }
        return cuts.isEmpty() ? NO_SPLIT : interval.split(cuts, partCount);
    }

    private static void addCut(IntList cuts, int start, int end, int part) {
        cuts.add(start);
        cuts.add(end);
        cuts.add(part);
    }
}
