package dev.whet.codegen.alloc;

/// A set of points as bits. Unlike `BitSet`, it can search a range without running on past its end.
final class PointSet {
    static final int NONE = -1;

    private final long[] words;
    /// A bit for each word that is not zero, so that a search crosses a huge function 4,096 points at a time.
    private final long[] occupied;

    PointSet(int size) {
        words = new long[size / Long.SIZE + 1];
        occupied = new long[words.length / Long.SIZE + 1];
    }

    private void setWord(int word, long bits) {
        words[word] = bits;
        occupied[word >> 6] = bits == 0 ? occupied[word >> 6] & ~(1L << word) : occupied[word >> 6] | 1L << word;
    }

    boolean contains(int point) {
        return (words[point >> 6] >>> point & 1) != 0;
    }

    void add(int point) {
        setWord(point >> 6, words[point >> 6] | 1L << point);
    }

    void remove(int point) {
        setWord(point >> 6, words[point >> 6] & ~(1L << point));
    }

    void set(int start, int end, boolean present) {
        int last = (end - 1) >> 6;
        long mask = -1L << start;
        for (int word = start >> 6; word <= last; word++) {
            if (word == last) {
                mask &= -1L >>> -end;
            }
            setWord(word, present ? words[word] | mask : words[word] & ~mask);
            mask = -1L;
        }
    }

    /// The least member from `start` up to `end`, or [#NONE].
    int firstIn(int start, int end) {
        if (start >= end) {
            return NONE;
        }
        int word = start >> 6;
        int last = (end - 1) >> 6;
        long bits = words[word] & (-1L << start);
        if (bits == 0 && word < last) {
            word = Math.min(last, firstBit(occupied, word + 1, last));
            bits = words[word];
        }
        int point = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        return point < end ? point : NONE;
    }

    /// The first bit that is set from `from` on. If there is none up to `last`, any greater number.
    private static int firstBit(long[] set, int from, int last) {
        int word = from >> 6;
        long bits = set[word] & (-1L << from);
        while (bits == 0 && word < last >> 6) {
            bits = set[++word];
        }
        return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
    }

    /// The least member of this set or the other from `start` on, or `end` if that is less.
    int firstInEither(PointSet other, int start, int end) {
        int word = start >> 6;
        long bits = (words[word] | other.words[word]) & (-1L << start);
        while (bits == 0 && word < end >> 6) {
            word++;
            bits = words[word] | other.words[word];
        }
        return Math.min(end, word * Long.SIZE + Long.numberOfTrailingZeros(bits));
    }

    /// The greatest member that is at most `point`. There must be one.
    int lastUpTo(int point) {
        int word = point >> 6;
        long bits = words[word] & (-1L >>> ~point);
        while (bits == 0) {
            bits = words[--word];
        }
        return word * Long.SIZE + Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
    }

    boolean overlaps(Segments segments) {
        for (int i = 0; i < segments.count(); i++) {
            if (firstIn(segments.start(i), segments.end(i)) != NONE) {
                return true;
            }
        }
        return false;
    }
}
