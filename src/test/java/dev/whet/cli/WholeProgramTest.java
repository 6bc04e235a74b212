package dev.whet.cli;

import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// One command that compiles and links a program gives what separate compilation would, only faster.
class WholeProgramTest {
    private static final String TEMPORARY = "whet-\\w+/\\d+-";
    private static final String SQUARE = "int square(int x) { return x * x; } int unused(void) { return 1; }";
    private static final String CALLER = "int square(int); int main(int n, char **v) { return square(n + 2); }";

    @TempDir
    Path folder;

    @Test
    void callsAreInlinedAcrossFilesAndUnusedCodeGoes() throws Exception {
        build(List.of("--remarks", "-lm"), CALLER, SQUARE).failed(0, "inlined 'square'");
        assertEquals(9, run(program()).status());
        assertFalse(symbols().contains("unused"));
    }

    @Test
    void whateverElseCouldReferToANameKeepsIt() throws Exception {
        Path object = folder.resolve("extra.o");
        whet("cc", "-c", Files.writeString(folder.resolve("extra.c"), "int extra;"), "-o", object)
                .succeeded();
        for (Object option : List.of("-rdynamic", "-Wl,-E", "-fno-whole-program", "-L.", object)) {
            build(List.of(option), CALLER, SQUARE).succeeded();
            assertTrue(symbols().contains("T unused"), option.toString());
        }
        build(List.of(), CALLER, SQUARE, "void *dlopen(const char *, int); void *f(void) { return dlopen(0, 1); }")
                .succeeded();
        assertTrue(symbols().contains("T unused"));
    }

    @Test
    void assemblyMayCallAnyFunction() throws Exception {
        String stub = "int stub(int); __asm__(\".text; stub: jmp square\"); int main(void) { return stub(4); }";
        for (List<String> units : List.of(List.of(stub, SQUARE), List.of(SQUARE, stub), List.of(stub + SQUARE))) {
            build(List.of(), units.toArray(String[]::new)).succeeded();
            assertEquals(16, run(program()).status());
        }
    }

    @Test
    void distancesBetweenLabelsSurviveMerging() throws Exception {
        String jumper = """
                int square(int);
                int main(int n, char **v) {
                    static const long distances[] = {0, &&second - &&first};
                    goto *(&&first + distances[n]);
                    first: return 1;
                    second: return square(n + 2);
                }
                """;
        build(List.of("--remarks"), jumper, SQUARE).failed(0, "inlined 'square'");
        assertEquals(9, run(program()).status());
    }

    @Test
    void theLibraryStillFindsTheProgramsAllocator() throws Exception {
        String allocator = """
                static _Alignas(16) char pool[1 << 16];
                unsigned long used;
                void *malloc(unsigned long size) { used += size + 15 & -16; return pool + used - (size + 15 & -16); }
                void free(void *block) {}
                """;
        String user = """
                char *strdup(const char *);
                extern unsigned long used;
                int main(int n, char **v) { return *strdup(v[0]) != '/' ? 1 : used > 0 ? 0 : 2; }
                """;
        build(List.of(), user, allocator).succeeded();
        assertEquals(0, run(program()).status());
    }

    @Test
    void privateNamesStayApart() throws Exception {
        String first = """
                static int value = 1;
                static int get(int n) { static void *to[] = {&&a, &&b}; goto *to[n]; a: return 0; b: return value; }
                static int strlen(const char *text) { return 50; }
                int one(int n) { return get(n) + strlen(""); }
                """;
        String second = """
                int value = 20;
                static int get(int n) { static void *to[] = {&&a, &&b}; goto *to[n]; a: return 0; b: return value; }
                unsigned long strlen(const char *);
                extern int absent __attribute__((weak));
                int one(int);
                int main(int n, char **v) { return one(n) + get(n) + strlen("abc" + n) + (&absent != 0); }
                """;
        for (List<String> units : List.of(List.of(first, second), List.of(second, first))) {
            build(List.of("-w"), units.toArray(String[]::new)).succeeded();
            assertEquals(73, run(program()).status());
        }
    }

    @Test
    void aStrongDefinitionReplacesAWeakOne() throws Exception {
        build(List.of(), "__attribute__((weak)) int square(int x) { return 0; }", CALLER, SQUARE)
                .succeeded();
        assertEquals(9, run(program()).status());
    }

    @Test
    void typesFromDifferentFilesMayStillOverlap() throws Exception {
        String user = """
                void set(void *);
                __attribute__((noinline)) int read(int *p, void *q) { *p = 1; set(q); return *p; }
                int main(int n, char **v) { int cells[2]; return read(cells + n, cells + 1) != 0x40000000; }
                """;
        build(List.of("--remarks"), user, "void set(void *p) { *(float *)p = 2; }")
                .failed(0, "inlined 'set'");
        assertEquals(0, run(program()).status());
    }

    @Test
    void mistakesAreReportedAsTheyAreSeparately() throws Exception {
        for (String wrong : List.of(SQUARE, "int missing(void); int idle(void) { return missing(); }", "int broken(")) {
            Result whole = build(List.of(), CALLER, SQUARE, wrong);
            assertEquals(1, whole.status());
            Result separate = build(List.of("-fno-whole-program"), CALLER, SQUARE, wrong);
            assertEquals(separate.err().replaceAll(TEMPORARY, ""), whole.err().replaceAll(TEMPORARY, ""));
        }
        build(List.of(), CALLER, SQUARE, "int missing(void); static int no; int f(void) { return no && missing(); }")
                .succeeded();
        assertEquals(9, run(program()).status());
    }

    private Result build(List<Object> options, String... units) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String unit : units) files.add(Files.writeString(folder.resolve(files.size() + ".c"), unit));
        return whet("cc", "-O2", files, options, "-o", program());
    }

    private Path program() {
        return folder.resolve("program");
    }

    private String symbols() throws Exception {
        return run("nm", program()).succeeded();
    }
}
