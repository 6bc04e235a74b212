package dev.whet.lang.c.lex;

import dev.whet.source.CompileException;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// Cuts one file into preprocessing tokens (C17 6.4).
///
/// The text always ends in a newline, which stops every inner loop, so its length is checked only at newlines.
/// Whatever starts no token becomes a [TokenKind#STRAY] one: that is an error only if it survives preprocessing.
public final class Lexer {
    private static final boolean[] NAME_BYTES = nameBytes("_$");
    private static final boolean[] ASSEMBLY_NAME_BYTES = nameBytes("_");

    private final byte[] text;
    private final int length;
    private final int[] shifts;
    private final int base;
    private final Names names;
    private final boolean[] nameBytes;
    private int at;
    private int nextShift;
    private int shift;
    private int flags = Token.STARTS_LINE;

    /// @param base the position of the file's first byte
    public Lexer(SplicedText source, int base, Names names) {
        this.text = source.text;
        this.length = source.length;
        this.shifts = source.shifts;
        this.base = base;
        this.names = names;
        this.nameBytes = names.dialect().has(Dialect.Variant.ASSEMBLY) ? ASSEMBLY_NAME_BYTES : NAME_BYTES;
    }

    /// The next token, or [TokenKind#END].
    public Token next() {
        while (at < length) {
            skipBlanks();
            if (text[at] != '\n') return token();
            passNewline();
        }
        return new Token(TokenKind.END, positionOf(length - 1), "", flags);
    }

    /// The comment that comes before the next token, if any, as a token of its own.
    public @Nullable Token nextComment() {
        for (; at < length && Character.isWhitespace(text[at]); flags |= Token.AFTER_SPACE) {
            if (text[at] == '\n') passNewline();
            else at++;
        }
        int start = at;
        if (at == length || text[at] != '/' || !skipComment()) return null;
        String spelling = new String(text, start, at - start, StandardCharsets.ISO_8859_1);
        var comment = new Token(TokenKind.STRAY, positionOf(start), spelling, flags);
        flags |= Token.AFTER_SPACE;
        return comment;
    }

    /// The next token of a directive, or [TokenKind#END_OF_LINE], which is not consumed.
    public Token nextOnLine() {
        skipBlanks();
        return text[at] == '\n' ? new Token(TokenKind.END_OF_LINE, positionOf(at), "", flags) : token();
    }

    /// As [#nextOnLine], but `<a/b.h>` and `"a\b.h"` are one [TokenKind#HEADER_NAME] each.
    public Token headerNameOnLine() {
        skipBlanks();
        if (text[at] != '<' && text[at] != '"') return nextOnLine();
        int closer = text[at] == '<' ? '>' : '"';
        int end = at + 1;
        while (text[end] != closer && text[end] != '\n') end++;
        return text[end] == closer ? take(TokenKind.HEADER_NAME, end + 1) : token();
    }

    /// The position of the start of the line after a directive that has been read to its end.
    public int nextLinePosition() {
        return positionOf(Math.min(at + 1, length - 1));
    }

    /// Passes the rest of this line and those after it, up to the `#` of the next directive, which it consumes.
    /// Returns false at the end of the file.
    public boolean skipToDirective() {
        while (true) {
            skipRestOfLine();
            passNewline();
            if (at == length) return false;
            skipBlanks();
            if ((text[at] == '#' || text[at] == '%') && token().is(TokenKind.HASH)) return true;
        }
    }

    /// Moves to the end of the line without making tokens. Comments and literals still count, as each can hide the
    /// start of the other.
    public void skipRestOfLine() {
        while (true) {
            switch (text[at]) {
                case '\n' -> {
                    return;
                }
                case '"', '\'' -> {
                    at = closingQuote(at);
                    if (text[at] != '\n') at++;
                }
                case '/' -> {
                    if (!skipComment()) at++;
                }
                default -> at++;
            }
        }
    }

    private void passNewline() {
        at++;
        flags = Token.STARTS_LINE | Token.AFTER_SPACE;
    }

    private void skipBlanks() {
        while (true) {
            byte next = text[at];
            if (next == ' ' || next == '\t' || next == '\f' || next == 0x0B) at++;
            else if (next != '/' || !skipComment()) return;
            flags |= Token.AFTER_SPACE;
        }
    }

    private boolean skipComment() {
        int end = at + 2;
        if (text[at + 1] == '*') {
            while (end < length && (text[end] != '*' || text[end + 1] != '/')) end++;
            if (end >= length) throw new CompileException(positionOf(at), "this comment is never closed with '*/'");
            at = end + 2;
            return true;
        }
        // In C89, `a //* comment */ b` is a division.
        if (text[at + 1] != '/' || (text[end] == '*' && names.dialect().isStrictlyBefore(1999))) return false;
        while (text[end] != '\n') end++;
        at = end;
        return true;
    }

    private Token token() {
        byte first = text[at];
        if (isDigit(first) || (first == '.' && isDigit(text[at + 1]))) return number();
        if (isNameByte(first) || (first == '\\' && universalNameLength(at) > 0)) return nameOrPrefixedLiteral();
        if (first == '"' || first == '\'') return literal(at);
        return punctuator(first);
    }

