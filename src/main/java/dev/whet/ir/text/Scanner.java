package dev.whet.ir.text;

import static java.util.Objects.requireNonNull;

import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// Reads the tokens of a `.wir` file, one at a time, and can go back to any that it has seen.
final class Scanner {
    enum Kind {
        WORD,
        NUMBER,
        STRING,
        REGISTER,
        SLOT,
        SYMBOL,
        PUNCTUATION,
        /// One or more line ends. A line that ends with a comma goes on.
        NEWLINE,
        END
    }

    private static final int LONGEST_INTEGER = 50;

    private final byte[] bytes;
    private final int base;
    private final ByteArrayOutputStream quoted = new ByteArrayOutputStream();
    private int start;
    private int end;
    private Kind kind = Kind.END;
    private String text = "";
    private boolean isQuoted;

    /// @param base the position of the file's first byte
    Scanner(SourceFile file, int base) {
        this.bytes = file.bytes();
        this.base = base;
        this.end = file.textStart();
        advance();
    }

    Kind kind() {
        return kind;
    }

    /// The token as it is written.
    String text() {
        return text;
    }

    int position() {
        return base + start;
    }

    /// Makes the token at a [#position] the current one.
    void moveTo(int position) {
        end = position - base;
        advance();
    }

    boolean at(Kind wanted) {
        return kind == wanted;
    }

    boolean at(String spelling) {
        return text.equals(spelling);
    }

    /// Whether the next token starts with the given character.
    boolean isFollowedBy(char c) {
        int next = end;
        while (peek(next) == ' ' || peek(next) == '\t') next++;
        return peek(next) == c;
    }

    boolean accept(String spelling) {
        if (!at(spelling)) return false;
        advance();
        return true;
    }

    void expect(String spelling) {
        if (!accept(spelling)) throw expected("'" + spelling + "'");
    }

    void require(Kind wanted, String description) {
        if (kind != wanted) throw expected(description);
    }

    /// Moves on, and returns the text of the token left behind.
    String take() {
        String taken = text;
        advance();
        return taken;
    }

    boolean atLineEnd() {
        return kind == Kind.NEWLINE || kind == Kind.END || at("}");
    }

    void endLine() {
        if (!atLineEnd()) throw expected("the end of the line");
        skipNewline();
    }

    void skipNewline() {
        if (kind == Kind.NEWLINE) advance();
    }

    /// The bytes that a string stands for.
    byte[] stringBytes() {
        return quoted.toByteArray();
    }

    /// What is between the token's quotes, or null if it has none.
    @Nullable
    String quotedText() {
        return isQuoted ? quoted.toString(StandardCharsets.UTF_8) : null;
    }

    String takeString() {
        require(Kind.STRING, "a string");
        String contents = requireNonNull(quotedText());
        advance();
        return contents;
    }

    /// Reads a decimal or hexadecimal integer, which may be negative.
    BigInteger takeInteger() {
        boolean negative = accept("-");
        require(Kind.NUMBER, "an integer");
        if (text.length() > LONGEST_INTEGER) throw error("this integer is too large");
        try {
            BigInteger value = text.startsWith("0x") ? new BigInteger(text.substring(2), 16) : new BigInteger(text);
            advance();
            return negative ? value.negate() : value;
        } catch (NumberFormatException _) {
            throw expected("an integer");
        }
    }

    long takeLong(long least, long greatest) {
        int position = position();
        BigInteger value = takeInteger();
        if (value.bitLength() >= Long.SIZE || value.longValue() < least || value.longValue() > greatest) {
            throw new CompileException(position, "this number must be from " + least + " to " + greatest);
        }
        return value.longValue();
    }

    int takeCount() {
        return (int) takeLong(0, Integer.MAX_VALUE);
    }

    int takeAlignment() {
        int position = position();
        int alignment = takeCount();
        if (Integer.bitCount(alignment) != 1) throw new CompileException(position, "an alignment is a power of two");
        return alignment;
    }

    /// Reads `+n` or `-n` within `bits` signed bits, or nothing.
    long takeOffset(int bits) {
        return accept("+") || at("-") ? takeLong(-1L << (bits - 1), ~(-1L << (bits - 1))) : 0;
    }

    /// Reads `(n)`.
    int takeArgument(int least, int greatest) {
        expect("(");
        int value = (int) takeLong(least, greatest);
        expect(")");
        return value;
    }

