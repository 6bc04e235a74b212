package dev.whet.report;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/// An input that several runs read from its start. It takes from its source only when a run asks for more, so a
/// program that reads nothing does not wait for a terminal.
public final class Replay {
    private final InputStream source;
    private volatile byte[] seen = new byte[1 << 12];
    private volatile int size;
    private boolean ended;

    public Replay(InputStream source) {
        this.source = source;
    }

    public InputStream open() {
        return new InputStream() {
            private int at;

            @Override
            public int read() throws IOException {
                return has(at) ? seen[at++] & 0xFF : -1;
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (!has(at)) return -1;
                int count = Math.min(length, size - at);
                System.arraycopy(seen, at, into, offset, count);
                at += count;
                return count;
            }
        };
    }

    /// A run that has ended may still be waiting for the source, so what has been read is there without the lock.
    private boolean has(int index) throws IOException {
        return index < size || readThrough(index);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only this method writes.
    private synchronized boolean readThrough(int index) throws IOException {
        while (index >= size && !ended) {
            if (size == seen.length) seen = Arrays.copyOf(seen, size * 2);
            int count = source.read(seen, size, seen.length - size);
            ended = count < 0;
            size += Math.max(count, 0);
        }
        return index < size;
    }
}
