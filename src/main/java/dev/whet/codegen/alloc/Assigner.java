package dev.whet.codegen.alloc;

import dev.whet.analysis.IntList;
import dev.whet.codegen.alloc.Occurrence.Need;
import dev.whet.codegen.alloc.RegionSplitter.Region;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/// Gives every interval a register, or splits it, or leaves it in memory.
///
/// Long intervals go first, since short ones fit into the gaps that they leave. One that finds no free register evicts
/// lighter ones if it can. If it cannot, it waits until the queue is empty and all that it must avoid is known, and is
/// then split. It ends because an interval evicts only lighter ones, and splitting is limited in depth and in total.
final class Assigner {
    /// What a callee-saved register must save to be worth its first use, in loads for each call of the function.
    private static final float CALLEE_SAVED_COST = 0.9f;
    /// A region that gains this share of what a register throughout would is taken without looking further.
    private static final float GOOD_REGION = 0.85f;

    private static final int MAX_GENERATION = 12;
    /// The nodes and links that splitting may visit, for each point of the function.
    private static final int BUDGET_PER_POINT = 12;

    private static final int LEAST_BUDGET = 20_000;

    /// The queue's rounds, in order; each is the top of a priority.
    private enum Round {
        CARRIER,
        GLOBAL,
        LOCAL,
        SPLIT
    }

    private final Timeline timeline;
    private final LiveRanges ranges;
    private final Occupancy occupancy;
    private final RegisterChooser chooser;
    private final StructuralSplitter structure;
    private final MinimumCut cut = new MinimumCut();
    private final PriorityQueue<Interval> queue = new PriorityQueue<>();
    private final List<Interval> holders = new ArrayList<>();
    /// The steps whose instruction has a spill slot as an operand.
    private final PointSet folded;

    private long budget;

    Assigner(Timeline timeline, LiveRanges ranges, Occupancy occupancy, RegisterChooser chooser) {
        this.timeline = timeline;
        this.ranges = ranges;
        this.occupancy = occupancy;
        this.chooser = chooser;
        structure = new StructuralSplitter(timeline);
        folded = new PointSet(timeline.length());
        budget = LEAST_BUDGET + (long) BUDGET_PER_POINT * timeline.length();
    }

    void run(List<Web> webs) {
        for (Web web : webs) {
            Interval whole = web.intervals.getFirst();
            if (chooser.classOf(web.type).length == 0) {
                continue;
            }
            if (web.survivesLongjmp()) {
                spill(whole);
            } else {
                chooser.announceWishes(whole);
                enqueue(whole);
            }
        }
        while (!queue.isEmpty()) {
            place(queue.remove());
        }
        for (Web web : webs) {
            for (Interval interval : web.intervals) {
                mendHints(interval);
            }
        }
    }

    private void enqueue(Interval interval) {
        Segments segments = interval.segments;
        if (segments.isEmpty() || interval.occurrences.isEmpty()) {
            return;
        }
        if (interval.isCarrier()) {
            enqueue(interval, Round.CARRIER, segments.start());
        } else if (segments.end() <= timeline.end(timeline.blockAt(segments.start()))) {
            // Within a block, colouring in order of start needs the fewest registers.
            enqueue(interval, Round.LOCAL, segments.start());
        } else {
            enqueue(interval, Round.GLOBAL, Integer.MAX_VALUE - segments.pointCount());
        }
    }

    private void enqueue(Interval interval, Round round, int rank) {
        interval.priority = (long) round.ordinal() << Integer.SIZE | rank;
        queue.add(interval);
    }

    private void place(Interval interval) {
        if (interval.web.constant != null && interval.gain < 0 && !interval.isCarrier()) {
            spill(interval);
            return;
        }
        int register = chooser.freeRegister(interval);
        if (register != Interval.UNASSIGNED) {
            if (!chooser.isUntouched(register) || !avoidCalleeSaved(interval)) {
                assign(register, interval);
            }
        } else if (interval.priority >> Integer.SIZE == Round.SPLIT.ordinal()) {
            split(interval);
        } else if (!evictFor(interval)) {
            enqueue(interval, Round.SPLIT, Integer.MAX_VALUE - Float.floatToIntBits(Math.max(0, interval.gain)));
        }
    }

    private void assign(int register, Interval interval) {
        occupancy.assign(register, interval);
        chooser.touch(register);
        interval.web.lastRegister = register;
    }

    /// Spills or splits the interval if that is cheaper than saving one more register, as when its calls are rare.
    private boolean avoidCalleeSaved(Interval interval) {
        if (interval.isCarrier() || Math.min(interval.gain, leastBlocking(interval)) >= CALLEE_SAVED_COST) {
            return false;
        }
        Region region = bestRegion(interval, false);
        if (interval.gain - (region == null ? 0 : region.gain()) >= CALLEE_SAVED_COST) {
            return false;
        }
        if (region == null) {
            spill(interval);
        } else {
            take(region, interval);
        }
        return true;
    }

