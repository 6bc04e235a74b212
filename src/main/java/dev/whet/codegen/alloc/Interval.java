package dev.whet.codegen.alloc;

import dev.whet.analysis.IntList;
import java.util.ArrayList;
import java.util.List;

/// A part of a [Web] that stays in one place.
final class Interval implements Comparable<Interval> {
    static final int UNASSIGNED = -1;
    /// Keeps the weight of a short interval from depending on an instruction more or less.
    private static final float LENGTH_BIAS = 16 * Timeline.STEP;

    final Web web;
    Segments segments;
    /// In the order of their points.
    final List<Occurrence> occurrences = new ArrayList<>(4);
    /// The number of splits that led to it.
    final int generation;

    int register = UNASSIGNED;
    /// What spilling all of it would cost.
    float gain;
    /// Gain for each point that it holds a register. An interval may evict only lighter ones.
    float weight;
    /// Its turn in the queue: least first.
    long priority;
    /// The registers that instructions take for themselves somewhere within it; see [Occupancy#isBlocked].
    long blocked;
    /// The registers for which `blocked` is known.
    long examined;

    Interval(Web web, Segments segments, int generation) {
        this.web = web;
        this.segments = segments;
        this.generation = generation;
    }

    /// An interval that holds a spilled variable for one instruction. It cannot be split, and must get a register.
    static Interval carrying(Occurrence occurrence, int start, int end) {
        Interval carrier = new Interval(occurrence.variable.web, Segments.of(start, end), 0);
        carrier.occurrences.add(occurrence);
        carrier.weight = Float.POSITIVE_INFINITY;
        occurrence.carrier = carrier;
        return carrier;
    }

    boolean isCarrier() {
        return weight == Float.POSITIVE_INFINITY;
    }

    void add(Occurrence occurrence) {
        occurrences.add(occurrence);
        occurrence.interval = this;
        gain += occurrence.gain();
    }

    /// Computes the weight, once all occurrences are in.
    void weigh() {
        weight = Math.max(0, gain) / (segments.pointCount() + LENGTH_BIAS) * (web.constant == null ? 1 : 0.5f);
    }

    /// Divides this interval, and leaves it empty.
    ///
    /// `cuts` holds triples of a start, an end and the number of the part that gets the points between them. The
    /// ranges are whole steps, in order. Part 0 gets what no range covers. Some of the parts may be empty.
    Interval[] split(IntList cuts, int partCount) {
        Interval[] parts = new Interval[partCount];
        for (int i = 0; i < partCount; i++) {
            parts[i] = new Interval(web, new Segments(), generation + 1);
        }
        int done = 0;
        int next = 0;
        for (int i = 0; i < cuts.size(); i += 3) {
            next = handOver(parts[0], done, cuts.get(i), next);
            done = cuts.get(i + 1);
            next = handOver(parts[cuts.get(i + 2)], cuts.get(i), done, next);
        }
        handOver(parts[0], done, Integer.MAX_VALUE, next);
        for (Interval part : parts) {
            part.weigh();
            web.intervals.add(part);
        }
        segments = new Segments();
        occurrences.clear();
        return parts;
    }

    /// Gives `part` a range of points, and its occurrences from index `first` on. Returns the index after them.
    private int handOver(Interval part, int start, int end, int first) {
        segments.copyTo(part.segments, start, end);
        int next = first;
        while (next < occurrences.size() && occurrences.get(next).point < end) {
            part.add(occurrences.get(next++));
        }
        return next;
    }

    @Override
    public int compareTo(Interval other) {
        return Long.compare(priority, other.priority);
    }
}
