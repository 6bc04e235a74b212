package dev.whet.lang.c.lex;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The names of one compilation, in an open-addressed table that is probed straight from the source bytes.
public final class Names {
    private final Dialect dialect;
    private @Nullable Name[] table = new Name[1 << 12];
    private int count;

    public Names(Dialect dialect) {
        this.dialect = dialect;
        for (TokenKind kind : TokenKind.values()) {
            if (!kind.isKeyword()) continue;
            if (kind.isKeywordIn(dialect)) intern(kind.spelling()).kind = kind;
            for (String alternative : kind.alternatives()) intern(alternative).kind = kind;
            String plain = dialect.isC23() ? kind.plainSpelling() : null;
            if (plain != null) intern(plain).kind = kind;
        }
    }

    public Dialect dialect() {
        return dialect;
    }

    /// One more than the highest id so far. It grows while tokens are being read.
    public int count() {
        return count;
    }

    public Name intern(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int hash = 0;
        for (byte next : bytes) hash = extendHash(hash, next);
        return intern(bytes, 0, bytes.length, hash);
    }

    /// One step of FNV-1a, which the lexer takes as it scans.
    static int extendHash(int hash, int nextByte) {
        return (hash ^ nextByte) * 0x01000193;
    }

    Name intern(byte[] source, int from, int to, int hash) {
        int slot = firstSlot(hash);
        for (Name name; (name = table[slot]) != null; slot = nextSlot(slot)) {
            if (name.hash == hash && isSpelled(name.bytes, source, from, to)) return name;
        }
        var name = new Name(count++, Arrays.copyOfRange(source, from, to), hash);
        table[slot] = name;
        if (count * 2 > table.length) grow();
        return name;
    }

    /// Names are too short to repay the checks that `Arrays.equals` starts with.
    private static boolean isSpelled(byte[] name, byte[] source, int from, int to) {
        if (name.length != to - from) return false;
        for (int i = 0; i < name.length; i++) {
            if (name[i] != source[from + i]) return false;
        }
        return true;
    }

    private void grow() {
        @Nullable Name[] old = table;
        table = new Name[old.length * 4];
        for (Name name : old) {
            if (name == null) continue;
            int slot = firstSlot(name.hash);
            while (table[slot] != null) slot = nextSlot(slot);
            table[slot] = name;
        }
    }

    private int firstSlot(int hash) {
        return (hash ^ (hash >>> 15)) & (table.length - 1);
    }

    private int nextSlot(int slot) {
        return (slot + 1) & (table.length - 1);
    }
}
