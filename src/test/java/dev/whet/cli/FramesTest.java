package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.buildAndRunWithGcc;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Frames of every shape hold their contents, and can be unwound.
class FramesTest {
    private static final Path SHAPES = Path.of("src/test/resources/frames/shapes.c");
    private static final Path STEPPER = Path.of("src/test/resources/frames/stepper.c");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"-O0, -c, shapes.o", "-O2, -c, shapes.o", "-O2, -S, shapes.s"})
    void theStackUnwindsAtEveryInstruction(String level, String goal, String output) throws Exception {
        whet("cc", level, goal, SHAPES, "-o", folder.resolve(output)).succeeded();
        assertEquals("result 1162, stepped 1, lost 0\n", buildAndRunWithGcc(folder, STEPPER, folder.resolve(output)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2"})
    void distantOffsetsFromASymbolLink(String level) throws Exception {
        Path source = Files.writeString(folder.resolve("far.c"), """
                #include <stdio.h>
                char near[2] = "a";
                volatile long distance = 3L << 30;
                int main(void) { putchar((near - (3L << 30))[distance]); }
                """);
        assertEquals("a", buildAndRun(folder, level, source));
    }

    @Test
    void aFrameBeyondItsLimitIsRefused() throws Exception {
        Path source = Files.writeString(folder.resolve("huge.c"), """
                void use(char *, char *, char *);
                void huge(void) { char a[1 << 30], b[1 << 30], c[16]; use(a, b, c); }
                """);
        whet("cc", "-c", source, "-o", folder.resolve("huge.o")).failed(1, "'huge' need more than 2 GB of stack");
    }
}
