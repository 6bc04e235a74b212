package dev.whet.rules;

import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Splits a file into entries of s-expressions. An entry starts in the first column and goes on over indented lines.
final class SyntaxReader {
    static final int NESTING_LIMIT = 64;

    private final byte[] bytes;
    private final int base;
    private int at;
    private int lineStart;

    SyntaxReader(SourceFile file, int base) {
        this.bytes = file.bytes();
        this.base = base;
        this.at = file.textStart();
        this.lineStart = at;
    }

    /// Moves to the next entry, past whatever is left of a faulty one, and says whether there is one.
    boolean findEntry() {
        for (skipBlanks(); !atEntryEnd(); skipBlanks()) {
            at++;
        }
        return at < bytes.length;
    }

    /// Moves to the first entry, which alone may be indented.
    boolean findFirstEntry() {
        skipBlanks();
        return at < bytes.length;
    }

    List<Syntax> readEntry() {
        List<Syntax> items = new ArrayList<>();
        do {
            items.add(read(0));
            skipBlanks();
        } while (!atEntryEnd());
        return items;
    }

    private Syntax read(int depth) {
        int start = at;
        if (bytes[at] == ')') {
            at++;
            throw new CompileException(base + start, "this ')' closes nothing");
        }
        while (at < bytes.length && !endsWord(bytes[at]) && !isAtNoBreakSpace()) {
            at++;
        }
        String word = new String(bytes, start, at - start, StandardCharsets.UTF_8);
        if (word.isEmpty()) {
            return readGroup(start, null, depth);
        }
        boolean isLabel = word.endsWith("=") && Character.isLetter(word.charAt(0));
        if (isLabel && at < bytes.length && bytes[at] == '(') {
            return readGroup(start, word.substring(0, word.length() - 1), depth);
        }
        return new Syntax.Word(base + start, word);
    }

    private Syntax readGroup(int start, @Nullable String label, int depth) {
        int open = at++;
        if (depth == NESTING_LIMIT) {
            throw new CompileException(base + open, "terms nest more than " + NESTING_LIMIT + " deep");
        }
        List<Syntax> items = new ArrayList<>();
        for (skipBlanks(); !atEntryEnd(); skipBlanks()) {
            if (bytes[at] == ')') {
                at++;
                return new Syntax.Group(base + start, label, items);
            }
            items.add(read(depth + 1));
        }
        throw new CompileException(base + open, "this '(' is not closed; a rule goes on only over indented lines");
    }

    private boolean atEntryEnd() {
        return at == bytes.length || at == lineStart;
    }

    private void skipBlanks() {
        boolean inComment = false;
        for (; at < bytes.length; at++) {
            if (bytes[at] == '\n' || bytes[at] == '\r') {
                inComment = false;
                lineStart = at + 1;
            } else if (bytes[at] == ';') {
                inComment = true;
            } else if (isAtNoBreakSpace()) {
                at++;
            } else if (!inComment && !isBlank(bytes[at])) {
                return;
            }
        }
    }

    /// Text that was pasted from a web page has these for spaces.
    private boolean isAtNoBreakSpace() {
        return bytes[at] == (byte) 0xC2 && at + 1 < bytes.length && bytes[at + 1] == (byte) 0xA0;
    }

    private static boolean endsWord(byte b) {
        return isBlank(b) || b == '(' || b == ')' || b == ';';
    }

    private static boolean isBlank(byte b) {
        return b == ' ' || (b >= '\t' && b <= '\r');
    }
}
