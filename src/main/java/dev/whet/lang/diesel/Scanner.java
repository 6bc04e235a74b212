package dev.whet.lang.diesel;

import dev.whet.lang.diesel.Token.Kind;
import dev.whet.source.SourceFile;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// Cuts one file into tokens. A mistake becomes a token too, since it may lie in text that is left out.
final class Scanner {
    static final String ILLEGAL_CHARACTER = "Illegal character";
    static final String INTEGER_OUT_OF_RANGE = "Integer out of range";
    static final String NEWLINE_IN_STRING = "Newline in string";
    static final String UNTERMINATED_COMMENT = "Unterminated comment";
    static final String SUSPICIOUS_COMMENT = "Suspicious comment";

    private static final int END = -1;

    /// Its bytes in UTF-8. Code copied from a web page often has them.
    private static final String NO_BREAK_SPACE = "\u00C2\u00A0";

    private final byte[] bytes;
    private final int textStart;
    private final int base;
    private int at;

    /// @param base the position of the file's first byte
    Scanner(SourceFile file, int base) {
        this.bytes = file.bytes();
        this.textStart = file.textStart();
        this.base = base;
        this.at = textStart;
    }

    Token next() {
        return scan(false);
    }

    /// The next token of a directive, which ends with its line.
    Token nextOnLine() {
        return scan(true);
    }

    /// Whether a `(` follows the last token with no space between.
    boolean isAtParenthesis() {
        return peek(0) == '(';
    }

    /// Reads `"name"` or `<name>`, and gives the name.
    @Nullable
    String fileName() {
        skipBlanks();
        if (peek(0) != '"' && peek(0) != '<') return null;
        int closer = peek(0) == '"' ? '"' : '>';
        int start = ++at;
        while (peek(0) != closer) {
            if (isAtLineEnd()) return null;
            at++;
        }
        return new String(bytes, start, at++ - start, StandardCharsets.UTF_8);
    }

    private Token scan(boolean stopsAtLineEnd) {
        while (true) {
            skipBlanks();
            int start = at;
            int next = peek(0);
            Token mistake = null;
            if (next == END) return token(Kind.END_OF_FILE, start);
            if (stopsAtLineEnd && isAtLineEnd()) return token(Kind.END_OF_LINE, start);

            if (isAtLineEnd()) at++;
            else if (next == '{') mistake = skipComment("{", "}");
            else if (next == '/' && peek(1) == '*') mistake = skipComment("/*", "*/");
            else if (next == '/' && peek(1) == '/') skipLine();
            else if (!stopsAtLineEnd || !acceptContinuation()) return scanToken();
            if (mistake != null) return mistake;
        }
    }

    private boolean acceptContinuation() {
        return accept("\\\r\n") || accept("\\\n") || accept("\\\r");
    }

    private void skipBlanks() {
        while (peek(0) == ' ' || peek(0) == '\t' || peek(0) == '\f' || isAt(NO_BREAK_SPACE)) {
            at += isAt(NO_BREAK_SPACE) ? NO_BREAK_SPACE.length() : 1;
        }
    }

    private void skipLine() {
        while (!isAtLineEnd()) at++;
    }

    private @Nullable Token skipComment(String opener, String closer) {
        int start = at;
        Token mistake = null;
        at += opener.length();
        while (!accept(closer)) {
            if (peek(0) == END) return invalid(UNTERMINATED_COMMENT, start);
            if (mistake == null && isAt(opener)) mistake = invalid(SUSPICIOUS_COMMENT, at);
            at++;
        }
        return mistake;
    }

    private Token scanToken() {
        int start = at;
        int first = peek(0);
        if (isLetter(first)) return word(start);
        if (isDigit(first) || (first == '.' && isDigit(peek(1)))) return number(start);
        if (first == '\'') return string(start);
        at++;
        Kind kind = switch (first) {
            case '.' -> Kind.DOT;
            case ';' -> Kind.SEMICOLON;
            case ':' -> accept("=") ? Kind.ASSIGN : Kind.COLON;
            case ',' -> Kind.COMMA;
            case '(' -> Kind.LEFT_PAREN;
            case ')' -> Kind.RIGHT_PAREN;
            case '[' -> Kind.LEFT_BRACKET;
            case ']' -> Kind.RIGHT_BRACKET;
            case '=' -> Kind.EQUAL;
            case '<' -> accept(">") ? Kind.NOT_EQUAL : Kind.LESS;
            case '>' -> Kind.GREATER;
            case '+' -> Kind.PLUS;
            case '-' -> Kind.MINUS;
            case '*' -> Kind.TIMES;
            case '/' -> Kind.SLASH;
            case '!' -> Kind.BANG;
            case '#' -> start == textStart || isNewline(bytes[start - 1]) ? Kind.DIRECTIVE : Kind.INVALID;
            default -> Kind.INVALID;
        };
        if (kind != Kind.INVALID) return token(kind, start);
        // A run of text that is not ASCII is one mistake.
        while (first > Byte.MAX_VALUE && peek(0) > Byte.MAX_VALUE) at++;
        return invalid(ILLEGAL_CHARACTER, start);
    }

    private Token word(int start) {
        while (isLetter(peek(0)) || isDigit(peek(0))) at++;
        String text = textFrom(start);
        return new Token(Kind.ofWord(text), text, base + start);
    }

    private Token number(int start) {
        skipDigits();
        int integerEnd = at;
        if (accept(".")) skipDigits();
        int exponentDigits = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(exponentDigits))) {
            at += exponentDigits;
            skipDigits();
        }
        return token(at == integerEnd ? Kind.INTEGER : Kind.REAL, start);
    }

    private Token string(int start) {
        at++;
        while (!isAtLineEnd()) {
            if (bytes[at++] == '\'' && !accept("'")) return token(Kind.STRING, start);
        }
        return invalid(NEWLINE_IN_STRING, start);
    }

    private void skipDigits() {
        while (isDigit(peek(0))) at++;
    }

    private boolean accept(String text) {
        boolean found = isAt(text);
        if (found) at += text.length();
        return found;
    }

    private boolean isAt(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (peek(i) != text.charAt(i)) return false;
        }
        return true;
    }

    private boolean isAtLineEnd() {
        return peek(0) == END || isNewline(peek(0));
    }

    private int peek(int ahead) {
        return at + ahead < bytes.length ? Byte.toUnsignedInt(bytes[at + ahead]) : END;
    }

    private Token token(Kind kind, int start) {
        return new Token(kind, textFrom(start), base + start);
    }

    private Token invalid(String problem, int offset) {
        return new Token(Kind.INVALID, problem, base + offset);
    }

    private String textFrom(int start) {
        return new String(bytes, start, at - start, StandardCharsets.UTF_8);
    }

    private static boolean isNewline(int character) {
        return character == '\n' || character == '\r';
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isLetter(int character) {
        return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') || character == '_';
    }
}
