package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// A few lines that would cost without bound are refused with a message. [NestingTest] has the limits on depth.
class LimitsTest {
    private @TempDir Path folder;

    /// Lines that each mention the one before twice: `$` is the line's number, and `@` the one before.
    private static String doubling(String first, String pattern, int count) {
        var text = new StringBuilder(first).append('\n');
        for (int i = 1; i <= count; i++) {
            text.append(pattern.replace("$", Integer.toString(i)).replace("@", Integer.toString(i - 1)))
                    .append('\n');
        }
        return text.toString();
    }

    private Commands.Result compile(String name, String text) throws IOException {
        return whet("cc", "-S", "-o", "-", Files.writeString(folder.resolve(name), text));
    }

    @Test
    void longTokensCountForMore() throws IOException {
        String macros = doubling("#define A0 \"" + "x".repeat(100_000) + "\"", "#define A$ A@ A@", 15);
        compile("a.c", macros + "char *s = A15;").failed(1, "the macros in this file produce more than");
    }

    @Test
    void aFileThatIncludesItselfTwice() throws IOException {
        String comment = "/*" + " ".repeat(100_000) + "*/\n";
        compile("a.c", comment + "#if __INCLUDE_LEVEL__ < 60\n#include \"a.c\"\n#include \"a.c\"\n#endif\n")
                .failed(1, "files that are included again add up to more than 32 MiB");
    }

    @Test
    void typesThatDouble() throws IOException {
        compile("a.c", doubling("typedef int T0;", "typedef int (*T$)(T@, T@);", 60) + "T60 f; int *p = &f;")
                .failed(1, "written in full, this type has more than 100000 parts");
    }

    @Test
    void emptyStructuresThatDoubleCostNothing() throws IOException {
        String types = doubling("typedef struct {} T0;", "typedef struct { T@ a, b; } T$;", 60);
        assertTrue(compile("a.c", types + "struct s { T60 none; int x; }; int f(struct s s) { return s.x; }")
                .succeeded()
                .contains("%edi"));
    }

    @ParameterizedTest
    @CsvSource({"int x, %edi", "'long x, y[1]', %rdi", "long double x, %rsp", "'long x, y[3]', %rsp"})
    void unionsThatDoubleCostNothing(String members, String place) throws IOException {
        String types = doubling("typedef struct { " + members + "; } T0;", "typedef union { T@ a, b; } T$;", 60);
        assertTrue(compile("a.c", types + "int f(T60 u) { return u" + ".b".repeat(60) + ".x; }")
                .succeeded()
                .contains(place));
    }

    @Test
    void rangesThatMultiply() throws IOException {
        compile("a.c", "char a[1 << 20][1 << 20] = {[0 ... (1 << 10)][0 ... (1 << 20) - 1] = 1};")
                .failed(1, "the initializer is too large: the limit is 1 GiB");
    }

    @Test
    void designatorsMayGoBackwardsAndOverride() throws Exception {
        Path source = Files.writeString(folder.resolve("a.c"), """
                int printf(const char *, ...);
                int main(int n, char **v) {
                    struct { int x, y; } a[] = {[2] = {n, 2}, [1] = {3, 4}, [0] = {5, 6}, [1] = {7}, [2] = {.y = 8}};
                    for (int i = 0; i < 3; i++) printf("%d%d", a[i].x, a[i].y);
                }
                """);
        assertEquals("567008", Commands.buildAndRun(folder, source));
    }

    @Test
    void aLongLocalInitializerIsCopiedEvenIfSomeValuesVary() throws Exception {
        String text = """
                int printf(const char *, ...);
                int main(int n, char **v) {
                    struct { char c; int i; } a[3000] = {{n, 5}, %s {7, n++}};
                    printf("%%d %%d %%d %%d %%d %%d %%d", a[0].c, a[0].i, a[2000].i, a[2001].c, a[2001].i, a[2999].i, n);
                }
                """.formatted("{2, 3},".repeat(2000));
        assertTrue(compile("a.c", text)
                        .succeeded()
                        .lines()
                        .filter(line -> line.contains("mov"))
                        .count()
                < 100);
        assertEquals("1 5 3 7 1 0 2", Commands.buildAndRun(folder, folder.resolve("a.c")));
    }

    @Test
    void messagesAreClippedAndCounted() throws IOException {
        Commands.Result result = compile("a.c", "int a = b; ".repeat(10_000));
        result.failed(1, "stopping after 20 errors");
        assertTrue(result.err().lines().allMatch(line -> line.length() < 400), result.err());
    }
}
