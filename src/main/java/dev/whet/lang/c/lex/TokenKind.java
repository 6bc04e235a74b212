package dev.whet.lang.c.lex;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The kinds of token. A keyword's GNU spellings, and a punctuator's digraph, have the kind of the plain spelling.
public enum TokenKind {
    END("end of input"),
    IDENTIFIER("identifier"),
    /// A preprocessing number (C17 6.4.8), not yet checked to be an integer or floating constant.
    NUMBER("number"),
    CHARACTER("character constant"),
    STRING("string literal"),

    // These never reach the parser.
    /// A byte that starts no token, or a quote that is never closed with the rest of its line.
    STRAY("stray character"),
    HEADER_NAME("header name"),
    END_OF_LINE("end of line"),
    /// A whole `#pragma` line, kept for preprocessed output.
    PRAGMA("#pragma"),

    LEFT_BRACKET("["),
    RIGHT_BRACKET("]"),
    LEFT_PAREN("("),
    RIGHT_PAREN(")"),
    LEFT_BRACE("{"),
    RIGHT_BRACE("}"),
    DOT("."),
    ARROW("->"),
    PLUS_PLUS("++"),
    MINUS_MINUS("--"),
    AMPERSAND("&"),
    STAR("*"),
    PLUS("+"),
    MINUS("-"),
    TILDE("~"),
    BANG("!"),
    SLASH("/"),
    PERCENT("%"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>"),
    LESS("<"),
    GREATER(">"),
    LESS_EQUAL("<="),
    GREATER_EQUAL(">="),
    EQUAL_EQUAL("=="),
    BANG_EQUAL("!="),
    CARET("^"),
    PIPE("|"),
    AND_AND("&&"),
    PIPE_PIPE("||"),
    QUESTION("?"),
    COLON(":"),
    SEMICOLON(";"),
    ELLIPSIS("..."),
    ASSIGN("="),
    STAR_ASSIGN("*="),
    SLASH_ASSIGN("/="),
    PERCENT_ASSIGN("%="),
    PLUS_ASSIGN("+="),
    MINUS_ASSIGN("-="),
    SHIFT_LEFT_ASSIGN("<<="),
    SHIFT_RIGHT_ASSIGN(">>="),
    AMPERSAND_ASSIGN("&="),
    CARET_ASSIGN("^="),
    PIPE_ASSIGN("|="),
    COMMA(","),
    HASH("#"),
    HASH_HASH("##"),

    AUTO("auto"),
    BREAK("break"),
    CASE("case"),
    CHAR("char"),
    CONST("const", "__const", "__const__"),
    CONTINUE("continue"),
    DEFAULT("default"),
    DO("do"),
    DOUBLE("double"),
    ELSE("else"),
    ENUM("enum"),
    EXTERN("extern"),
    FLOAT("float"),
    FOR("for"),
    GOTO("goto"),
    IF("if"),
    INLINE("inline", "__inline", "__inline__"),
    INT("int"),
    LONG("long"),
    REGISTER("register"),
    RESTRICT("restrict", "__restrict", "__restrict__"),
    RETURN("return"),
    SHORT("short"),
    SIGNED("signed", "__signed", "__signed__"),
    SIZEOF("sizeof"),
    STATIC("static"),
    STRUCT("struct"),
    SWITCH("switch"),
    TYPEDEF("typedef"),
    UNION("union"),
    UNSIGNED("unsigned"),
    VOID("void"),
    VOLATILE("volatile", "__volatile", "__volatile__"),
    WHILE("while"),
    ALIGNAS("_Alignas"),
    ALIGNOF("_Alignof", "__alignof", "__alignof__"),
    ATOMIC("_Atomic"),
    BOOL("_Bool"),
    COMPLEX("_Complex", "__complex", "__complex__"),
    GENERIC("_Generic"),
    /// Any of the types that Whet refuses.
    UNSUPPORTED_TYPE("_Imaginary", "_BitInt", "_Decimal32", "_Decimal64", "_Decimal128", "_Float16"),
    NORETURN("_Noreturn"),
    STATIC_ASSERT("_Static_assert"),
    THREAD_LOCAL("_Thread_local", "__thread"),

    // C23.
    CONSTEXPR("constexpr"),
    FALSE("false"),
    NULLPTR("nullptr"),
    TRUE("true"),
    TYPEOF_UNQUAL("typeof_unqual", "__typeof_unqual", "__typeof_unqual__"),

    // GNU C.
    ASM("asm", "__asm", "__asm__"),
    ATTRIBUTE("__attribute__", "__attribute"),
    AUTO_TYPE("__auto_type"),
    EXTENSION("__extension__"),
    IMAG("__imag__", "__imag"),
    INT128("__int128", "__int128__"),
    LABEL("__label__"),
    REAL("__real__", "__real"),
    TYPEOF("typeof", "__typeof", "__typeof__");

    private final String spelling;

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes an immutable list.
    private final List<String> alternatives;

    TokenKind(String spelling, String... alternatives) {
        this.spelling = spelling;
        this.alternatives = List.of(alternatives);
    }

    /// The usual spelling of a punctuator or keyword; for any other kind, a description.
    public String spelling() {
        return spelling;
    }

    public boolean isKeyword() {
        return compareTo(AUTO) >= 0;
    }

    public boolean isPunctuator() {
        return compareTo(LEFT_BRACKET) >= 0 && !isKeyword();
    }

    /// How tightly a binary operator binds, from 1 for `||` upwards; 0 for any other token.
    public int precedence() {
        return switch (this) {
            case STAR, SLASH, PERCENT -> 10;
            case PLUS, MINUS -> 9;
            case SHIFT_LEFT, SHIFT_RIGHT -> 8;
            case LESS, GREATER, LESS_EQUAL, GREATER_EQUAL -> 7;
            case EQUAL_EQUAL, BANG_EQUAL -> 6;
            case AMPERSAND -> 5;
            case CARET -> 4;
            case PIPE -> 3;
            case AND_AND -> 2;
            case PIPE_PIPE -> 1;
            default -> 0;
        };
    }

    /// The spellings of a keyword that are reserved in every dialect.
    List<String> alternatives() {
        return alternatives;
    }

    /// Whether the usual spelling of this keyword is one in `dialect`.
    boolean isKeywordIn(Dialect dialect) {
        return switch (this) {
            case ASM -> dialect.gnu();
            case TYPEOF -> dialect.gnu() || dialect.isC23();
            case CONSTEXPR, FALSE, NULLPTR, TRUE, TYPEOF_UNQUAL -> dialect.isC23();
            case INLINE -> dialect.gnu() || dialect.year() >= 1999;
            case RESTRICT -> dialect.year() >= 1999;
            default -> true;
        };
    }

    /// The spelling without an underscore that C23 adds for this keyword, if any.
    @Nullable
    String plainSpelling() {
        return switch (this) {
            case ALIGNAS -> "alignas";
            case ALIGNOF -> "alignof";
            case BOOL -> "bool";
            case STATIC_ASSERT -> "static_assert";
            case THREAD_LOCAL -> "thread_local";
            default -> null;
        };
    }
}
