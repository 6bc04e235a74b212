package dev.whet.codegen.alloc;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Who holds each physical register at each point: an instruction that clobbers or demands it, or an interval.
final class Occupancy {
    private final int length;
    private final @Nullable Track[] tracks = new Track[Long.SIZE];

    /// The history of one register.
    private static final class Track {
        /// Where instructions take the register.
        final PointSet blocked;
        /// Where intervals hold it.
        final PointSet held;
        /// Where some interval would like to have it.
        final PointSet wanted;
        /// The starts of the segments in `held`; `holders` says whose each is.
        final PointSet starts;

        @Nullable
        Interval[] holders = {};

        Track(int length) {
            blocked = new PointSet(length);
            held = new PointSet(length);
            wanted = new PointSet(length);
            starts = new PointSet(length);
        }
    }

    Occupancy(int length) {
        this.length = length;
    }

    private Track track(int register) {
        Track track = tracks[register];
        if (track == null) {
            track = new Track(length);
            tracks[register] = track;
        }
        return track;
    }

    void block(long registers, int point) {
        for (long rest = registers; rest != 0; rest &= rest - 1) {
            track(Long.numberOfTrailingZeros(rest)).blocked.add(point);
        }
    }

    /// Whether an instruction takes the register somewhere within the interval.
    boolean isBlocked(int register, Interval interval) {
        long bit = 1L << register;
        if ((interval.examined & bit) == 0) {
            interval.examined |= bit;
            Segments segments = interval.segments;
            for (int i = 0; i < segments.count() && (interval.blocked & bit) == 0; i++) {
                interval.blocked |= isBlocked(register, interval, segments.start(i), segments.end(i)) ? bit : 0;
            }
        }
        return (interval.blocked & bit) != 0;
    }

    private boolean isBlocked(int register, Interval interval, int start, int end) {
        PointSet blocked = track(register).blocked;
        for (int point = blocked.firstIn(start, end); point != PointSet.NONE; point = blocked.firstIn(point + 1, end)) {
            if (!isOwnRead(register, interval, point)) {
                return true;
            }
        }
        return false;
    }

    /// An instruction that only reads the interval's own value from the register does not stand in its way.
    private boolean isOwnRead(int register, Interval interval, int point) {
        return point % Timeline.STEP == Timeline.READ
                && !track(register).blocked.contains(point + 1)
                && isFixedAt(interval, Timeline.stepOf(point), register);
    }

    private static boolean isFixedAt(Interval interval, int step, int register) {
        List<Occurrence> occurrences = interval.occurrences;
        int low = 0;
        for (int high = occurrences.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (occurrences.get(middle).point < step) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        boolean found = false;
        for (int i = low; i < occurrences.size() && occurrences.get(i).point <= step + Timeline.READ; i++) {
            Occurrence occurrence = occurrences.get(i);
            if (occurrence.isResult()) {
                return false;
            }
            found |= occurrence.fixed == register;
        }
        return found;
    }

    boolean isFree(int register, Interval interval) {
        return !track(register).held.overlaps(interval.segments) && !isBlocked(register, interval);
    }

    /// The first point from `start` at which the interval could not have the register, or else `end`.
    int firstObstacle(int register, Interval interval, int start, int end) {
        Track track = track(register);
        int point = track.held.firstInEither(track.blocked, start, end);
        while (point < end && !track.held.contains(point) && isOwnRead(register, interval, point)) {
            point = track.held.firstInEither(track.blocked, point + 1, end);
        }
        return point;
    }

    /// Whether nothing at all has the register from `start` up to `end`.
    boolean isVacant(int register, int start, int end) {
        Track track = track(register);
        return track.held.firstInEither(track.blocked, start, end) == end;
    }

    /// The frequency of the busiest instruction that takes the register within the interval.
    float busiestBlocker(int register, Interval interval, Timeline timeline) {
        PointSet blocked = track(register).blocked;
        Segments segments = interval.segments;
        float busiest = 0;
        for (int i = 0; i < segments.count(); i++) {
            int point = blocked.firstIn(segments.start(i), segments.end(i));
            while (point != PointSet.NONE) {
                busiest = Math.max(busiest, timeline.frequencyAt(point));
                point = blocked.firstIn(timeline.end(timeline.blockAt(point)), segments.end(i));
            }
        }
        return busiest;
    }

    void want(int register, Interval interval) {
        Segments segments = interval.segments;
        for (int i = 0; i < segments.count(); i++) {
            track(register).wanted.set(segments.start(i), segments.end(i), true);
        }
    }

    boolean isWanted(int register, Interval interval) {
        return track(register).wanted.overlaps(interval.segments);
    }

    void assign(int register, Interval interval) {
        Track track = track(register);
        if (track.holders.length == 0) {
            track.holders = new Interval[length];
        }
        Segments segments = interval.segments;
        for (int i = 0; i < segments.count(); i++) {
            track.held.set(segments.start(i), segments.end(i), true);
            track.starts.add(segments.start(i));
            track.holders[segments.start(i)] = interval;
        }
        interval.register = register;
    }

    void release(Interval interval) {
        Track track = track(interval.register);
        Segments segments = interval.segments;
        for (int i = 0; i < segments.count(); i++) {
            track.held.set(segments.start(i), segments.end(i), false);
            track.starts.remove(segments.start(i));
        }
        interval.register = Interval.UNASSIGNED;
    }

    /// Lists the intervals that hold the register within `interval`, perhaps with repeats, and gives their greatest
    /// weight. Stops early if that reaches `limit`.
    float collectHolders(int register, Interval interval, float limit, List<Interval> holders) {
        Track track = track(register);
        Segments segments = interval.segments;
        float heaviest = 0;
        holders.clear();
        for (int i = 0; i < segments.count(); i++) {
            int point = track.held.firstIn(segments.start(i), segments.end(i));
            point = point == PointSet.NONE ? point : track.starts.lastUpTo(point);
            for (; point != PointSet.NONE; point = track.starts.firstIn(point + 1, segments.end(i))) {
                Interval holder = requireNonNull(track.holders[point]);
                heaviest = Math.max(heaviest, holder.weight);
                if (heaviest >= limit) {
                    return heaviest;
                }
                holders.add(holder);
            }
        }
        return heaviest;
    }
}
