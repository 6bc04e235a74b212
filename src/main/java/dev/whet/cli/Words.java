package dev.whet.cli;

import dev.whet.pipeline.UsageException;
import dev.whet.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The words of a command line in gcc's grammar that have not been read yet.
final class Words {
    private final List<Path> files = new ArrayList<>();
    private final Deque<String> pending;

    Words(List<String> arguments) throws IOException {
        pending = ResponseFiles.expand(arguments, files);
    }

    /// Java has already replaced any bytes that are not UTF-8, so going on would change a macro or a name in silence.
    static void requireUtf8(String argument) {
        if (argument.indexOf(SourceFile.UNDECODABLE) >= 0) {
            throw new UsageException("the argument '" + argument + "' is not valid UTF-8");
        }
    }

    /// The `@files` that the words came from.
    List<Path> files() {
        return files;
    }

    boolean isEmpty() {
        return pending.isEmpty();
    }

    String next() {
        return pending.removeFirst();
    }

    /// Makes `words` the next to be read.
    void insert(List<String> words) {
        for (String word : words.reversed()) {
            pending.addFirst(word);
        }
    }

    /// The first of `options` that `word` starts with, if any.
    static @Nullable String optionOf(String word, List<String> options) {
        for (String option : options) {
            if (word.startsWith(option)) return option;
        }
        return null;
    }

    /// The value of the option that `word` starts with: the rest of the word, or else the next word.
    String valueOf(String option, String word) {
        String value = word.equals(option) ? pending.pollFirst() : word.substring(option.length());
        // An unset variable in a makefile's -I"$(DIR)" names no folder, which is no error.
        boolean mayBeEmpty = option.equals("-I") || option.equals("-L");
        if (value == null || (value.isEmpty() && !mayBeEmpty))
            throw new UsageException("'" + option + "' needs a value");
        return value;
    }

    /// The options that a word such as `-Wp,-DA,-DB` passes on.
    static List<String> passedOn(String word) {
        return List.of(word.substring(word.indexOf(',') + 1).split(",", -1));
    }

    /// Turns one of gcc's long options into the short one that it stands for, and leaves other words alone.
    String shortened(String word) {
        if (!word.startsWith("--")) return word;
        int equals = word.indexOf('=');
        String name = equals < 0 ? word : word.substring(0, equals);
        String withValue = switch (name) {
            case "--output" -> "-o";
            case "--language" -> "-x";
            case "--define-macro" -> "-D";
            case "--undefine-macro" -> "-U";
            case "--include-directory" -> "-I";
            case "--include-directory-after" -> "-idirafter";
            case "--for-assembler" -> "-Xassembler";
            case "--force-link" -> "-u";
            case "--entry" -> "-e";
            case "--prefix" -> "-B";
            case "--library-directory" -> "-L";
            case "--for-linker" -> "-Xlinker";
            case "--include", "--imacros" -> name.substring(1);
            case "--sysroot", "--param", "--rules", "--plugin" -> name;
            default -> null;
        };
        if (withValue != null) {
            if (equals >= 0) pending.addFirst(word.substring(equals + 1));
            return withValue;
        }
        if (name.equals("--optimize")) return equals < 0 ? "-O" : "-O" + word.substring(equals + 1);
        return switch (word) {
            case "--compile" -> "-c";
            case "--assemble" -> "-S";
            case "--preprocess" -> "-E";
            case "--verbose" -> "-v";
            case "--debug" -> "-g";
            case "--no-warnings" -> "-w";
            case "--comments" -> "-C";
            case "--dependencies" -> "-M";
            case "--user-dependencies" -> "-MM";
            case "--write-dependencies" -> "-MD";
            case "--write-user-dependencies" -> "-MMD";
            case "--print-missing-file-dependencies" -> "-MG";
            case "--no-line-commands" -> "-P";
            case "--no-standard-includes" -> "-nostdinc";
            case "--no-standard-libraries" -> "-nostdlib";
            case "--trace-includes" -> "-H";
            case "--all-warnings" -> "-Wall";
            case "--extra-warnings" -> "-Wextra";
            case "--print-file-name", "--print-prog-name" -> word.substring(1) + "=" + valueOf(word, word);
            case "--trigraphs", "--dumpversion", "--dumpmachine" -> word.substring(1);
            case "--std" -> "-std=" + valueOf(word, word);
            case "--ansi", "--pedantic", "--pedantic-errors", "--pipe", "--shared", "--static", "--pie" ->
                word.substring(1);
            default -> word.startsWith("--print-") ? word.substring(1) : word;
        };
    }
}
