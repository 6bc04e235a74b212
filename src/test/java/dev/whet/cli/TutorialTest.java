package dev.whet.cli;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Runs each command of the tutorial, and compares its output with the page's.
class TutorialTest {
    private static final String PROMPT = "$ ./whet ";

    @Test
    void everyCommandPrintsWhatThePageShows(@TempDir Path folder) throws IOException, InterruptedException {
        List<String> page = Files.readAllLines(Path.of("docs/tutorial.md"));
        int commands = 0;
        for (int i = 0; i < page.size(); i++) {
            if (!page.get(i).startsWith(PROMPT)) continue;
            String expected = page.stream()
                    .skip(i + 1L)
                    .takeWhile(line -> !line.startsWith(PROMPT) && !line.equals("```"))
                    .map(line -> line.equals("...") ? "(?s:.*)" : Pattern.quote(line + "\n"))
                    .collect(Collectors.joining());
            String printed = run(page.get(i).substring(PROMPT.length()), folder);
            assertTrue(printed.matches(expected), page.get(i) + "\n" + printed);
            commands++;
        }
        assertTrue(commands > 10);
    }

    private static String run(String command, Path folder) throws IOException, InterruptedException {
        String[] parts = command.split(" < ", -1);
        String input = parts.length > 1 ? Files.readString(Path.of(parts[1])) : "";
        List<String> words = Stream.of(parts[0].split(" ", -1))
                .map(word -> word.equals("tiles.mil") ? folder.resolve(word).toString() : word)
                .toList();
        return (words.getFirst().equals("run")
                        ? Commands.run(Commands.whetProcess(words), input)
                        : Commands.whetWithInput(input, words))
                .succeeded();
    }
}
