package dev.whet.codegen.alloc;

import java.util.Arrays;

/// A set of points, as sorted half-open ranges that neither overlap nor touch.
final class Segments {
    /// Each range's start, then its end.
    private int[] bounds;

    private int length;

    Segments() {
        this(2);
    }

    private Segments(int capacity) {
        bounds = new int[capacity];
    }

    static Segments of(int start, int end) {
        Segments segments = new Segments();
        segments.append(start, end);
        return segments;
    }

    int count() {
        return length / 2;
    }

    boolean isEmpty() {
        return length == 0;
    }

    int start(int index) {
        return bounds[2 * index];
    }

    int end(int index) {
        return bounds[2 * index + 1];
    }

    int start() {
        return bounds[0];
    }

    int end() {
        return bounds[length - 1];
    }

    int pointCount() {
        int points = 0;
        for (int i = 0; i < length; i += 2) {
            points += bounds[i + 1] - bounds[i];
        }
        return points;
    }

    /// Adds a range that lies after all the others.
    void append(int start, int end) {
        extend(start, end);
    }

    /// Adds a range that lies before all the others. The set is unusable until [#finishPrepending].
    void prepend(int start, int end) {
        extend(end, start);
    }

    private void extend(int near, int far) {
        if (length > 0 && bounds[length - 1] == near) {
            bounds[length - 1] = far;
            return;
        }
        if (length == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * length);
        }
        bounds[length++] = near;
        bounds[length++] = far;
    }

    void finishPrepending() {
        for (int low = 0, high = length - 1; low < high; low++, high--) {
            int bound = bounds[low];
            bounds[low] = bounds[high];
            bounds[high] = bound;
        }
    }

    /// The index of the first range that ends after the point, or [#count].
    int firstEndingAfter(int point) {
        int found = Arrays.binarySearch(bounds, 0, length, point);
        return (found >= 0 ? found + 1 : -found - 1) / 2;
    }

    boolean covers(int point) {
        return overlaps(point, point + 1);
    }

    boolean overlaps(int start, int end) {
        int index = firstEndingAfter(start);
        return index < count() && start(index) < end;
    }

    boolean overlaps(Segments other) {
        if (other.length > length) {
            return other.overlaps(this);
        }
        for (int i = 0; i < other.length; i += 2) {
            if (overlaps(other.bounds[i], other.bounds[i + 1])) {
                return true;
            }
        }
        return false;
    }

    /// The points of this set and of another that it does not overlap.
    Segments union(Segments other) {
        Segments union = new Segments(Math.max(2, length + other.length));
        int mine = 0;
        int theirs = 0;
        while (mine < length || theirs < other.length) {
            if (theirs == other.length || (mine < length && bounds[mine] < other.bounds[theirs])) {
                union.append(bounds[mine], bounds[mine + 1]);
                mine += 2;
            } else {
                union.append(other.bounds[theirs], other.bounds[theirs + 1]);
                theirs += 2;
            }
        }
        return union;
    }

    /// Adds the points of a set that this one does not overlap. Faster than [#union] if they are few.
    void insertAll(Segments other) {
        for (int i = 0; i < other.count(); i++) {
            insert(other.start(i), other.end(i));
        }
    }

    private void insert(int start, int end) {
        int at = 2 * firstEndingAfter(start);
        boolean touchesPrevious = at > 0 && bounds[at - 1] == start;
        boolean touchesNext = at < length && bounds[at] == end;
        if (touchesPrevious && touchesNext) {
            System.arraycopy(bounds, at + 1, bounds, at - 1, length - at - 1);
            length -= 2;
        } else if (touchesPrevious) {
            bounds[at - 1] = end;
        } else if (touchesNext) {
            bounds[at] = start;
        } else {
            if (length == bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * length);
            }
            System.arraycopy(bounds, at, bounds, at + 2, length - at);
            bounds[at] = start;
            bounds[at + 1] = end;
            length += 2;
        }
    }

    /// Appends to `target` the points of this set from `start` up to `end`.
    void copyTo(Segments target, int start, int end) {
        for (int i = firstEndingAfter(start); start < end && i < count() && start(i) < end; i++) {
            target.append(Math.max(start, start(i)), Math.min(end, end(i)));
        }
    }
}
