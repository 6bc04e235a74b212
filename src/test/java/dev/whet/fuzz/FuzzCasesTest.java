package dev.whet.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Replays the files in `src/test/resources/fuzz`, each in the folder of its subject. A file that holds `error: text`
/// in a comment must be refused with that text, and any other must compile.
class FuzzCasesTest {
    private static final Pattern EXPECTED_ERROR = Pattern.compile("error: (.*?)( \\*/| \\})?$", Pattern.MULTILINE);

    static List<Path> cases() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/fuzz"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void isAcceptedOrExplained(Path file) throws IOException {
        Subject subject = Subject.named(file.getParent().getFileName().toString());
        String errors = subject.read(Files.readAllBytes(file));
        Matcher expected = EXPECTED_ERROR.matcher(Files.readString(file, StandardCharsets.ISO_8859_1));
        if (expected.find()) {
            // Messages quote the line that they are about, which may be the comment.
            assertTrue(
                    errors.lines().anyMatch(line -> !line.contains(" | ") && line.contains(expected.group(1))), errors);
        } else {
            assertEquals("", errors);
        }
    }
}
