package dev.whet.source;

import dev.whet.source.Diagnostic.Severity;
import java.util.ArrayDeque;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Lays a diagnostic out as gcc does: the include chain, the message, the line with a caret, then the macros.
///
///     list.c:14:16: error: 'node' is a pointer, so '.' cannot reach its members
///        14 |     return node.next;
///           |                ^ help: write 'node->next'
final class DiagnosticRenderer {
    private static final int MAX_LINE_WIDTH = 160;
    private static final int MAX_MESSAGE_WIDTH = 600;
    private static final int MAX_CHAIN_LENGTH = 8;
    private static final String ELLIPSIS = "...";

    private final Sources sources;
    private final StringBuilder text = new StringBuilder();

    private DiagnosticRenderer(Sources sources) {
        this.sources = sources;
    }

    static String render(Sources sources, Diagnostic diagnostic, Severity severity) {
        var renderer = new DiagnosticRenderer(sources);
        String heading = diagnostic.headingText();
        if (heading != null) return renderer.headed(heading, diagnostic);
        renderer.includeChain(diagnostic.position());
        renderer.message(
                diagnostic.position(),
                severity,
                diagnostic.message() + flagOf(diagnostic, severity),
                diagnostic.helpText());
        renderer.macroChain(diagnostic.position());
        for (Diagnostic note : diagnostic.notes()) {
            renderer.message(note.position(), Severity.NOTE, note.message(), null);
        }
        return renderer.text.toString();
    }

    /// Names the flag that governs a warning.
    private static String flagOf(Diagnostic diagnostic, Severity shownAs) {
        if (diagnostic.severity() != Severity.WARNING) return "";
        Warning kind = diagnostic.kind();
        boolean fatal = shownAs == Severity.ERROR;
        if (kind == Warning.UNNAMED) return fatal ? " [-Werror]" : "";
        boolean hasLevels = kind == Warning.FORMAT || kind == Warning.UNUSED_CONST_VARIABLE;
        return (fatal ? " [-Werror=" : " [-W") + kind.flag + (hasLevels ? "=]" : "]");
    }

    private String headed(String heading, Diagnostic diagnostic) {
        appendMessage(heading + ": " + diagnostic.message());
        int position = diagnostic.position();
        if (sources.includedAt(position) != Sources.NONE) text.append("\n  in ").append(sources.locate(position));
        return text.append('\n').toString();
    }

    private void includeChain(int position) {
        if (!sources.contains(position)) return;
        int shown = 0;
        for (int at = sources.includedAt(position); at != Sources.NONE; at = sources.includedAt(at)) {
            boolean outermost = sources.includedAt(at) == Sources.NONE;
            if (shown < MAX_CHAIN_LENGTH || outermost) {
                text.append(shown == 0 ? "In file included from " : "                 from ");
                text.append(sources.fileName(at)).append(':').append(sources.line(at));
                text.append(outermost ? ":\n" : ",\n");
            } else if (shown == MAX_CHAIN_LENGTH) {
                text.append("                 from ").append(ELLIPSIS).append('\n');
            }
            shown++;
        }
    }

    /// Shows the macros that lead from the user's line to the token, outermost first; of many, the innermost.
    private void macroChain(int position) {
        if (!sources.contains(position)) return;
        var chain = new ArrayDeque<Integer>();
        for (int at = position; sources.isInMacro(at) && chain.size() < MAX_CHAIN_LENGTH; at = sources.macroUse(at)) {
            chain.addFirst(at);
        }
        for (int at : chain) {
            message(sources.spelling(at), Severity.NOTE, "expanded from macro '" + sources.macroName(at) + "'", null);
        }
    }

    private void message(int position, Severity severity, String message, @Nullable String help) {
        boolean located = sources.contains(position);
        text.append(located ? sources.locate(position) : "whet").append(": ");
        text.append(severity.name().toLowerCase(Locale.ROOT)).append(": ");
        appendMessage(message);
        text.append('\n');
        if (located) excerpt(position);
        if (help != null) {
            text.append(located ? " help: " : "help: ");
            appendMessage(help);
        }
        if (located || help != null) text.append('\n');
    }

    /// Messages quote the user's text, which may be of any length and hold any byte.
    private void appendMessage(String message) {
        int[] characters = message.codePoints().toArray();
        if (characters.length <= MAX_MESSAGE_WIDTH) {
            appendPrintable(characters, 0, characters.length);
            return;
        }
        appendPrintable(characters, 0, MAX_MESSAGE_WIDTH / 2);
        text.append(ELLIPSIS);
        appendPrintable(characters, characters.length - MAX_MESSAGE_WIDTH / 2, characters.length);
    }

    private void excerpt(int position) {
        SourceFile file = sources.file(position);
        int offset = sources.offset(position);
        int[] line = file.lineText(file.lineOf(offset)).codePoints().toArray();
        int caret = Math.min(file.columnOf(offset) - 1, line.length);
        int from = Math.clamp(caret - MAX_LINE_WIDTH / 2, 0, Math.max(0, line.length - MAX_LINE_WIDTH));
        int to = Math.min(line.length, from + MAX_LINE_WIDTH);
        String number = Integer.toString(sources.line(position));
        int gutter = Math.max(5, number.length());

        text.repeat(' ', gutter - number.length()).append(number).append(" | ");
        if (from > 0) text.append(ELLIPSIS);
        appendPrintable(line, from, to);
        if (to < line.length) text.append(ELLIPSIS);

        text.append('\n').repeat(' ', gutter).append(" | ").repeat(' ', from > 0 ? ELLIPSIS.length() : 0);
        // Repeating the line's tabs keeps the caret in place at any tab width.
        for (int i = from; i < caret; i++) text.append(line[i] == '\t' ? '\t' : ' ');
        text.append('^');
    }

    private void appendPrintable(int[] characters, int from, int to) {
        for (int i = from; i < to; i++) {
            int character = characters[i];
            text.appendCodePoint(Character.isISOControl(character) && character != '\t' ? '?' : character);
        }
    }
}
