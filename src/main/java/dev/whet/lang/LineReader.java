package dev.whet.lang;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntPredicate;

/// A cursor that goes through a file one line at a time. Blanks before each token are skipped.
public final class LineReader {
    /// A token and where it starts.
    public record Word(String text, int position) {}

    private final byte[] bytes;
    private final int base;
    private final String commentStarts;
    private int at;
    /// Where the current line's comment or line ending starts, and where the next line does.
    private int end;
    private int nextLine;

    /// @param base the position of the file's first byte
    /// @param commentStarts the characters that start a comment, as `//` does
    public LineReader(SourceFile file, int base, String commentStarts) {
        this.bytes = withPlainSpaces(file.bytes());
        this.base = base;
        this.commentStarts = commentStarts;
        nextLine = file.textStart();
    }

    /// Text that is copied from slides and web pages has no-break spaces. Each takes two bytes, and becomes two blanks.
    private static byte[] withPlainSpaces(byte[] text) {
        byte[] plain = text.clone();
        for (int i = 1; i < plain.length; i++) {
            if (plain[i - 1] == (byte) 0xC2 && plain[i] == (byte) 0xA0) Arrays.fill(plain, i - 1, i + 1, (byte) ' ');
        }
        return plain;
    }

    /// Gives `reader` each line that is not blank. An error ends only the line that it is in.
    public void forEachLine(Diagnostics diagnostics, Runnable reader) {
        while (advance()) {
            try {
                reader.run();
            } catch (CompileException failure) {
                if (failure.isReported()) throw failure;
                diagnostics
                        .error(failure.position(), requireNonNull(failure.getMessage()))
                        .report();
            }
        }
    }

    /// Moves to the next line that is not blank, if there is one.
    public boolean advance() {
        while (nextLine < bytes.length) {
            at = nextLine;
            end = at;
            while (end < bytes.length && !endsLine(end) && !startsComment(end)) end++;
            nextLine = end;
            while (nextLine < bytes.length && !endsLine(nextLine)) nextLine++;
            nextLine++;
            if (!atEnd()) return true;
        }
        return false;
    }

    private boolean endsLine(int index) {
        return bytes[index] == '\n' || bytes[index] == '\r';
    }

    private boolean startsComment(int index) {
        return commentStarts.indexOf(bytes[index]) >= 0
                || (bytes[index] == '/' && index + 1 < bytes.length && bytes[index + 1] == '/');
    }

    public boolean atEnd() {
        while (at < end && (bytes[at] == ' ' || bytes[at] == '\t' || bytes[at] == '\f')) at++;
        return at == end;
    }

    public int position() {
        atEnd();
        return base + at;
    }

    /// Goes back to a position on this line.
    public void moveTo(int position) {
        at = position - base;
    }

    /// The byte so far past the start of the next token, or -1 beyond the line.
    public int peek(int ahead) {
        return !atEnd() && at + ahead < end ? bytes[at + ahead] & 0xFF : -1;
    }

    public boolean accept(String symbol) {
        for (int i = 0; i < symbol.length(); i++) {
            if (peek(i) != symbol.charAt(i)) return false;
        }
        at += symbol.length();
        return true;
    }

    public void expect(String symbol) {
        if (!accept(symbol)) throw expected("'" + symbol + "'");
    }

    /// The longest run of bytes that pass the test; it may be empty.
    public Word take(IntPredicate test) {
        int position = position();
        int start = at;
        while (at < end && test.test(bytes[at] & 0xFF)) at++;
        String text = new String(bytes, start, at - start, StandardCharsets.UTF_8);
        // Two names that differ only in such bytes would become one.
        if (text.indexOf(SourceFile.UNDECODABLE) >= 0) {
            throw new CompileException(position, "this word is not valid UTF-8; save the file as UTF-8");
        }
        return new Word(text, position);
    }

    public CompileException expected(String what) {
        int position = position();
        String found = take(next -> next > ' ').text();
        String shown = atEnd() && found.isEmpty()
                ? "the line ends"
                : found.isEmpty() ? "found a control character" : "found " + quote(found);
        return new CompileException(position, "expected " + what + ", but " + shown);
    }

    public static String quote(String text) {
        return "'" + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + "'";
    }

    public static boolean isDigit(int next) {
        return next >= '0' && next <= '9';
    }

    /// Letters of any script count, as every byte of their UTF-8 is above ASCII.
    public static boolean isNamePart(int next) {
        return next >= 0x80 || next == '_' || isDigit(next) || (next > 0 && Character.isLetter(next));
    }

    public static Constant integer(Word word) {
        try {
            return Constant.i32(Integer.parseInt(word.text()));
        } catch (NumberFormatException _) {
            throw new CompileException(word.position(), quote(word.text()) + " is not a 32-bit integer");
        }
    }
}
