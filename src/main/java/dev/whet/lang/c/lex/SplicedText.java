package dev.whet.lang.c.lex;

import dev.whet.source.SourceFile;
import java.util.Arrays;

/// A file after translation phases 1 and 2 (C17 5.1.1.2): trigraphs are replaced, lines that end in a backslash are
/// joined, and every line, the last too, ends in `\n`. Doing this first keeps all of it out of the lexer.
public final class SplicedText {
    private static final String TRIGRAPH_ENDS = "=(/)'<!>-";
    private static final String TRIGRAPH_MEANINGS = "#[\\]^{|}~";

    /// The lexer may look this far past the last newline.
    private static final int PADDING = 4;

    final byte[] text;
    int length;

    /// Pairs of an offset in the text and the bytes removed before that offset, ending with an offset never reached.
    int[] shifts = new int[8];

    private int shiftsLength;

    public SplicedText(SourceFile file, Dialect dialect) {
        byte[] source = file.bytes();
        boolean trigraphs = (!dialect.gnu() || dialect.has(Dialect.Variant.TRIGRAPHS))
                && !dialect.has(Dialect.Variant.PREPROCESSED);
        text = new byte[source.length + 1 + PADDING];
        int at = file.textStart();
        while (at < source.length) {
            if (at != length) recordShift(length, at - length);
            int special = nextSpecial(source, at, trigraphs ? '?' : '\\');
            System.arraycopy(source, at, text, length, special - at);
            length += special - at;
            at = special < source.length ? translate(source, special) : special;
        }
        if (length == 0 || text[length - 1] != '\n') text[length++] = '\n';
        recordShift(Integer.MAX_VALUE, 0);
    }

    private static int nextSpecial(byte[] source, int from, int alsoSpecial) {
        int at = from;
        while (at < source.length && source[at] != '\\' && source[at] != '\r' && source[at] != alsoSpecial) at++;
        return at;
    }

    /// Appends what the special sequence at `at` stands for, and returns the offset after it.
    private int translate(byte[] source, int at) {
        if (source[at] == '\r') {
            text[length++] = '\n';
            return afterLineEnd(source, at);
        }
        int meaning = source[at];
        int next = at + 1;
        if (meaning == '?' && at + 2 < source.length && source[at + 1] == '?') {
            int trigraph = TRIGRAPH_ENDS.indexOf(source[at + 2]);
            if (trigraph >= 0) {
                meaning = TRIGRAPH_MEANINGS.charAt(trigraph);
                next = at + 3;
            }
        }
        if (meaning == '\\') {
            // As in gcc, blanks that nobody can see do not keep a backslash from joining lines.
            int end = next;
            while (end < source.length && (source[end] == ' ' || source[end] == '\t')) end++;
            if (end < source.length && (source[end] == '\n' || source[end] == '\r')) return afterLineEnd(source, end);
        }
        text[length++] = (byte) meaning;
        return next;
    }

    private static int afterLineEnd(byte[] source, int at) {
        return source[at] == '\r' && at + 1 < source.length && source[at + 1] == '\n' ? at + 2 : at + 1;
    }

    private void recordShift(int offset, int removed) {
        if (shiftsLength == shifts.length) shifts = Arrays.copyOf(shifts, shiftsLength * 2);
        shifts[shiftsLength++] = offset;
        shifts[shiftsLength++] = removed;
    }
}
