package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.buildAndRunWithGcc;
import static dev.whet.cli.Commands.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Csmith's random programs print the checksum that they print under gcc.
class CsmithTest {
    @TempDir
    Path folder;

    /// Some programs never end. These seeds give ones that do, with Csmith 2.3.
    @ParameterizedTest
    @ValueSource(
            ints = {
                1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 21, 23, 24, 25, 26, 27, 28, 29, 30,
                31, 32, 33, 34
            })
    void agreesWithGcc(int seed) throws Exception {
        // Csmith leaves a file in its working folder.
        var csmith = new ProcessBuilder("csmith", "--seed", Integer.toString(seed)).directory(folder.toFile());
        Path source =
                Files.writeString(folder.resolve("random.c"), run(csmith, "").succeeded());
        List<String> flags = List.of("-w", "-I/usr/include/csmith");

        String expected = buildAndRunWithGcc(folder, flags, source);
        assertTrue(expected.startsWith("checksum = "), expected);
        assertEquals(expected, buildAndRun(folder, "-O0", flags, source), "-O0, seed " + seed);
        assertEquals(expected, buildAndRun(folder, "-O2", flags, source), "-O2, seed " + seed);
    }
}