    /// About the least that splitting the interval into a register in use would cost: a reload after its busiest call.
    private float leastBlocking(Interval interval) {
        float least = Float.MAX_VALUE;
        for (int register : chooser.classOf(interval.web.type)) {
            if (!chooser.isUntouched(register) && least >= CALLEE_SAVED_COST) {
                least = Math.min(least, occupancy.busiestBlocker(register, interval, timeline));
            }
        }
        return least;
    }

    private boolean evictFor(Interval interval) {
        int best = Interval.UNASSIGNED;
        float limit = interval.weight;
        IntList candidates = chooser.candidates(interval, true);
        for (int i = 0; i < candidates.size(); i++) {
            int register = candidates.get(i);
            if (!occupancy.isBlocked(register, interval)) {
                float heaviest = occupancy.collectHolders(register, interval, limit, holders);
                if (heaviest < limit) {
                    best = register;
                    limit = heaviest;
                }
            }
        }
        if (best == Interval.UNASSIGNED) {
            if (interval.isCarrier()) {
                throw new IllegalStateException(
                        "too few registers for " + timeline.instructionAt(interval.segments.start()));
            }
            return false;
        }
        occupancy.collectHolders(best, interval, interval.weight, holders);
        if (stepAside(interval)) {
            return true;
        }
        for (Interval holder : holders) {
            if (holder.register != Interval.UNASSIGNED) {
                occupancy.release(holder);
                enqueue(holder);
            }
        }
        assign(best, interval);
        return true;
    }

    /// Splits the interval rather than evict `holders`, if one of those matters more and would lose as much by it. So a
    /// short value that crosses a rare call does not take the register of an interpreter's program counter.
    private boolean stepAside(Interval interval) {
        float dearest = 0;
        for (Interval holder : holders) {
            dearest = Math.max(dearest, holder.gain);
        }
        if (interval.isCarrier() || dearest <= interval.gain) {
            return false;
        }
        Region region = bestRegion(interval, true);
        float loss = interval.gain - (region == null ? 0 : region.gain());
        if (region == null || loss > Math.min(dearest, timeline.frequencyAt(interval.segments.start()))) {
            return false;
        }
        take(region, interval);
        return true;
    }

    private void split(Interval interval) {
        if (!maySplit(interval)) {
            spill(interval);
            return;
        }
        Region region = bestRegion(interval, true);
        if (region != null && region.gain() >= GOOD_REGION * interval.gain) {
            take(region, interval);
        } else if (!enqueueAll(structure.aroundLoops(interval))) {
            if (region != null) {
                take(region, interval);
            } else if (!enqueueAll(structure.aroundRuns(interval))) {
                spill(interval);
            }
        }
    }

    private boolean maySplit(Interval interval) {
        return budget > 0 && interval.generation < MAX_GENERATION;
    }

    private @Nullable Region bestRegion(Interval interval, boolean withUntouched) {
        if (!maySplit(interval)) {
            return null;
        }
        RegionSplitter splitter = new RegionSplitter(timeline, occupancy, cut, interval);
        budget -= splitter.size();
        return splitter.bestRegion(chooser.candidates(interval, withUntouched));
    }

    private void take(Region region, Interval interval) {
        Interval[] parts = interval.split(region.cuts(), 2);
        assign(region.register(), parts[1]);
        enqueue(parts[0]);
    }

    private boolean enqueueAll(Interval[] parts) {
        for (Interval part : parts) {
            enqueue(part);
        }
        return parts.length > 0;
    }

    /// Leaves the interval in memory, and queues a carrier for each occurrence that cannot work there.
    private void spill(Interval interval) {
        for (Occurrence occurrence : interval.occurrences) {
            if (occurrence.need == Need.MOVE || occurrence.need == Need.MEETING || fold(occurrence)) {
                continue;
            }
            int step = Timeline.stepOf(occurrence.point);
            int last = occurrence.isResult() ? Timeline.WRITE : Timeline.READ;
            enqueue(Interval.carrying(occurrence, occurrence.point, step + last + 1));
        }
    }

    private boolean fold(Occurrence occurrence) {
        int step = Timeline.stepOf(occurrence.point);
        if (occurrence.need != Need.REGISTER_OR_SLOT
                || folded.contains(step)
                || (occurrence.isResult() && !canWriteSlot(occurrence, step))) {
            return false;
        }
        folded.add(step);
        return true;
    }

    /// A result goes straight to its slot if it fills it, and if any tied operand is there already and read only once.
    private boolean canWriteSlot(Occurrence result, int step) {
        Instruction instruction = timeline.instructionAt(step);
        Web web = result.variable.web;
        if (instruction.type().bits() != web.type.bits()) {
            return false;
        }
        int ownOperands = 0;
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Register register
                    && ranges.variableOf(register).web.equals(web)) {
                ownOperands++;
            }
        }
        return result.point != step + Timeline.READ || (ownOperands == 1 && result.partner != null);
    }

    /// Moves an interval to a register that saves more moves, now that its partners have theirs.
    private void mendHints(Interval interval) {
        if (interval.register != Interval.UNASSIGNED) {
            int better = chooser.bestHintedRegister(interval);
            if (better != interval.register) {
                occupancy.release(interval);
                assign(better, interval);
            }
        }
    }
}
