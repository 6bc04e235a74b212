package dev.whet.lang.c;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.lang.c.parse.Parser;
import dev.whet.lang.c.preprocess.Preprocessor;
import dev.whet.lang.c.preprocess.PreprocessorOptions;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostic;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Each file in `c/errors` must draw exactly the messages that its comments expect, so a cascade fails the test too.
///
///     int x = y; // error: 'y' is not declared
///
/// A comment gives part of a message on its line, after `error:` or `warning:`. One line may have several comments.
class DiagnosticFilesTest {
    private static final Pattern EXPECTATION = Pattern.compile("// (error|warning): (.*?)(?= // |$)");

    private record Message(int line, String severity, String text) {
        boolean satisfies(Message expected) {
            return line == expected.line && severity.equals(expected.severity) && text.contains(expected.text);
        }
    }

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/c/errors"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void drawsTheExpectedMessages(Path file) throws IOException {
        List<Message> unexpected = new ArrayList<>(check(SourceFile.read(file)));
        List<Message> missing = new ArrayList<>();
        for (Message expected : expectations(file)) {
            Optional<Message> found =
                    unexpected.stream().filter(each -> each.satisfies(expected)).findFirst();
            found.ifPresentOrElse(unexpected::remove, () -> missing.add(expected));
        }
        assertTrue(
                missing.isEmpty() && unexpected.isEmpty(), () -> file + " lacks " + missing + " and has " + unexpected);
    }

    /// Deletes, swaps and replaces tokens of valid programs. Whatever comes of it, the parser must not crash or hang.
    @ParameterizedTest
    @ValueSource(strings = {"initializers.c", "declarations.c", "gnu-extensions.c", "built-ins.c", "variable-arrays.c"})
    void survivesDamagedPrograms(String name) throws IOException {
        String program =
                Files.readString(Path.of("src/test/resources/c/run", name)).replaceAll("(?m)^ *(#|//).*", "");
        List<String> words = Pattern.compile("\"[^\"]*\"|'[^']*'|[\\w.]+|[-+<>=!&|]+|\\S")
                .matcher(program)
                .results()
                .map(word -> word.group() + " ")
                .toList();
        var random = new Random(1);
        int refused = 0;
        for (int round = 0; round < Integer.getInteger("rounds", 150); round++) {
            List<String> damaged = new ArrayList<>(words);
            for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
                String replacement = random.nextInt(4) == 0 ? "" : words.get(random.nextInt(words.size()));
                damaged.set(random.nextInt(words.size()), replacement);
            }
            List<Message> messages = check(SourceFile.of(name, String.join("", damaged)));
            if (messages.stream().anyMatch(message -> message.severity().equals("error"))) refused++;
        }
        assertTrue(refused > 0);
    }

    private static List<Message> expectations(Path file) throws IOException {
        List<Message> expected = new ArrayList<>();
        List<String> lines = Files.readAllLines(file);
        for (int i = 0; i < lines.size(); i++) {
            Matcher matcher = EXPECTATION.matcher(lines.get(i));
            while (matcher.find()) expected.add(new Message(i + 1, matcher.group(1), matcher.group(2)));
        }
        return expected;
    }

    private static List<Message> check(SourceFile file) {
        var sources = new Sources();
        var diagnostics = new Diagnostics(sources, _ -> {});
        try {
            Parser.parse(new Preprocessor(file, new PreprocessorOptions(), diagnostics), diagnostics);
        } catch (CompileException failure) {
            diagnostics.report(failure);
        }
        List<Message> messages = new ArrayList<>();
        for (Diagnostic each : diagnostics.reported()) {
            String text = each.message() + (each.helpText() == null ? "" : "; help: " + each.helpText());
            messages.add(new Message(
                    sources.line(each.position()), each.severity().name().toLowerCase(Locale.ROOT), text));
        }
        return messages;
    }
}
