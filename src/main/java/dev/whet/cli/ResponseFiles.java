package dev.whet.cli;

import dev.whet.pipeline.UsageException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/// Replaces each `@file` by the arguments in that file. White space separates them, and quotes and backslashes work
/// as in gcc.
final class ResponseFiles {
    /// Bounds the work that files which name each other can cause.
    private static final int MAX_FILES = 2000;

    private ResponseFiles() {}

    static Deque<String> expand(List<String> arguments) throws IOException {
        Deque<String> pending = new ArrayDeque<>(arguments);
        Deque<String> expanded = new ArrayDeque<>();
        int files = 0;
        while (!pending.isEmpty()) {
            String argument = pending.removeFirst();
            if (!argument.startsWith("@") || !Files.isRegularFile(Path.of(argument.substring(1)))) {
                expanded.add(argument);
                continue;
            }
            if (++files > MAX_FILES) throw new UsageException("'" + argument + "' leads to too many other @files");
            String text = new String(Files.readAllBytes(Path.of(argument.substring(1))), StandardCharsets.UTF_8);
            for (String word : split(text).reversed()) {
                pending.addFirst(word);
            }
        }
        return expanded;
    }

    /// The text of a file that stands for `words`.
    static String join(List<String> words) {
        var text = new StringBuilder();
        for (String word : words) {
            text.append('"')
                    .append(word.replace("\\", "\\\\").replace("\"", "\\\""))
                    .append("\"\n");
        }
        return text.toString();
    }

    private static List<String> split(String text) {
        List<String> words = new ArrayList<>();
        var word = new StringBuilder();
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\' && i + 1 < text.length()) {
                word.append(text.charAt(++i));
            } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
                quote = quote == 0 ? c : 0;
            } else if (quote != 0 || !Character.isWhitespace(c)) {
                word.append(c);
            } else if (!word.isEmpty()) {
                words.add(word.toString());
                word.setLength(0);
            }
        }
        if (!word.isEmpty()) words.add(word.toString());
        return words;
    }
}
