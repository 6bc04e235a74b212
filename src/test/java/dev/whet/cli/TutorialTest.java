package dev.whet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Runs each command of the tutorials, and compares its messages and output with the page's.
class TutorialTest {
    private static final String PROMPT = "$ ";
    private static final String ELLIPSIS = "...";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"docs/tutorial.md", "docs/extending.md"})
    void everyCommandPrintsWhatThePageShows(Path file) throws IOException, InterruptedException {
        List<String> page = Files.readAllLines(file);
        int commands = 0;
        for (int i = 0; i < page.size(); i++) {
            if (!page.get(i).startsWith(PROMPT)) continue;
            String expected = page.stream()
                    .skip(i + 1L)
                    .takeWhile(line -> !line.startsWith(PROMPT) && !line.equals("```"))
                    .map(TutorialTest::patternOf)
                    .collect(Collectors.joining());
            String printed = run(page.get(i).substring(PROMPT.length()));
            assertTrue(printed.matches(expected), page.get(i) + "\n" + printed);
            commands++;
        }
        assertTrue(commands > 10);
    }

    /// An ellipsis stands for any lines, or for the rest of its own.
    private static String patternOf(String line) {
        if (line.equals(ELLIPSIS)) return "(?s:.*)";
        if (!line.endsWith(ELLIPSIS)) return Pattern.quote(line + "\n");
        return Pattern.quote(line.substring(0, line.length() - ELLIPSIS.length())) + ".*\n";
    }

    private String run(String command) throws IOException, InterruptedException {
        String[] parts = command.split(" < ", -1);
        List<String> words =
                Stream.of(parts[0].split(" ", -1)).map(this::relocated).toList();
        if (words.getFirst().equals("cat")) return Files.readString(Path.of(words.get(1)));
        assertEquals("./whet", words.getFirst());
        List<String> arguments = words.subList(1, words.size());
        String input = parts.length > 1 ? Files.readString(Path.of(parts[1])) : "";
        Commands.Result result = arguments.getFirst().equals("run")
                ? Commands.run(Commands.whetProcess(arguments), input)
                : Commands.whetWithInput(input, arguments);
        return result.err() + result.succeeded();
    }

    /// Keeps the files that the commands make out of the checkout.
    private String relocated(String word) {
        return word.matches("\\w+\\.(mil|jar)") ? folder.resolve(word).toString() : word;
    }
}
