package dev.whet.codegen.alloc;

import dev.whet.analysis.IntList;
import dev.whet.analysis.Loop;
import dev.whet.codegen.alloc.Occurrence.Need;
import dev.whet.ir.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
                if (loop != null && occurrence.need != Need.MEETING && !timeline.isLabel(occurrence.point)) {
                    parts.putIfAbsent(loop, parts.size() + 1);
                }
            }
            if (parts.isEmpty()) {
                return NO_SPLIT;
            }
            IntList cuts = new IntList();
            List<Block> blocks = blocksOf(interval.segments);
            for (Block block : blocks) {
                Integer part = parts.get(loopAround(block, depth));
                if (part != null) {
                    addCut(cuts, timeline.start(block), timeline.end(block), part);
                }
            }
            if (parts.size() > 1 || cuts.size() / 3 < blocks.size()) {
                markMeetings(interval, blocks, depth, parts);
                return interval.split(cuts, parts.size() + 1);
            }
        }
    }

    private List<Block> blocksOf(Segments segments) {
        List<Block> blocks = new ArrayList<>();
        int point = 0;
        for (int i = 0; i < segments.count(); i++) {
            for (point = Math.max(point, segments.start(i));
                    point < segments.end(i);
                    point = timeline.end(blocks.getLast())) {
                blocks.add(timeline.blockAt(point));
            }
        }
        return blocks;
    }

    /// Makes partners of the two ends of each edge between different parts.
    private void markMeetings(Interval interval, List<Block> blocks, int depth, Map<Loop, Integer> parts) {
        for (Block block : blocks) {
            int entry = timeline.start(block) + Timeline.READ;
            Integer part = parts.get(loopAround(block, depth));
            for (int i = 0; i < block.predecessorCount(); i++) {
                int exit = timeline.end(block.predecessor(i)) - 1;
                if (!Objects.equals(part, parts.get(loopAround(block.predecessor(i), depth)))
                        && interval.segments.covers(entry)
                        && interval.segments.covers(exit)) {
                    float frequency = timeline.frequencies.of(block.inEdge(i));
                    addMeeting(interval, exit, frequency).pairWith(addMeeting(interval, entry, frequency));
                }
            }
        }
        Collections.sort(interval.occurrences);
    }

    private static Occurrence addMeeting(Interval interval, int point, float frequency) {
        Occurrence meeting = new Occurrence(interval.web.variables.getFirst(), point, 0, Need.MEETING, frequency);
        interval.add(meeting);
        return meeting;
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
