package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.preprocess.PreprocessorOptions.ShownMacros;
import dev.whet.source.Sources;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/// Writes tokens out as text that gives the same tokens, on the same lines, when it is compiled.
///
/// Line markers have gcc's form, which other tools read. ccache learns from them which files a result depends on, so
/// every header gets one, even if it yields no token. Their flags are 1 on entering a file, 2 on returning to one, and
/// 3 for text from a system header, which then draws no warning when distcc compiles it elsewhere.
final class PreprocessedText implements PreprocessorListener {
    /// A longer gap is bridged by a line marker rather than by empty lines.
    private static final int MAX_EMPTY_LINES = 8;

    /// Characters that can go on, or start a comment or a digraph with, a punctuator that ends in another of them.
    private static final String JOINING = "+-*/%<>=!&|^#:.";

    private final Sources sources;
    private final boolean lineMarkers;
    private final ShownMacros shownMacros;
    private final StringBuilder text = new StringBuilder();
    private final Deque<Token> comments = new ArrayDeque<>();
    private String file = "";
    private int line;
    private boolean inSystemText;
    private @Nullable Token previous;

    PreprocessedText(String mainFile, Sources sources, PreprocessorOptions options) {
        this.sources = sources;
        this.lineMarkers = options.lineMarkers;
        this.shownMacros = options.shownMacros;
        mark(mainFile, 1, "", false);
    }

    void append(Token token) {
        if (!comments.isEmpty()) writeCommentsBefore(sources.origin(token.position()));
        write(token);
    }

    @Override
    public void comment(Token comment) {
        comments.add(comment);
    }

    private void writeCommentsBefore(int position) {
        while (!comments.isEmpty() && comments.getFirst().position() < position) {
            Token comment = comments.removeFirst();
            write(comment);
            line += (int) comment.spelling().lines().count() - 1;
            if (comment.spelling().startsWith("//")) endLine();
        }
    }

    private void write(Token token) {
        boolean system = lineMarkers && isSystemText(token.position());
        if (previous == null || token.has(Token.STARTS_LINE) || system != inSystemText) {
            startLine(token.position(), system);
            if (lineMarkers && !token.is(TokenKind.PRAGMA)) indent(token.position());
        } else if (token.has(Token.AFTER_SPACE) || mightJoin(previous, token)) {
            text.append(' ');
        }
        if (token.is(TokenKind.PRAGMA)) text.append("#pragma ");
        text.append(Spellings.of(token));
        previous = token;
        if (token.is(TokenKind.PRAGMA)) endLine();
    }

    byte[] finish() {
        writeCommentsBefore(Integer.MAX_VALUE);
        endLine();
        return Spellings.bytes(text.toString());
    }

    @Override
    public void entered(int start, int includedAt) {
        writeCommentsBefore(Integer.MAX_VALUE);
        startLine(includedAt, sources.isSystem(includedAt));
        mark(sources.fileName(start), 1, " 1", sources.isSystem(start));
    }

    @Override
    public void left(int includedAt) {
        writeCommentsBefore(Integer.MAX_VALUE);
        endLine();
        mark(sources.fileName(includedAt), sources.line(includedAt) + 1, " 2", sources.isSystem(includedAt));
    }

    @Override
    public void defined(Macro macro) {
        if (shownMacros == ShownMacros.DEFINITIONS) directive(macro.position, macro.definition());
        if (shownMacros == ShownMacros.NAMES) directive(macro.position, "#define " + Spellings.of(macro.name));
    }

    @Override
    public void undefined(Token name) {
        if (shownMacros != ShownMacros.NONE) directive(name.position(), "#undef " + Spellings.of(name));
    }

    private void directive(int position, String spelling) {
        writeCommentsBefore(Integer.MAX_VALUE);
        startLine(position, sources.isSystem(position));
        text.append(spelling).append('\n');
        line++;
    }

    /// Predefined macros do not count, so that a script finds their values on the line where it asked for them.
    private boolean isSystemText(int position) {
        if (!sources.isInMacro(position)) return sources.isSystem(position);
        boolean predefined = sources.includedAt(sources.spelling(position)) == Sources.NONE;
        return sources.isSystem(sources.origin(position)) || (!predefined && sources.isSystem(position));
    }

    private void endLine() {
        if (previous == null) return;
        text.append('\n');
        line++;
        previous = null;
    }

    private void startLine(int position, boolean system) {
        endLine();
        if (!lineMarkers) return;
        String nextFile = sources.fileName(position);
        int nextLine = sources.line(position);
        if (nextFile.equals(file) && system == inSystemText && nextLine >= line && nextLine - line <= MAX_EMPTY_LINES) {
            text.repeat('\n', nextLine - line);
            line = nextLine;
        } else {
            mark(nextFile, nextLine, "", system);
        }
    }

    private void indent(int position) {
        byte[] bytes = sources.file(position).bytes();
        int offset = sources.offset(position);
        int start = offset;
        while (start > 0 && (bytes[start - 1] == ' ' || bytes[start - 1] == '\t')) start--;
        text.repeat(' ', offset - start);
    }

    private void mark(String nextFile, int nextLine, String flag, boolean system) {
        if (!lineMarkers) return;
        text.append("# ").append(nextLine).append(' ').append(Spellings.quote(HeaderSearch.nameForTools(nextFile)));
        text.append(flag).append(system ? " 3\n" : "\n");
        file = nextFile;
        line = nextLine;
        inSystemText = system;
    }

    /// Whether the two might be read as other tokens if nothing came between them. Neighbours in a file cannot.
    private static boolean mightJoin(Token left, Token right) {
        if (left.position() + left.spelling().length() == right.position()) return false;
        boolean rightIsWord = right.hasName() || right.is(TokenKind.NUMBER);
        boolean rightIsLiteral = right.is(TokenKind.STRING) || right.is(TokenKind.CHARACTER);
        char first = right.spelling().charAt(0);
        if (left.hasName()) return rightIsWord || rightIsLiteral;
        if (left.is(TokenKind.NUMBER)) return rightIsWord || rightIsLiteral || "+-.".indexOf(first) >= 0;
        if (left.is(TokenKind.DOT) && right.is(TokenKind.NUMBER)) return true;
        return JOINING.indexOf(left.spelling().charAt(left.spelling().length() - 1)) >= 0
                && JOINING.indexOf(first) >= 0;
    }
}
