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
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What the linker and the loader make of Whet's sections and symbols, from objects (`-c`) and from assembly (`-S`).
class LinkingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"-c", "-S"})
    void variablesGoInTheSectionsThatGccUses(String goal) throws Exception {
        Path object = compile(goal, "a", """
                int set = 1, zero;
                const int constant = 2;
                int *const address = &set;
                _Thread_local int thread_set = 3, thread_zero;
                __attribute__((section("mine"))) int named;
                char huge[1L << 32];
                """);
        String symbols = run("nm", "--format=sysv", object).succeeded().replace(" ", "");
        Map<String, String> sections = symbols.lines()
                .filter(line -> line.contains("|"))
                .collect(Collectors.toMap(line -> line.split("\\|", -1)[0], line -> line.split("\\|", -1)[6]));
        assertEquals(
                Map.of(
                        "set",
                        ".data",
                        "zero",
                        ".bss",
                        "constant",
                        ".rodata",
                        "address",
                        ".data.rel.ro",
                        "thread_set",
                        ".tdata",
                        "thread_zero",
                        ".tbss",
                        "named",
                        "mine",
                        "huge",
                        ".bss"),
                sections);
        assertTrue(Files.size(object) < 10_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-c", "-S"})
    void onlyHiddenNamesInUseNeedADefinition(String goal) throws Exception {
        Path object = compile(goal, "a", """
                #pragma GCC visibility push(hidden)
                int absent(const char *), present(const char *);
                static int wanted(void) { return 0; }
                int choose(void) { return wanted() ? absent("") : present("absent"); }
                """, "-O2");
        String symbols = run("readelf", "--syms", "--wide", object).succeeded().replaceAll(" +", " ");
        assertTrue(symbols.contains("HIDDEN UND present"), symbols);
        assertFalse(symbols.contains("absent"), symbols);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-c", "-S"})
    void threadLocalRelocationsReferToThreadLocalSymbols(String goal) throws Exception {
        Path object = compile(goal, "a", """
                _Thread_local int first = 1;
                static _Thread_local int second __asm__(".Lsecond") = 2;
                int *address(void) { return &second; }
                """, "-fPIC");
        String symbols = run("readelf", "--syms", "--wide", object).succeeded();
        assertTrue(symbols.lines().anyMatch(line -> line.contains(" TLS ") && line.endsWith(".Lsecond")), symbols);
    }

    /// The generic ELF ABI gives these names their types, under "Special Sections".
    @ParameterizedTest
    @ValueSource(strings = {"-c", "-S"})
    void specialSectionsHaveTheirTypes(String goal) throws Exception {
        Path object = compile(goal, "a", """
                static void early(void) {}
                __attribute__((section(".preinit_array"))) void (*hook)(void) = early;
                __attribute__((section(".note.mine"))) const int note[] = {0, 0, 1};
                """);
        String sections =
                run("readelf", "--sections", "--wide", object).succeeded().replaceAll(" +", " ");
        assertTrue(sections.contains(" .preinit_array PREINIT_ARRAY "), sections);
        assertTrue(sections.contains(" .note.mine NOTE "), sections);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-c", "-S"})
    void weakSymbolsAliasesAndHooksWork(String goal) throws Exception {
        Path strong = compile(goal, "strong", "int replaced(void) { return 2; }");
        Path main = compile(goal, "main", """
                #include <stdio.h>
                __attribute__((weak)) int replaced(void) { return 1; }
                __attribute__((weak)) int absent(void);
                int original = 7;
                extern int twin __attribute__((alias("original")));
                __attribute__((constructor)) static void third(void) { printf("c "); }
                __attribute__((constructor(1000))) static void second(void) { printf("b "); }
                __attribute__((constructor(200))) static void first(void) { printf("a "); }
                __attribute__((destructor)) static void last(void) { printf(" z"); }
                int main(void) { printf("%d %d %d", replaced(), absent == NULL, twin); }
                """);
        assertEquals("a b c 2 1 7 z", buildAndRun(folder, main, strong));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-c", "-S"})
    void sharedLibraryExportsOnlyWhatIsVisible(String goal) throws Exception {
        Path object = compile(goal, "library", """
                #define API __attribute__((visibility("default")))
                API _Thread_local int calls;
                API int step = 5;
                API int hook(void) { return 0; }
                int helper(void) { return ++calls * step + hook(); }
                API int entry(void) { return helper(); }
                """, "-fPIC", "-fvisibility=hidden");
        Path library = folder.resolve("libsample.so");
        whet("cc", "-shared", object, "-o", library).succeeded();
        Path main = compile(goal, "main", """
                #include <stdio.h>
                extern _Thread_local int calls;
                extern int step, entry(void);
                int hook(void) { return 100; }
                int main(void) { calls = 2; step = 4; int result = entry(); printf("%d %d", result, calls); }
                """);

        assertEquals("112 3", buildAndRun(folder, main, library));
        assertEquals(
                "calls\nentry\nhook\nstep\n",
                run("nm", "-Dj", "--defined-only", library).succeeded());
    }

    @ParameterizedTest
    @ValueSource(strings = {"-c", "-S"})
    void theStackUnwindsAndIsNotExecutable(String goal) throws Exception {
        Path object = compile(goal, "a", """
                #include <execinfo.h>
                #include <stdio.h>
                static int descend(int depth) {
                    void *frames[64];
                    volatile char varying[depth + 1];
                    varying[0] = 0;
                    int count = depth ? descend(depth - 1) : backtrace(frames, 64);
                    return count + varying[0];
                }
                int (*volatile call)(int) = descend;
                __attribute__((noinline)) int small(int depth) { return call(depth) + depth; }
                int main(void) { printf("%d", small(10) - small(0)); }
                """);
        assertEquals("20", buildAndRun(folder, object));
        String segments = run("readelf", "-lW", folder.resolve("by-whet")).succeeded();
        assertTrue(segments.lines().anyMatch(line -> line.contains("GNU_STACK") && line.contains(" RW  ")), segments);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-c", "-S"})
    void namesStayNames(String goal) throws Exception {
        Path object = compile(goal, "a \"b\"", """
                #include <stdio.h>
                int odd __asm__("x; .byte 1") = 3, größe = 4, $dollar = 5;
                int rax(void) { return odd * größe * $dollar; }
                int main(void) { printf("%d \\"\\\\\\n", rax()); }
                """);
        assertEquals("60 \"\\\n", buildAndRun(folder, object));
    }

    private Path compile(String goal, String name, String text, String... flags) throws IOException {
        Path source = Files.writeString(folder.resolve(name + ".c"), text);
        Path object = folder.resolve(name + ".o");
        Path made = goal.equals("-S") ? folder.resolve(name + ".s") : object;
        whet("cc", "-O2", goal, List.of(flags), source, "-o", made).succeeded();
        if (goal.equals("-S")) whet("cc", "-c", made, "-o", object).succeeded();
        return object;
    }
}
