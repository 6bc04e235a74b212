package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `whet plugin` and `--plugin`, on the examples.
class PluginCommandTest {
    private static final Path EXAMPLES = Path.of("examples/extending");
    private static final Path SUM = EXAMPLES.resolve("sum.d");

    @TempDir
    Path folder;

    @Test
    void anEmptyStageRunsAndChangesNothing() throws Exception {
        Path jar = build(EXAMPLES.resolve("Hello.java"));
        assertEquals(
                new Result(0, "3\n", "hello from sum\n"), run(Commands.whetProcess("run", SUM, "--plugin", jar), ""));
        assertTrue(whet("stages", SUM, "--plugin", jar).succeeded().contains("hello"));
        assertFalse(whet("stages", "--plugin", jar).succeeded().contains("hello"));
    }

    @Test
    void theTutorialsPluginFoldsOnePlusTwo() {
        Path jar = build(EXAMPLES.resolve("FoldSums.java"));
        assertFalse(
                whet("opt", SUM, "--plugin", jar, "--target=tree").succeeded().contains("Integer [3]"));
        Result after = whet("opt", SUM, "--plugin", jar, "--target=fold-sums", "--remarks");
        assertTrue(after.succeeded().contains("Integer [3]"));
        assertEquals(SUM + ":4:17: optimized: applied rule fold-sum [fold-sums]\n", after.err());
    }

    @Test
    void aBlockPeepholeRewritesTheIr() throws Exception {
        Path jar = build(EXAMPLES.resolve("Peephole.java"));
        Path triple = EXAMPLES.resolve("triple.c");
        assertTrue(
                whet("opt", triple, "--plugin", jar, "--target=ssa").succeeded().contains("mul"));
        assertFalse(whet("opt", triple, "--plugin", jar, "--target=my-peephole")
                .succeeded()
                .contains("mul"));
        assertEquals("42 15\n", buildAndRun(folder, triple, "--plugin", jar, "-O2"));
    }

    @Test
    void theDataflowSolverServesAPlugin() throws IOException {
        Path program = Files.writeString(folder.resolve("a.c"), """
                void log_it(void);
                void always(int x) { if (x) log_it(); else log_it(); }
                void sometimes(int x) { while (x--) log_it(); }
                """);
        String remarks = whet("opt", program, "--plugin", build(EXAMPLES.resolve("AlwaysCalls.java")), "--remarks")
                .err();
        assertEquals(1, remarks.lines().count(), remarks);
        assertTrue(remarks.contains("'sometimes' can return without having called anything"), remarks);
    }

    @Test
    void patternsWorkOnAUsersOwnTree() throws Exception {
        String classPath = whet("plugin", "--class-path").succeeded().strip();
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        assertEquals(
                "d/dx (x*x + k1*x) = (2*x + k1)\nit uses coefficient 1\n",
                run(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, EXAMPLES.resolve("Derivative.java"))
                        .succeeded());
    }

    @Test
    void aPluginThatThrowsIsNamedInOneLine() throws IOException {
        Path jar = build(Files.writeString(folder.resolve("Bad.java"), """
                import dev.whet.pipeline.*;
                public class Bad implements Plugin {
                    public void extend(Stages stages) {
                        stages.add(UserStage.onFunctions("bad", "", (f, context) -> f.blocks().get(99)));
                    }
                }
                """));
        Result result = whet("opt", EXAMPLES.resolve("triple.c"), "--plugin", jar);
        result.failed(1, "error: stage 'bad' failed in function 'triple': java.lang.IndexOutOfBoundsException");
        assertTrue(result.err().endsWith("(Bad.java:4)\n"), result.err());
        assertEquals(1, result.err().lines().count());
    }

    @Test
    void whatIsNoPluginIsRefused() throws IOException {
        whet("opt", SUM, "--plugin", "absent.jar").failed(1, "the plug-in 'absent.jar' does not exist");
        whet("opt", SUM, "--plugin", SUM).failed(1, "is no jar that lists a dev.whet.pipeline.Plugin");
        Path source = Files.writeString(folder.resolve("Plain.java"), "class Plain {}");
        whet("plugin", source, "-o", folder.resolve("a.jar")).failed(1, "no public class implements");
    }

    private Path build(Path source) {
        Path jar = folder.resolve("plugin.jar");
        whet("plugin", source, "-o", jar).succeeded();
        return jar;
    }
}
