package dev.whet.lang.diesel;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/// One token, as written. The text of an `INVALID` one is what is wrong with it.
record Token(Kind kind, String text, int position) {
    enum Kind {
        AND,
        ARRAY,
        BEGIN,
        CONST,
        DIV,
        DO,
        ELSE,
        ELSIF,
        END,
        FUNCTION,
        IF,
        MOD,
        NOT,
        OF,
        OR,
        PROCEDURE,
        PROGRAM,
        RETURN,
        THEN,
        VAR,
        WHILE,

        DOT("'.'"),
        SEMICOLON("';'"),
        COLON("':'"),
        COMMA("','"),
        LEFT_PAREN("'('"),
        RIGHT_PAREN("')'"),
        LEFT_BRACKET("'['"),
        RIGHT_BRACKET("']'"),
        ASSIGN("':='"),
        EQUAL("'='"),
        NOT_EQUAL("'<>'"),
        LESS("'<'"),
        GREATER("'>'"),
        PLUS("'+'"),
        MINUS("'-'"),
        TIMES("'*'"),
        SLASH("'/'"),

        NAME("a name"),
        INTEGER("an integer"),
        REAL("a real"),
        STRING("a string"),
        /// A `#` that starts a line.
        DIRECTIVE("a directive"),
        /// A `!`, which only a directive may hold.
        BANG("'!'"),
        INVALID("text that is not DIESEL"),
        END_OF_LINE("the end of the line"),
        END_OF_FILE("the end of the file");

        private static final Map<String, Kind> KEYWORDS = keywords();

        final String description;

        Kind() {
            this.description = "'" + name().toLowerCase(Locale.ROOT) + "'";
        }

        Kind(String description) {
            this.description = description;
        }

        static Kind ofWord(String word) {
            return KEYWORDS.getOrDefault(word.toUpperCase(Locale.ROOT), NAME);
        }

        boolean isKeyword() {
            return compareTo(WHILE) <= 0;
        }

        private static Map<String, Kind> keywords() {
            Map<String, Kind> keywords = new HashMap<>();
            for (Kind kind : values()) {
                if (kind.isKeyword()) keywords.put(kind.name(), kind);
            }
            return keywords;
        }
    }

    boolean is(Kind wanted) {
        return kind == wanted;
    }

    /// Whether it is a name or a keyword, which are all one to the preprocessor.
    boolean isWord() {
        return kind == Kind.NAME || kind.isKeyword();
    }

    boolean endsLine() {
        return kind == Kind.END_OF_LINE || kind == Kind.END_OF_FILE;
    }

    /// How a message refers to it.
    String description() {
        return endsLine() || kind == Kind.STRING || kind == Kind.INVALID ? kind.description : "'" + text + "'";
    }
}
