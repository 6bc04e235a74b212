package dev.whet.lang.c.lex;

import org.jspecify.annotations.Nullable;

/// Recognises the longest punctuator (C17 6.4.6) at a place in the text.
final class Punctuators {
    private Punctuators() {}

    /// The punctuator that these characters begin with, or [TokenKind#STRAY].
    static TokenKind startingWith(int first, int second, int third) {
        boolean doubled = second == first;
        boolean assigns = second == '=';
        return switch (first) {
            case '(' -> TokenKind.LEFT_PAREN;
            case ')' -> TokenKind.RIGHT_PAREN;
            case '[' -> TokenKind.LEFT_BRACKET;
            case ']' -> TokenKind.RIGHT_BRACKET;
            case '{' -> TokenKind.LEFT_BRACE;
            case '}' -> TokenKind.RIGHT_BRACE;
            case ',' -> TokenKind.COMMA;
            case ';' -> TokenKind.SEMICOLON;
            case ':' -> TokenKind.COLON;
            case '?' -> TokenKind.QUESTION;
            case '~' -> TokenKind.TILDE;
            case '.' -> doubled && third == '.' ? TokenKind.ELLIPSIS : TokenKind.DOT;
            case '#' -> doubled ? TokenKind.HASH_HASH : TokenKind.HASH;
            case '=' -> assigns ? TokenKind.EQUAL_EQUAL : TokenKind.ASSIGN;
            case '!' -> assigns ? TokenKind.BANG_EQUAL : TokenKind.BANG;
            case '*' -> assigns ? TokenKind.STAR_ASSIGN : TokenKind.STAR;
            case '/' -> assigns ? TokenKind.SLASH_ASSIGN : TokenKind.SLASH;
            case '%' -> assigns ? TokenKind.PERCENT_ASSIGN : TokenKind.PERCENT;
            case '^' -> assigns ? TokenKind.CARET_ASSIGN : TokenKind.CARET;
            case '&' -> doubled ? TokenKind.AND_AND : assigns ? TokenKind.AMPERSAND_ASSIGN : TokenKind.AMPERSAND;
            case '|' -> doubled ? TokenKind.PIPE_PIPE : assigns ? TokenKind.PIPE_ASSIGN : TokenKind.PIPE;
            case '+' -> doubled ? TokenKind.PLUS_PLUS : assigns ? TokenKind.PLUS_ASSIGN : TokenKind.PLUS;
            case '-' -> {
                if (second == '>') yield TokenKind.ARROW;
                yield doubled ? TokenKind.MINUS_MINUS : assigns ? TokenKind.MINUS_ASSIGN : TokenKind.MINUS;
            }
            case '<' -> {
                if (doubled) yield third == '=' ? TokenKind.SHIFT_LEFT_ASSIGN : TokenKind.SHIFT_LEFT;
                yield assigns ? TokenKind.LESS_EQUAL : TokenKind.LESS;
            }
            case '>' -> {
                if (doubled) yield third == '=' ? TokenKind.SHIFT_RIGHT_ASSIGN : TokenKind.SHIFT_RIGHT;
                yield assigns ? TokenKind.GREATER_EQUAL : TokenKind.GREATER;
            }
            default -> TokenKind.STRAY;
        };
    }

    /// The punctuator that the digraph at `at` stands for, or null if there is none.
    static @Nullable TokenKind digraphAt(byte[] text, int at) {
        return switch (text[at] << 8 | text[at + 1]) {
            case '<' << 8 | ':' -> TokenKind.LEFT_BRACKET;
            case ':' << 8 | '>' -> TokenKind.RIGHT_BRACKET;
            case '<' << 8 | '%' -> TokenKind.LEFT_BRACE;
            case '%' << 8 | '>' -> TokenKind.RIGHT_BRACE;
            case '%' << 8 | ':' -> text[at + 2] == '%' && text[at + 3] == ':' ? TokenKind.HASH_HASH : TokenKind.HASH;
            default -> null;
        };
    }
}
