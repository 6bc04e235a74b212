package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static dev.whet.cli.Commands.whetWithInput;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `--verify` and `--opt-limit`, with faults planted in rules and passes.
class VerifyTest {
    private static final String PROGRAM = """
            int printf(const char *, ...), scanf(const char *, ...);
            __attribute__((noinline)) int twice(int x) { return x * 2; }
            __attribute__((noinline)) int blend(int x, int y) { return x * 2 + (x | y); }
            int main(int count, char **words) {
                int x;
                scanf("%d", &x);
                printf("%d\\n%d\\n", twice(x), blend(x, count));
                return 3;
            }
            """;

    private static final String IR_RULES = """
            whet-rules 1
            double: (mul x 2) => (add x x)
            or-is-add: (or x y) => (add x y)
            """;

    @TempDir
    Path folder;

    @Test
    void aSoundProgramRunsOnceAsFarAsItsUserSees() throws IOException {
        assertEquals(
                new Result(3, "12\n18\n", ""), whetWithInput("6", "run", "--verify", write("a.c", PROGRAM), "--", "b"));
    }

    @Test
    void aWrongRuleIsNamedWithItsFunctionAndDiff() throws IOException {
        Path source = write("a.c", PROGRAM);
        Path rules = write("a.rules", IR_RULES);
        Result result = whetWithInput("7", "opt", "-O2", "--verify", "--rules", rules, source);
        result.failed(1, "pass 'rules' on function 'blend' changed the program's behaviour");
        result.failed(1, "when it applied rule or-is-add in 'blend' at " + source + ":3:");
        result.failed(1, "line 2 of the output was '21', and is now '22'");
        List<String> changed =
                result.err().lines().filter(line -> line.matches("[-+] .*")).toList();
        assertEquals(2, changed.size(), result.err());
        assertTrue(changed.get(0).contains("= or ") && changed.get(1).contains("= add "), result.err());
        assertEquals("", result.out());
        // On this input the two sides of the rule agree.
        whetWithInput("6", "opt", "-O2", "--verify", "--rules", rules, source).succeeded();
    }

    @Test
    void aWrongTreeRuleIsNamed() throws IOException {
        Path rules = write("a.rules", "whet-rules 1\nfor c\nor-is-add: (or x y) => (add x y)");
        whetWithInput("7", "run", "--verify", "--rules", rules, write("a.c", PROGRAM))
                .failed(
                        1,
                        "pass 'tree-rules' on function 'blend' changed the program's behaviour\n  when it applied rule or-is-add");
    }

    @Test
    void aWrongPassIsNamedAcrossFiles() throws IOException {
        Path plugin = write("Flip.java", """
                import dev.whet.ir.*;
                import dev.whet.pipeline.*;
                public class Flip implements Plugin {
                    public void extend(Stages stages) {
                        stages.add(UserStage.onFunctions("flip", "", (function, context) -> {
                            for (Instruction each : function.entry().instructions()) {
                                if (each.op() == Op.OR) each.setOpcode(Op.AND);
                            }
                        }));
                    }
                }
                """);
        Path jar = folder.resolve("flip.jar");
        whet("plugin", plugin, "-o", jar).succeeded();
        Path main = write("main.c", "int either(int, int); int main(int n, char **v) { return either(n, 4); }");
        Path other = write("other.c", "int either(int x, int y) { return x | y; }");
        Path program = folder.resolve("program");
        Result result = whet("cc", "--verify", "--plugin", jar, main, other, "-o", program, "--", "one");
        result.failed(1, "pass 'flip' on function 'either' changed");
        result.failed(1, "it exited with status 6, and now it exited with status 0");
        assertFalse(Files.exists(program));
    }

    @Test
    void aVerifiedBuildLeavesOnlyWhatWasAskedFor() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("temporary"));
        Path program = folder.resolve("program");
        ProcessBuilder command =
                Commands.whetProcess("cc", "-O2", "-MD", "--verify", write("a.c", PROGRAM), "-o", program, "--");
        command.environment().put("TMPDIR", temporary.toString());
        Commands.run(command, "6").succeeded();
        assertEquals(0, requireNonNull(temporary.toFile().list()).length);
        assertTrue(Files.readString(folder.resolve("program.d")).startsWith(program + ":"));
        assertEquals(
                "12\n19\n",
                Commands.run(new ProcessBuilder(program.toString()), "6").out());
    }

    @Test
    void teachingLanguagesAreInterpretedAndEndlessRunsAreStopped() throws IOException {
        Path source = write("a.tac", "i := 0\nL: i := i + 1\nif i < 9 goto L\n");
        assertEquals(whet("opt", "-O2", source), whet("opt", "-O2", "--verify", source));
        Path rules = write("a.rules", "whet-rules 1\nlazy: (add x 1) => x");
        Result result = whet("opt", "--verify", "--rules", rules, source);
        result.failed(1, "applied rule lazy");
        result.failed(1, "it ended, and now it had to be stopped");
    }

    @Test
    void dieselAndTheInterpreterAreVerifiedToo() throws IOException {
        Path source = write("a.d", "program a; var x : integer; begin x := 6; x := x * 7; end.");
        whet("run", "--verify", source).succeeded();
        assertEquals(
                new Result(3, "12\n19\n", ""),
                whetWithInput("6", "run", "--verify", "--interpret", write("a.c", PROGRAM)));
    }

    @Test
    void whatCannotBeComparedIsSaid() throws IOException {
        Path changing = write("a.c", """
                int printf(const char *, ...), getpid(void);
                int main(void) { printf("%d", getpid()); }
                """);
        whet("run", "--verify", changing).failed(1, "behaves differently each time");
        whet("opt", "-O2", "--verify", write("b.c", "int one(void) { return 1; }"))
                .failed(0, "no 'main' to run");
        whet("cc", "-c", changing, "--verify", "--", "x").failed(2, "'--' gives arguments");
        whet("cc", "-c", changing, "--opt-limit=many").failed(2, "takes a number of steps");
    }

    @Test
    void aLimitMeansTheSameAtAnyThreadCount() {
        Set<String> outputs = new HashSet<>();
        for (int limit : new int[] {0, 25, 90, 100_000}) {
            List<String> command =
                    List.of("cc", "-O2", "-S", "-o", "-", "examples/calculator.c", "--opt-limit=" + limit);
            Result result = whet(command, "--threads=1");
            assertEquals(result, whet(command, "--threads=4"));
            result.failed(0, limit == 25 || limit == 90 ? "stopped optimizing after step " + limit : "optional steps");
            assertTrue(outputs.add(result.out()));
        }
    }

    @Test
    void remarksSayWhyAValueWasSpilled() throws IOException {
        Path source = write("a.c", """
                void call(void);
                double keep(double x) { call(); return x; }
                """);
        whet("cc", "-O2", "-S", "-o", "-", "--remarks", source)
                .failed(0, "because it lives across a call, which preserves no register of its kind [allocate]");
        String loads =
                IntStream.range(0, 20).mapToObj(i -> "long v" + i + " = *p;").collect(Collectors.joining());
        String stores = IntStream.range(0, 20).mapToObj(i -> "*p = v" + i + ";").collect(Collectors.joining());
        whet(
                        "cc",
                        "-O2",
                        "-S",
                        "-o",
                        "-",
                        "--remarks",
                        write("b.c", "void f(volatile long *p) {" + loads + stores + "}"))
                .failed(0, "21 values are live at once for 15 registers");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
