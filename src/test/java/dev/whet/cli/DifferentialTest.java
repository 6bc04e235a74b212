package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// A few seeds of each [Trial], and the command that runs them at length.
class DifferentialTest {
    @TempDir
    Path folder;

    /// Each of Csmith 2.3's programs from these seeds ends.
    @ParameterizedTest
    @CsvSource({"CSMITH, 1, 16", "LOOPS, 1, 3", "IR, 1, 3", "EXPRESSIONS, 4, 4", "ABI, 1, 4", "ENCODER, 1, 2"})
    void whetAgreesWithItsPeer(Trial trial, long firstSeed, long lastSeed) throws IOException {
        Path scratch = Files.createDirectory(folder.resolve("scratch"));
        int programs = 0;
        for (long seed = firstSeed; seed <= lastSeed; seed++) {
            long chosen = seed;
            programs += assertDoesNotThrow(() -> trial.compare(chosen, scratch), "seed " + seed);
        }
        assertTrue(programs > (lastSeed - firstSeed) / 2, "only " + programs + " programs were compared");
    }

    /// In this seed a 32-bit rotation of a 64-bit value has its result spilled.
    @Test
    void aNarrowResultInASlotDoesNotCutItsOperand() throws Exception {
        assertTrue(Trial.IR.compare(612, folder) > 0);
    }

    @Test
    void aCsmithProgramIsKeptWithItsAnswer() throws Exception {
        Path store = folder.resolve("store");
        CsmithProgram made = CsmithProgram.of(2, folder, store);
        assertTrue(made.ends());
        assertEquals(made, CsmithProgram.of(2, folder.resolve("absent"), store));
    }

    @Test
    void randomLoopsReachTheVectorizer() throws Exception {
        Path source = Files.writeString(folder.resolve("loops.c"), LoopProgram.generate(1, 60));
        assertTrue(whet("opt", "-O2", "--remarks", source).err().contains("vectorized the loop"));
    }

    @Test
    void aLongRunResumesAndKeepsEachFailure() throws Exception {
        List<Long> seeds = new ArrayList<>();
        Campaign.Batch failsOnce = (seed, scratch) -> {
            seeds.add(seed);
            Files.writeString(scratch.resolve("case.c"), "seed " + seed);
            assertNotEquals(3, seed, "planted");
            return 10;
        };
        var first = new Campaign("toy", failsOnce, folder);
        assertTrue(first.step());
        assertTrue(first.step());

        var resumed = new Campaign("toy", failsOnce, folder);
        assertFalse(resumed.step());
        assertTrue(resumed.step());

        assertEquals(List.of(1L, 2L, 3L, 4L), seeds);
        assertEquals(new Campaign.Progress(5, 30, 10, 1), resumed.progress());
        assertEquals("seed 3", Files.readString(folder.resolve("toy-3/case.c")));
        assertTrue(Files.readString(folder.resolve("toy-3/failure.txt")).contains("planted"));
    }
}
