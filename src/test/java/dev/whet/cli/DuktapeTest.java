package dev.whet.cli;

import static dev.whet.cli.Commands.filesIn;
import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// A real JavaScript engine of 100,000 lines, from Debian's duktape-dev, gives the results that it gives under gcc.
class DuktapeTest {
    private static final List<String> SOURCES =
            List.of("-I/usr/share/duktape", "/usr/share/duktape/duktape.c", "src/test/resources/duktape/shell.c");

    @TempDir
    static Path folder;

    @BeforeAll
    static void buildWithGcc() throws Exception {
        run("gcc", "-w", SOURCES, "-lm", "-o", folder.resolve("by-gcc")).succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2"})
    void runsScriptsAsUnderGcc(String level) throws Exception {
        Path shell = folder.resolve("by-whet");
        whet("cc", level, SOURCES, "-lm", "-o", shell).succeeded();
        for (Path script : filesIn("src/test/resources/duktape", ".js")) {
            String expected = run(folder.resolve("by-gcc"), script).succeeded();
            assertEquals(expected, run(shell, script).succeeded(), script.toString());
        }
    }

    @Test
    void outputDoesNotDependOnThreads() throws Exception {
        Path alone = folder.resolve("alone.o");
        Path together = folder.resolve("together.o");
        whet("cc", "-O2", "-c", "--threads=1", SOURCES.subList(0, 2), "-o", alone)
                .succeeded();
        whet("cc", "-O2", "-c", "--threads=5", SOURCES.subList(0, 2), "-o", together)
                .succeeded();
        assertEquals(-1, Files.mismatch(alone, together));
    }
}
