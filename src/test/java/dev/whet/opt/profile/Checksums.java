package dev.whet.opt.profile;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/// Makes a changed profile pass its checksums, so that what is behind them can be tested.
public final class Checksums {
    private static final int FIRST_RECORD = 2;

    private Checksums() {}

    public static byte[] repaired(byte[] profile) {
        byte[] copy = profile.clone();
        LongBuffer view = ByteBuffer.wrap(copy).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        long[] words = new long[view.remaining()];
        view.get(0, words);
        int start = FIRST_RECORD;
        while (start + 1 < words.length && words[start + 1] > 1 && words[start + 1] <= words.length - start) {
            int end = start + (int) words[start + 1];
            view.put(start, new Fingerprint().add(words, start + 1, end).value());
            start = end;
        }
        return copy;
    }
}
