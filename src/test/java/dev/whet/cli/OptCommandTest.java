package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// `whet opt` and `whet stages`, and the help that all commands give.
class OptCommandTest {
    private static final String EXAMPLE = "examples/primes.c";

    @TempDir
    Path folder;

    @Test
    void optimizesOnlyWhenAsked() {
        String plain = whet("opt", EXAMPLE).succeeded();
        assertEquals(plain, whet("opt", EXAMPLE, "--target=ir").succeeded());
        assertFalse(plain.contains("phi"), plain);
        assertTrue(whet("opt", EXAMPLE, "-O2").succeeded().contains("phi"));
    }

    @Test
    void printedIrCompilesToTheSameProgram() throws Exception {
        Path ir = folder.resolve("primes.wir");
        whet("opt", EXAMPLE, "-O2", "-o", ir).succeeded();
        assertEquals("9592 primes up to 100000\n", buildAndRun(folder, ir));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O1", "-O2"})
    void everyListedStageCanBeDumped(String level) {
        List<String> stages = names(whet("stages", level).succeeded());
        assertEquals(stages.size(), Set.copyOf(stages).size(), "names are unique");
        assertEquals(List.of("tokens", "tree", "ir"), stages.subList(0, 3));
        for (String stage : stages) {
            assertTrue(
                    whet("opt", EXAMPLE, level, "--target=" + stage).succeeded().contains("main"), stage);
        }
        assertEquals(
                whet("cc", "-S", level, EXAMPLE, "-o", "-").succeeded(),
                whet("opt", EXAMPLE, level, "--target=" + stages.getLast()).succeeded());
    }

    @Test
    void everyPassWorksAlone() throws Exception {
        Path assembly = folder.resolve("primes.s");
        for (String pass : names(whet("stages", "--all").succeeded())) {
            whet("opt", EXAMPLE, "--passes=" + pass, "--target=assembly", "-o", assembly)
                    .succeeded();
            assertEquals("9592 primes up to 100000\n", buildAndRun(folder, assembly), pass);
        }
    }

    @Test
    void statisticsCoverEveryStageThatRan() {
        Result result = whet("opt", EXAMPLE, "-O2", "--target=assembly", "--stats");
        List<String> stages = names(whet("stages").succeeded());
        assertTrue(names(result.err()).containsAll(stages.subList(1, stages.size())), result.err());
    }

    @Test
    void remarksPointAtTheSource() {
        whet("opt", "examples/orbit.c", "-O2", "--remarks").failed(0, "examples/orbit.c:");
        assertEquals("", whet("opt", "examples/orbit.c", "-O2").err());
    }

    @Test
    void refusesAWrongCommandLine() {
        whet("opt", EXAMPLE, "--lang=fortran").failed(2, "choose from c, ");
        whet("opt", EXAMPLE, "-O2", "--passes=ssa").failed(2, "not both");
        whet("opt").failed(2, "FILE");
        whet().failed(2, "Commands:");
    }

    private static List<String> names(String table) {
        return table.lines().map(line -> line.substring(0, line.indexOf(' '))).toList();
    }
}
