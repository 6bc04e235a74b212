package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.buildAndRunWithGcc;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Random loops over arrays give gcc's results. `-Dloops=N` sets how many programs are tried.
class LoopProgramsTest {
    private static final int KERNELS = 60;

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("loops", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithGcc(int seed) throws Exception {
        Path source = Files.writeString(folder.resolve("loops.c"), LoopProgram.generate(seed, KERNELS));
        List<String> expected = buildAndRunWithGcc(folder, "-w", source).lines().toList();
        assertEquals(KERNELS, expected.size());
        for (String processor : List.of("-march=x86-64", "-march=native")) {
            List<String> actual =
                    buildAndRun(folder, "-O2", processor, "-w", source).lines().toList();
            for (int i = 0; i < KERNELS; i++) {
                assertEquals(expected.get(i), actual.get(i), "seed " + seed + ", " + processor);
            }
        }
        String remarks = whet("opt", "-O2", "--remarks", source).err();
        assertTrue(remarks.contains("vectorized the loop"), "seed " + seed + " exercises no vector code");
    }
}
