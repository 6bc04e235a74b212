package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Each file in `c/warnings` starts with its flags, and must draw exactly the warnings that its comments name:
///
///     int x; // unused-variable
class WarningsTest {
    private static final Pattern EXPECTED = Pattern.compile("\\S +// ([a-z=-]+)$");
    private static final Pattern SHOWN =
            Pattern.compile("(?m)^\\S+:(\\d+):\\d+: (?:warning|error): .*?(?: \\[-W(\\S+)])?$");

    private static final String UNUSED = "void f(int parameter) { int variable; label:; }";

    @TempDir
    Path folder;

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/c/warnings"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void drawsTheNamedWarnings(Path file) throws IOException {
        assertDraws(file, List.of());
    }

    @Test
    void fortifiedFormatsAreCheckedToo() throws IOException {
        assertDraws(
                Path.of("src/test/resources/c/warnings/formats.c"),
                List.of("-O2", "-D_FORTIFY_SOURCE=2", "-Wno-unused-result"));
    }

    private static void assertDraws(Path file, List<String> moreFlags) throws IOException {
        List<String> lines = Files.readAllLines(file);
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher comment = EXPECTED.matcher(lines.get(i));
            if (comment.find()) expected.add((i + 1) + " " + comment.group(1));
        }
        List<String> flags = List.of(lines.getFirst().replace("// flags: ", "").split(" "));
        String messages = whet("cc", "-fsyntax-only", flags, moreFlags, file).err();
        Stream<String> shown = SHOWN.matcher(messages).results().map(each -> each.group(1) + " " + each.group(2));
        assertEquals(expected.stream().sorted().toList(), shown.sorted().toList(), messages);
    }

    @ParameterizedTest
    @CsvSource({
        "-O0, ''",
        "-Wextra, ''",
        "-Wall, unused-label unused-variable",
        "-Wall -W, unused-label unused-parameter unused-variable",
        "-Wno-unused-label -Wall, unused-variable",
        "-Wall -Wno-unused -Wunused-label, unused-label",
        "-Werror=unused-label, error=unused-label",
        "-Wno-error=unused-label -Wall -Werror, unused-label error=unused-variable",
        "-Werror=unused, error=unused-label error=unused-variable",
        "-w -Wall -Werror, ''",
        "-Wshadow -Wlarger-than=9 -Wno-such-thing, ''"
    })
    void theClosestFlagDecides(String flags, String names) throws IOException {
        var result = whet(
                "cc", "-fsyntax-only", List.of(flags.split(" ")), Files.writeString(folder.resolve("a.c"), UNUSED));
        assertEquals(
                names,
                SHOWN.matcher(result.err()).results().map(each -> each.group(2)).collect(Collectors.joining(" ")));
        assertEquals(names.contains("error=") ? 1 : 0, result.status());
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Wsuch-thing", "-Werror=such-thing", "-pedantic-errors"})
    void whatCannotBeHonouredIsRefused(String flag) {
        whet("cc", flag, "a.c").failed(2, flag);
    }
}