    private Token nameOrPrefixedLiteral() {
        int end = at;
        int hash = 0;
        while (isNameByte(text[end])) hash = Names.extendHash(hash, text[end++]);
        if ((text[end] == '"' || text[end] == '\'') && isEncodingPrefix(end)) return literal(end);
        if (text[end] == '\\' && universalNameLength(end) > 0) return nameWithUniversalCharacters();
        return take(names.intern(text, at, end, hash), end);
    }

    private boolean isEncodingPrefix(int quote) {
        if (text[at] != 'L' && names.dialect().isStrictlyBefore(2011)) return false;
        if (quote - at == 2)
            return text[at] == 'u'
                    && text[at + 1] == '8'
                    && (text[quote] == '"' || names.dialect().isC23());
        return quote - at == 1 && (text[at] == 'L' || text[at] == 'u' || text[at] == 'U');
    }

    /// A universal character name stands for the same identifier as the character written in UTF-8.
    private Token nameWithUniversalCharacters() {
        var spelling = new ByteArrayOutputStream();
        int end = at;
        while (isNameByte(text[end]) || universalNameLength(end) > 0) {
            if (text[end] == '\\') {
                int escapeLength = universalNameLength(end);
                int character = HexFormat.fromHexDigits(spell(end + 2, end + escapeLength));
                if (character < 0xA0 || !Character.isValidCodePoint(character)) {
                    throw new CompileException(positionOf(end), "an identifier cannot hold this character");
                }
                spelling.writeBytes(Character.toString(character).getBytes(StandardCharsets.UTF_8));
                end += escapeLength;
            } else {
                spelling.write(text[end++]);
            }
        }
        return take(names.intern(spelling.toString(StandardCharsets.UTF_8)), end);
    }

    /// The length of the universal character name (C17 6.4.3) at `from`, or 0 if there is none.
    private int universalNameLength(int from) {
        if (text[from] != '\\' || (text[from + 1] != 'u' && text[from + 1] != 'U')) return 0;
        int escapeLength = text[from + 1] == 'u' ? 6 : 10;
        for (int i = 2; i < escapeLength; i++) {
            if (!HexFormat.isHexDigit(text[from + i])) return 0;
        }
        return escapeLength;
    }

    private Token number() {
        int end = at + 1;
        while (isNameByte(text[end]) || text[end] == '.' || isExponentSign(end) || isDigitSeparator(end)) end++;
        return take(TokenKind.NUMBER, end);
    }

    private boolean isDigitSeparator(int offset) {
        return text[offset] == '\'' && names.dialect().isC23() && isNameByte(text[offset + 1]);
    }

    private boolean isExponentSign(int offset) {
        if (text[offset] != '+' && text[offset] != '-') return false;
        int before = text[offset - 1] | 0x20;
        return before == 'e' || (before == 'p' && !names.dialect().isStrictlyBefore(1999));
    }

    private Token literal(int quote) {
        int end = closingQuote(quote);
        if (text[end] == '\n') return take(TokenKind.STRAY, end);
        return take(text[quote] == '"' ? TokenKind.STRING : TokenKind.CHARACTER, end + 1);
    }

    /// The offset of the quote that matches the one at `quote`, or else of the end of the line.
    private int closingQuote(int quote) {
        int end = quote + 1;
        while (text[end] != text[quote] && text[end] != '\n') {
            end += text[end] == '\\' && text[end + 1] != '\n' ? 2 : 1;
        }
        return end;
    }

    private Token punctuator(byte first) {
        TokenKind digraph = Punctuators.digraphAt(text, at);
        if (digraph != null && !names.dialect().isStrictlyBefore(1994)) {
            return take(digraph, at + (digraph == TokenKind.HASH_HASH ? 4 : 2));
        }
        TokenKind kind = Punctuators.startingWith(first, text[at + 1], text[at + 2]);
        if (kind == TokenKind.STRAY) return take(kind, at + 1);
        return advance(
                new Token(kind, positionOf(at), kind.spelling(), flags),
                at + kind.spelling().length());
    }

    private Token take(TokenKind kind, int end) {
        return advance(new Token(kind, positionOf(at), spell(at, end), flags), end);
    }

    private Token take(Name name, int end) {
        return advance(new Token(name, positionOf(at), flags), end);
    }

    private Token advance(Token token, int end) {
        at = end;
        flags = 0;
        return token;
    }

    private String spell(int from, int to) {
        return new String(text, from, to - from, StandardCharsets.ISO_8859_1);
    }

    /// Offsets must be asked for in order.
    private int positionOf(int offset) {
        while (shifts[nextShift] <= offset) {
            shift = shifts[nextShift + 1];
            nextShift += 2;
        }
        return base + offset + shift;
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private boolean isNameByte(byte character) {
        return nameBytes[character & 0xFF];
    }

    /// Bytes outside ASCII are parts of UTF-8 letters.
    private static boolean[] nameBytes(String symbols) {
        boolean[] table = new boolean[256];
        Arrays.fill(table, 'a', 'z' + 1, true);
        Arrays.fill(table, 'A', 'Z' + 1, true);
        Arrays.fill(table, '0', '9' + 1, true);
        Arrays.fill(table, 128, 256, true);
        for (int i = 0; i < symbols.length(); i++) table[symbols.charAt(i)] = true;
        return table;
    }
}
