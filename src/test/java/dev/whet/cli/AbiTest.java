package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.run;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Whet's objects and gcc's call each other.
class AbiTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1, -O0", "2, -O0", "3, -O1", "4, -O2", "5, -O2", "6, -O2"})
    void agreesWithGccInBothDirections(long seed, String level) throws Exception {
        var program = new AbiProgram(seed);
        Path caller = Files.writeString(folder.resolve("caller.c"), program.caller());
        Path callee = Files.writeString(folder.resolve("callee.c"), program.callee());

        assertEquals("done\n", buildAndRun(folder, level, caller, compileWithGcc(callee)), "Whet calls gcc");
        assertEquals("done\n", buildAndRun(folder, level, compileWithGcc(caller), callee), "gcc calls Whet");
    }

    private Path compileWithGcc(Path source) throws Exception {
        Path object = folder.resolve("gcc.o");
        run("gcc", "-w", "-c", source, "-o", object).succeeded();
        return object;
    }
}
