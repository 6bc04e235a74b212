package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.pipeline.StageInfo;
import dev.whet.pipeline.Whet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What a newcomer meets: each command's help, its example, and the answer to a slip of the keyboard.
class HelpTest {
    /// Taken from `whet --help`, so that a new command is tested too.
    static List<String> commands() {
        List<String> commands = whet("--help")
                .succeeded()
                .lines()
                .dropWhile(line -> !line.equals("Commands:"))
                .takeWhile(line -> !line.isEmpty())
                .filter(line -> line.matches("  \\S.*"))
                .map(line -> line.strip().split(" ", -1)[0])
                .toList();
        assertTrue(commands.containsAll(List.of("run", "cc", "c2ir")), commands::toString);
        return commands;
    }

    @ParameterizedTest
    @MethodSource("commands")
    void helpEndsWithAnExampleThatWorks(String command, @TempDir Path folder) throws Exception {
        List<String> help = whet(command, "--help").succeeded().lines().toList();
        assertTrue(help.getFirst().startsWith("Usage: whet " + command), help.getFirst());
        assertEquals("Example:", help.get(help.size() - 2));
        List<String> words = new ArrayList<>(List.of(help.getLast().strip().split(" ", -1)));
        assertEquals("whet", words.removeFirst());
        assertEquals(command, words.getFirst());
        if (words.get(words.size() - 2).equals("-o")) {
            words.add(folder.resolve(words.removeLast()).toString());
        }
        if (command.equals("run")) {
            // The program writes to the process's own output.
            assertEquals(
                    "40+2 = 42",
                    Commands.run(Commands.whetProcess(words), "").succeeded().strip());
        } else {
            whet(words).succeeded();
        }
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theManualListsTheCommand(String command) throws IOException {
        assertTrue(Files.readString(Path.of("docs/commands.md")).contains("| [`whet " + command + "`]"));
    }

    @Test
    void helpIsAlsoACommand() {
        assertEquals(whet("--help"), whet("help"));
        assertEquals(whet("run", "--help"), whet("help", "run"));
        assertEquals(whet("cc", "--help"), whet("help", "cc"));
    }

    @Test
    void theManualListsEachPass() throws IOException {
        String page = Files.readString(Path.of("docs/passes.md"));
        for (StageInfo pass : Whet.passes()) assertTrue(page.contains("`" + pass.name() + "`"), pass.name());
    }

    @ParameterizedTest
    @ValueSource(strings = {"cc", "run", "opt", "stages"})
    void tellsItsVersion(String command) {
        assertEquals(
                "whet " + Whet.VERSION,
                whet(command, "--version").succeeded().lines().findFirst().orElseThrow());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void suggestsTheCommandThatWasMeant(String command) {
        whet(command + "x", "examples/hello.c").failed(2, "did you mean '" + command + "'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run examples/hello.c --passes=gnv                | gvn
            opt examples/hello.c --passes=sssa               | ssa
            analyze examples/hello.c --passes=gnv            | gvn
            explore examples/hello.c --passes=gnv            | gvn
            stages --passes=cfg,inlin                        | inline
            compare examples/tutorial/tiles.c --pipeline=gsce | gcse
            opt examples/hello.c --target=asembly            | assembly
            opt examples/hello.c --lang=deisel               | diesel
            opt examples/hello.c --pases=ssa                 | --passes
            run examples/hello.c --interpet                  | --interpret
            analyze examples/hello.c --shwo=live             | --show
            compare examples/tutorial/tiles.c --fromat=csv   | --format
            explore examples/hello.c --agianst=O1            | --against
            stages --al                                      | --all
            prove examples/extending/double.rules --efort=2  | --effort
            plugin --classpath                               | --class-path
            c2ir --hlep                                      | --help
            cc examples/hello.c --remark                     | --remarks
            cc examples/hello.c --thread=2                   | --threads
            """)
    void suggestsThePassStageOrOptionThatWasMeant(String commandLine, String meant) {
        whet(List.of(commandLine.split(" ", -1))).failed(2, "did you mean '" + meant + "'?");
    }
}
