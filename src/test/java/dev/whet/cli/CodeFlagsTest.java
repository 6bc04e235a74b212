package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Each flag that promises something of the machine code keeps its promise.
class CodeFlagsTest {
    private static final Path PROGRAMS = Path.of("src/test/resources/c/protection");
    private static final int ABORTED = 134;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"-O0 -fstack-protector", "-O2 -fstack-protector-strong", "-O2 -fstack-protector-all"})
    void aGuardCatchesAnOverflow(String flags) throws Exception {
        Path program = build("overflow.c", flags);
        assertEquals("x\n", run(program, 0).succeeded());
        run(program, 8).failed(ABORTED, "stack smashing detected");
    }

    @Test
    void eachProtectorGuardsItsOwnSetOfFunctions() throws Exception {
        String source = """
                void use(void *);
                int plain(int x) { return x; }
                void scalar(void) { int x; use(&x); }
                void array(void) { char x[8]; use(x); }
                __attribute__((no_stack_protector)) void exempt(void) { char x[8]; use(x); }
                """;
        assertEquals(1, count("__stack_chk_fail", source, "-fstack-protector"));
        assertEquals(2, count("__stack_chk_fail", source, "-fstack-protector-strong"));
        assertEquals(3, count("__stack_chk_fail", source, "-fstack-protector-all"));
        assertEquals(0, count("__stack_chk_fail", source, "-fstack-protector-all", "-fno-stack-protector"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fixed", "growing"})
    void probesKeepAFrameFromLeapingTheGap(String kind) throws Exception {
        assertEquals("leapt\n", run(build("leap.c", "-O2"), kind).succeeded());
        assertEquals(
                "stopped\n",
                run(build("leap.c", "-O2 -fstack-clash-protection"), kind).succeeded());
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2"})
    void framesAreLinkedAndAligned(String level) throws Exception {
        assertEquals(
                "1 1 1 1\n36\n",
                run(build("frames.c", level + " -fno-omit-frame-pointer")).succeeded());
    }

    @Test
    void theRedZoneCanBeGivenUp() throws Exception {
        String source = "int leaf(int i) { volatile int x[4]; return x[i]; }";
        assertEquals(0, count("subq", source));
        assertEquals(1, count("subq", source, "-mno-red-zone"));
    }

    @Test
    void branchTargetsAreMarkedAndTheObjectSaysSo() throws Exception {
        String source = "int setjmp(void *); int f(void *p) { return setjmp(p); }";
        assertEquals(2, count("endbr64", source, "-fcf-protection"));
        Path object = folder.resolve("a.o");
        whet("cc", "-fcf-protection", "-c", write("a.c", source), "-o", object).succeeded();
        assertTrue(run("readelf", "--notes", object).succeeded().contains("IBT, SHSTK"));
    }

    @Test
    void theLinkerDropsUnusedSections() throws Exception {
        Path source = write("a.c", "int idle_data = 1; int idle_code(void) { return idle_data; } int main(void) {}");
        buildAndRun(folder, "-g", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", source);
        assertFalse(run("nm", folder.resolve("by-whet")).succeeded().contains("idle_"));
    }

    @Test
    void tentativeDefinitionsAreMerged() throws Exception {
        Path one = write("one.c", "int shared, set; void bump(void) { shared += set; }");
        Path two =
                write("two.c", "int shared, set = 5; void bump(void); int main(void) { bump(); return shared - 5; }");
        Path assembly = folder.resolve("one.s");
        whet("cc", "-fcommon", "-S", one, "-o", assembly).succeeded();
        assertEquals("", buildAndRun(folder, "-O2", "-fcommon", one, two));
        assertEquals("", buildAndRun(folder, "-O2", "-fcommon", assembly, two));
    }

    @Test
    void fortifiedCallsStopAtTheEndOfTheirObject() throws Exception {
        Path program = build(
                "fortified.c",
                "-g -O2 -D_FORTIFY_SOURCE=2 -fstack-protector-strong -Wformat -Werror=format-security -Wdate-time");
        for (String way : "a b c d e f g h".split(" ", -1)) {
            assertEquals("xxxxxxx\n", run(program, way, 8).succeeded());
            run(program, way, 9).failed(ABORTED, "buffer overflow detected");
        }
        assertEquals("x".repeat(19) + "\n", run(program, "roomy", 20).succeeded());
    }

    @Test
    void aCallThatIsSafeOrCannotBeCheckedStaysPlain() throws Exception {
        String source = """
        #include <string.h>
        int load(const void *p) { int x; memcpy(&x, p, sizeof x); return x; }
        void copy(char *to, const char *from, size_t n) { memcpy(to, from, n); strcpy(to, from); }
        """;
        assertEquals(0, count("_chk", source, "-D_FORTIFY_SOURCE=2"));
        assertEquals(1, count("memcpy", source, "-D_FORTIFY_SOURCE=2"));
    }

    private Path build(String name, String flags) {
        Path program = folder.resolve("program");
        whet("cc", "-w", List.of(flags.split(" ")), PROGRAMS.resolve(name), "-o", program)
                .succeeded();
        return program;
    }

    private long count(String word, String source, String... flags) throws IOException {
        String assembly = whet("cc", "-O2", "-S", "-o", "-", List.of(flags), write("a.c", source))
                .succeeded();
        return assembly.lines().filter(line -> line.contains(word)).count();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
