package dev.whet.lang.c.lex;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// One token. Tokens never change: the `with` methods make copies.
public final class Token {
    /// White space or a comment comes before the token.
    public static final int AFTER_SPACE = 1;

    /// The token is the first on its line.
    public static final int STARTS_LINE = 2;

    /// The token named a macro while that macro was being expanded, so it never expands (C17 6.10.3.4p2).
    public static final int PAINTED = 4;

    private final TokenKind kind;
    private final int position;
    private final String spelling;
    private final @Nullable Name name;
    private final byte flags;
    private final byte packing;
    private final @Nullable String visibility;

    public Token(TokenKind kind, int position, String spelling, int flags) {
        this(kind, position, spelling, null, flags, 0, null);
    }

    public Token(Name name, int position, int flags) {
        this(name.kind, position, name.text(), name, flags, 0, null);
    }

    private Token(
            TokenKind kind,
            int position,
            String spelling,
            @Nullable Name name,
            int flags,
            int packing,
            @Nullable String visibility) {
        this.kind = kind;
        this.position = position;
        this.spelling = spelling;
        this.name = name;
        this.flags = (byte) flags;
        this.packing = (byte) packing;
        this.visibility = visibility;
    }

    public TokenKind kind() {
        return kind;
    }

    public boolean is(TokenKind expected) {
        return kind == expected;
    }

    public int position() {
        return position;
    }

    /// The token as written, with any prefix, quotes and escapes, but without line splices. Unless the token is a
    /// name, each `char` holds one byte of the source, so literals keep their bytes whatever the encoding.
    public String spelling() {
        return spelling;
    }

    /// The bytes of the token as written.
    public byte[] bytes() {
        return name != null ? name.bytes.clone() : spelling.getBytes(StandardCharsets.ISO_8859_1);
    }

    /// Whether this is an identifier or a keyword.
    public boolean hasName() {
        return name != null;
    }

    /// The name of an identifier or a keyword.
    public Name name() {
        return requireNonNull(name);
    }

    /// The greatest member alignment that `#pragma pack` allows at this token, or 0 for no limit. As in gcc, a
    /// structure is laid out by the value at its closing brace.
    public int packing() {
        return packing;
    }

    /// The visibility that `#pragma GCC visibility` gives to what is declared at this token, if any.
    public @Nullable String visibility() {
        return visibility;
    }

    public int flags() {
        return flags;
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public Token with(int newPosition, int newFlags) {
        return new Token(kind, newPosition, spelling, name, newFlags, packing, visibility);
    }

    public Token underPragmas(int newPacking, @Nullable String newVisibility) {
        return new Token(kind, position, spelling, name, flags, newPacking, newVisibility);
    }

    /// The token as text for a message.
    @Override
    public String toString() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }
}