    int takeArgument() {
        return takeArgument(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    int takeAlignmentArgument() {
        expect("(");
        int alignment = takeAlignment();
        expect(")");
        return alignment;
    }

    /// Reads the keyword of one of the constants, if that is what comes next.
    <E extends Enum<E>> @Nullable E acceptKeyword(E[] constants) {
        if (kind != Kind.WORD) return null;
        for (E constant : constants) {
            if (accept(Spelling.keyword(constant))) return constant;
        }
        return null;
    }

    CompileException error(String message) {
        return new CompileException(position(), message);
    }

    CompileException expected(String what) {
        String found = switch (kind) {
            case NEWLINE -> "the end of the line";
            case END -> "the end of the file";
            case STRING -> "a string";
            default -> "'" + text + "'";
        };
        return error("expected " + what + ", but found " + found);
    }

    void advance() {
        boolean continues = at(",");
        isQuoted = false;
        skipBlanks();
        start = end;
        if (isLineEnd(peek(end))) {
            while (isLineEnd(peek(end))) {
                end++;
                skipBlanks();
            }
            if (!continues) {
                kind = Kind.NEWLINE;
                text = "\n";
                return;
            }
            start = end;
        }
        kind = scan();
        text = new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }

    private void skipBlanks() {
        while (peek(end) == ' ' || peek(end) == '\t') end++;
        if (peek(end) != ';') return;
        while (end < bytes.length && !isLineEnd(peek(end))) end++;
    }

    private Kind scan() {
        int c = peek(end);
        if (c < 0) return Kind.END;
        if (Spelling.isDigit(c)) return scanNumber();
        if (c == '"') return scanName(Kind.STRING);
        if (Spelling.startsWord(c)) return scanName(Kind.WORD);
        end++;
        if (c == '%') return scanName(Kind.REGISTER);
        if (c == '$') return scanName(Kind.SLOT);
        if (c == '@') return scanName(Kind.SYMBOL);
        if (c == '-' && peek(end) == '>') end++;
        while (c == '.' && peek(end) == '.') end++;
        if ("(){}[]<>,:=+-.".indexOf(c) < 0) throw error("this character has no meaning in Whet IR");
        return Kind.PUNCTUATION;
    }

    private Kind scanNumber() {
        int exponentLetter = peek(end + 1) == 'x' ? 'p' : 'e';
        while (Spelling.continuesWord(peek(end)) && !(peek(end) == '.' && peek(end + 1) == '.')) {
            boolean signMayFollow = Character.toLowerCase(peek(end++)) == exponentLetter;
            if (signMayFollow && (peek(end) == '-' || peek(end) == '+')) end++;
        }
        return Kind.NUMBER;
    }

    private Kind scanName(Kind nameKind) {
        int first = end;
        if (peek(end) == '"') {
            scanQuoted();
            if (peek(end) != '.' || nameKind == Kind.SYMBOL) return nameKind;
        }
        while (Spelling.continuesWord(peek(end))) end++;
        if (end == first) throw error("a name must follow this sign");
        return nameKind;
    }

    private void scanQuoted() {
        isQuoted = true;
        quoted.reset();
        end++;
        for (int c = peek(end++); c != '"'; c = peek(end++)) {
            if (c < 0 || isLineEnd(c)) throw error("this string has no closing quote");
            quoted.write(c == '\\' ? scanEscape() : c);
        }
    }

    private int scanEscape() {
        int letter = peek(end++);
        int known = Spelling.ESCAPE_LETTERS.indexOf(letter);
        if (known >= 0) return Spelling.ESCAPED.charAt(known);
        if (letter != 'x' || !HexFormat.isHexDigit(peek(end)) || !HexFormat.isHexDigit(peek(end + 1))) {
            throw new CompileException(base + end - 2, "the escapes are \\n, \\t, \\0, \\\", \\\\ and \\xHH");
        }
        end += 2;
        return HexFormat.fromHexDigit(peek(end - 2)) * 16 + HexFormat.fromHexDigit(peek(end - 1));
    }

    private int peek(int offset) {
        return offset < bytes.length ? bytes[offset] & 0xFF : -1;
    }

    private static boolean isLineEnd(int c) {
        return c == '\n' || c == '\r';
    }
}
