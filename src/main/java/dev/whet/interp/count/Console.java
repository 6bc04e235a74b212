package dev.whet.interp.count;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/// A running program's input and output.
final class Console {
    /// What [#read] gives in place of a number.
    static final long NO_INPUT = Long.MIN_VALUE;
    static final long BAD_INPUT = Long.MAX_VALUE;

    private final InputStream in;
    private final OutputStream out;
    /// How many bytes are known to be ready.
    private int unread;

    Console(InputStream in, OutputStream out) {
        this.in = new BufferedInputStream(in);
        this.out = new BufferedOutputStream(out);
    }

    void print(String text) throws IOException {
        out.write(text.getBytes(StandardCharsets.UTF_8));
    }

    void flush() throws IOException {
        out.flush();
    }

    long read() throws IOException {
        int next = nextByte();
        while (next >= 0 && next <= ' ') {
            next = nextByte();
        }
        if (next < 0) {
            return NO_INPUT;
        }
        boolean negative = next == '-';
        if (negative || next == '+') {
            next = nextByte();
        }
        long size = -1;
        for (; next >= '0' && next <= '9' && size < 1L << Integer.SIZE; next = nextByte()) {
            size = Math.max(size, 0) * 10 + next - '0';
        }
        long value = negative ? -size : size;
        return size < 0 || next > ' ' || value != (int) value ? BAD_INPUT : value;
    }

    /// Someone who is typing sees the output so far before the program waits.
    private int nextByte() throws IOException {
        if (unread == 0) {
            unread = in.available();
        }
        if (unread == 0) {
            flush();
        } else {
            unread--;
        }
        return in.read();
    }
}
