package dev.whet.opt.profile;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The counts in a profile file, which is a header and then one record for each version of each unit that has run.
public final class Profile {
    /// The file is not a whole profile that this release can read. The message says why.
    public static final class UnreadableException extends Exception {
        private static final long serialVersionUID = 1;

        UnreadableException(String reason) {
            super(reason);
        }
    }

    /// "WHETPROF", as a little-endian word.
    private static final long MAGIC = 0x464F525054454857L;

    private static final long VERSION = 1;
    private static final int HEADER_WORDS = 2;

    /// A record starts with its checksum, its length and its number of functions.
    static final int RECORD_HEADER_WORDS = 3;

    /// A function is described by its identity, its shape and its number of counters.
    static final int FUNCTION_WORDS = 3;

    /// The share of all counts that hot code accounts for.
    private static final double HOT_SHARE = 0.999;

    /// However short the run, code that ran less often than this is not hot.
    private static final double LEAST_HOT_COUNT = 100;

    /// By identity, then by shape.
    private final Map<Long, Map<Long, double[]>> functions = new HashMap<>();

    private final double hotCount;

    public static Profile parse(byte[] bytes) throws UnreadableException {
        long[] words = new long[bytes.length / Long.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(words);
        if (words.length < HEADER_WORDS || words[0] != MAGIC) {
            throw new UnreadableException("it is not one of Whet's profiles");
        }
        if (words[1] != VERSION) {
            throw new UnreadableException("its format is version " + words[1] + ", and this Whet reads " + VERSION);
        }
        requireIntact(bytes.length % Long.BYTES == 0);
        return new Profile(words);
    }

    private Profile(long[] words) throws UnreadableException {
        for (int start = HEADER_WORDS; start < words.length; ) {
            start = readRecord(words, start);
        }
        hotCount = findHotCount();
    }

    /// Returns where the next record starts.
    private int readRecord(long[] words, int start) throws UnreadableException {
        requireIntact(words.length - start >= RECORD_HEADER_WORDS);
        long length = words[start + 1];
        long functionCount = words[start + 2];
        requireIntact(length >= RECORD_HEADER_WORDS && length <= words.length - start);
        requireIntact(functionCount >= 0 && functionCount <= (length - RECORD_HEADER_WORDS) / FUNCTION_WORDS);
        int end = start + (int) length;
        requireIntact(
                words[start] == new Fingerprint().add(words, start + 1, end).value());

        int entry = start + RECORD_HEADER_WORDS;
        int counter = entry + (int) functionCount * FUNCTION_WORDS;
        for (int tableEnd = counter; entry < tableEnd; entry += FUNCTION_WORDS) {
            long size = words[entry + 2];
            requireIntact(size > 0 && size <= end - counter);
            double[] counts = functions
                    .computeIfAbsent(words[entry], _ -> new HashMap<>())
                    .computeIfAbsent(words[entry + 1], _ -> new double[(int) size]);
            requireIntact(counts.length == size);
            for (int i = 0; i < counts.length; i++, counter++) {
                requireIntact(words[counter] >= 0);
                counts[i] += (double) words[counter];
            }
        }
        requireIntact(counter == end);
        return end;
    }

    private static void requireIntact(boolean condition) throws UnreadableException {
        if (!condition) {
            throw new UnreadableException("it is damaged");
        }
    }

    private double findHotCount() {
        double[] counts = functions.values().stream()
                .flatMap(shapes -> shapes.values().stream())
                .flatMapToDouble(Arrays::stream)
                .sorted()
                .toArray();
        double coldRoom = (1 - HOT_SHARE) * Arrays.stream(counts).sum();
        for (double count : counts) {
            coldRoom -= count;
            if (coldRoom < 0) {
                return Math.max(count, LEAST_HOT_COUNT);
            }
        }
        return LEAST_HOT_COUNT;
    }

    double hotCount() {
        return hotCount;
    }

    /// Whether there are counts for some version of the function.
    boolean knows(Probes probes) {
        return functions.containsKey(probes.identity());
    }

    /// The counts for the function as it is now, if there are any.
    double @Nullable [] countsOf(Probes probes) {
        double[] counts = functions.getOrDefault(probes.identity(), Map.of()).get(probes.shape());
        return counts != null && counts.length == probes.counters() ? counts : null;
    }
}
