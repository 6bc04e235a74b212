package dev.whet.source;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The name and bytes of one input. The bytes are shared, and nobody may change them.
public final class SourceFile {
    /// What Java makes of bytes that are not UTF-8.
    public static final char UNDECODABLE = '\uFFFD';

    /// No column is found by counting more bytes than this, since generated code may have lines of megabytes.
    private static final int STRIDE = 256;

    private final String name;
    private final byte[] bytes;
    private int @Nullable [] lineStarts;

    /// How many characters come before each multiple of [#STRIDE] bytes.
    private int @Nullable [] milestones;

    public SourceFile(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    public static SourceFile of(String name, String text) {
        return new SourceFile(name, text.getBytes(StandardCharsets.UTF_8));
    }

    public static SourceFile read(Path path) throws IOException {
        return new SourceFile(path.toString(), Files.readAllBytes(path));
    }

    public String name() {
        return name;
    }

    public byte[] bytes() {
        return bytes;
    }

    /// The offset at which the text starts: past a UTF-8 byte order mark, if there is one.
    public int textStart() {
        return bytes.length >= 3 && bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF
                ? 3
                : 0;
    }

    /// Refuses a file that starts with a byte order mark, or with two characters of ASCII, in UTF-16.
    public void requireNotUtf16(int position) {
        if (bytes.length < 4) return;
        int mark = (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
        if (mark == 0xFFFE
                || mark == 0xFEFF
                || (bytes[0] > 0 && bytes[1] == 0 && bytes[2] > 0 && bytes[3] == 0)
                || (bytes[0] == 0 && bytes[1] > 0 && bytes[2] == 0 && bytes[3] > 0)) {
            throw new CompileException(position, "'" + name + "' is encoded in UTF-16; save it as UTF-8");
        }
    }

    /// The line, counted from 1, that holds the byte at `offset`.
    public int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts(), offset);
        return Math.max(1, found >= 0 ? found + 1 : -found - 1);
    }

    /// The column of the byte at `offset`, counted in characters from 1.
    public int columnOf(int offset) {
        int start = lineStarts()[lineOf(offset) - 1];
        if (offset - start <= STRIDE) return 1 + characters(start, offset);
        return 1 + charactersBefore(offset) - charactersBefore(start);
    }

    private int characters(int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            if ((bytes[i] & 0xC0) != 0x80) count++;
        }
        return count;
    }

    private int charactersBefore(int offset) {
        return milestones()[offset / STRIDE] + characters(offset - offset % STRIDE, offset);
    }

    private synchronized int[] milestones() {
        if (milestones == null) {
            int[] counts = new int[bytes.length / STRIDE + 1];
            for (int i = 1; i < counts.length; i++) {
                counts[i] = counts[i - 1] + characters((i - 1) * STRIDE, i * STRIDE);
            }
            milestones = counts;
        }
        return milestones;
    }

    /// The text of a line, without its line ending.
    public String lineText(int line) {
        int start = lineStarts()[line - 1];
        int end = start;
        while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') end++;
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }

    private synchronized int[] lineStarts() {
        if (lineStarts == null) lineStarts = findLineStarts();
        return lineStarts;
    }

    private int[] findLineStarts() {
        int[] starts = new int[bytes.length / 32 + 2];
        int count = 0;
        starts[count++] = textStart();
        for (int i = 0; i < bytes.length; i++) {
            boolean endsLine =
                    bytes[i] == '\n' || (bytes[i] == '\r' && (i + 1 == bytes.length || bytes[i + 1] != '\n'));
            if (endsLine) {
                if (count == starts.length) starts = Arrays.copyOf(starts, count * 2);
                starts[count++] = i + 1;
            }
        }
        return Arrays.copyOf(starts, count);
    }
}
