package dev.whet.cli;

import dev.whet.pipeline.UsageException;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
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

    private static final String WHITE_SPACE = " \t\n\r\f\013";

    private ResponseFiles() {}

    /// @param files receives the files that were read
    static Deque<String> expand(List<String> arguments, List<Path> files) throws IOException {
        Deque<String> pending = new ArrayDeque<>(arguments);
        Deque<String> expanded = new ArrayDeque<>();
        while (!pending.isEmpty()) {
            String argument = pending.removeFirst();
            if (!argument.startsWith("@") || !Files.isRegularFile(Path.of(argument.substring(1)))) {
                Words.requireUtf8(argument);
                expanded.add(argument);
                continue;
            }
            Path file = Path.of(argument.substring(1));
            files.add(file);
            if (files.size() > MAX_FILES) throw new UsageException("'" + argument + "' leads to too many other @files");
            for (String word : split(read(file)).reversed()) {
                pending.addFirst(word);
            }
        }
        return expanded;
    }

    private static String read(Path path) throws IOException {
        SourceFile file = Inputs.readFile(path, Path.of(""));
        file.requireNotUtf16(Sources.NONE);
        int start = file.textStart();
        var text = new String(file.bytes(), start, file.bytes().length - start, StandardCharsets.UTF_8);
        if (text.indexOf('\0') >= 0) throw new UsageException("'@" + path + "' has a null byte, so it is not text");
        return text.replace("\r\n", "\n");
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
        // A pair of quotes is a word, though an empty one.
        boolean inWord = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean separates = quote == 0 && WHITE_SPACE.indexOf(c) >= 0;
            if (c == '\\' && i + 1 < text.length()) {
                word.append(text.charAt(++i));
            } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
                quote = quote == 0 ? c : 0;
            } else if (!separates) {
                word.append(c);
            } else if (inWord) {
                words.add(word.toString());
                word.setLength(0);
            }
            inWord = !separates;
        }
        if (inWord) words.add(word.toString());
        return words;
    }
}
