package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRunWithGcc;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// `whet nearly-cc`, used as its course's harness uses it.
class NearlyCcTest {
    @TempDir
    Path folder;

    private Path source;

    @BeforeEach
    void writeProgram() throws IOException {
        source = Files.writeString(folder.resolve("grid.c"), """
                void print_i32(int n);
                void count_up(int cells[0], int size) {
                    for (int i = 0; i < size; i++) cells[i] = i;
                }
                int main(void) {
                    int grid[3][4];
                    count_up(&grid[0][0], 12);
                    print_i32(grid[2][3]);
                    return 0;
                }
                """);
    }

    @Test
    void printsAssemblyThatSurvivesThePreprocessor() throws Exception {
        Path runtime = Files.writeString(
                folder.resolve("runtime.c"), "#include <stdio.h>\nvoid print_i32(int n) { printf(\"%d\", n); }");
        String plain = whet("nearly-cc", source).succeeded();
        String optimized = whet("nearly-cc", "-o", source).succeeded();
        assertNotEquals(plain, optimized);
        for (String assembly : List.of(plain, optimized)) {
            Path file = Files.writeString(folder.resolve("grid.S"), assembly);
            assertEquals("11", buildAndRunWithGcc(folder, "-g", "-no-pie", file, runtime));
        }
    }

    @ParameterizedTest
    @CsvSource({"-l, grid.c:1:6", "-p, count_up", "-a, cells", "-h, call", "-C, succ", "-L, live", "-D liveness, live"})
    void printsEachView(String options, String text) {
        String view = whet("nearly-cc", List.of(options.split(" ", -1)), source).succeeded();
        assertTrue(view.contains(text) && !view.contains(".globl"), view);
    }

    @Test
    void reportsErrorsInTheCoursesForm() throws Exception {
        Files.writeString(source, "int main(void) {\n  return absent;\n}\n");
        Result result = whet("nearly-cc", source);
        result.failed(1, source + ":2:10:Error: ");
        assertEquals("", result.out());
        whet("nearly-cc", folder.resolve("absent.c")).failed(1, "Error: cannot read");
        whet("nearly-cc", "-z", source).failed(1, "Error: there is no option '-z'");
    }
}
