package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.buildAndRunWithGcc;
import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static dev.whet.cli.Commands.whetWithInput;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What gcc's flags do under `whet cc`, mostly with gcc itself as the judge.
class GccFlagsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-O0",
                "-O20",
                "-Os",
                "-O2 -fno-inline",
                "--optimize",
                "--optimize=s",
                "-undef -ffreestanding -pthread",
                "-std=iso9899:199409",
                "-ansi",
                "-std=gnu11 -fgnu89-inline",
                "-fpic",
                "-fPIE",
                "-fno-pie",
                "-pthread",
                "-ffreestanding",
                "-funsigned-char",
                "-Wp,-DA=2,-DB -DA -UB -w",
                "--define-macro A=3",
                "-Xpreprocessor -DB=4",
                "-fmacro-prefix-map=<std=<"
            })
    void predefinesWhatGccDoes(String flags) throws Exception {
        String macros = """
                A B __OPTIMIZE__ __OPTIMIZE_SIZE__ __NO_INLINE__ __STRICT_ANSI__ __STDC_VERSION__ __STDC_HOSTED__ linux
                __PIC__ __PIE__ _REENTRANT __CHAR_UNSIGNED__ __GNUC_GNU_INLINE__ __GNUC_STDC_INLINE__ __FILE__
                """;
        List<String> arguments = words("-E -P - -fPIE " + flags);
        var gcc = new ProcessBuilder(words("gcc " + String.join(" ", arguments)));
        assertEquals(
                run(gcc, macros).succeeded(),
                whetWithInput(macros, "cc", arguments).succeeded());
    }

    @ParameterizedTest
    @ValueSource(strings = {"c89", "iso9899:199409", "gnu89", "c99", "c11"})
    void cutsTokensAsTheEditionDoes(String edition) throws Exception {
        Path source = write("a.c", """
                #include <float.h>
                int printf(const char *, ...);
                #define spelled(x) #x
                #define expanded(x) spelled(x)
                #define joined(a, b) expanded(a %:%: b)
                #define n 2
                int main(void) {
                    printf("%s %s %s", joined(x, y), expanded(1p+n), expanded(1e+n));
                    printf(" %a %a %a %a %La %La", FLT_MIN, FLT_EPSILON, DBL_MIN, DBL_EPSILON, LDBL_MIN, LDBL_EPSILON);
                #ifdef __STRICT_ANSI__
                #define U "a"
                    printf(" %d", (int)sizeof(U"b"));
                #endif
                    return 0;
                }
                """);
        String flag = "-std=" + edition;
        assertEquals(buildAndRunWithGcc(folder, flag, source), buildAndRun(folder, flag, source));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-fshort-enums", "-fshort-enums -fno-short-enums", "-funsigned-char"})
    void changesTypesAsGccDoes(String flags) throws Exception {
        Path source = write("a.c", """
                #include <limits.h>
                #include <stdio.h>
                struct all { enum { A = 255 } a; enum { B = -129 } b; enum { C = 65536 } c; char d; } all = {A, B, C, -1};
                int main(void) {
                    printf("%zu %zu %zu %zu ", sizeof all.a, sizeof all.b, sizeof all.c, sizeof A);
                    printf("%d %d %d %d %d", all.a, all.b, all.d, CHAR_MAX, '\\xff');
                }
                """);
        assertEquals(buildAndRunWithGcc(folder, words(flags), source), buildAndRun(folder, words(flags), source));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -fno-inline                 | call.*one  | static int one(int x) { return x + 1; } int f(int x) { return one(x) * x; }
            -fno-optimize-sibling-calls | call.*g    | int g(void); int f(void) { return g(); }
            -fno-tree-vectorize         | addl?.*,.*\\( | int a[64], b[64]; void f(void) { for (int i = 0; i < 64; i++) a[i] += b[i]; }
            -fno-builtin-strlen         | strlen     | unsigned long strlen(const char *); int f(void) { return strlen("ab"); }
            """)
    void turnsAnOptimizationOff(String flag, String instruction, String source) {
        Pattern pattern = Pattern.compile(instruction);
        assertFalse(pattern.matcher(assembly(source, "-O2")).find());
        assertTrue(pattern.matcher(assembly(source, "-O2 " + flag)).find());
    }

    @ParameterizedTest
    @CsvSource({"-fno-builtin, int abs(int);", "-O2, int abs(int) __asm__(\"other\");"})
    void aLongInitializerCallsWhatIsNotTheLibrarys(String flag, String declaration) {
        String body = "void use(int *); void f(void) { int a[] = {" + "abs(-1),".repeat(40) + "}; use(a); }";
        assertTrue(Pattern.compile("call\\s+(abs|other)")
                .matcher(assembly(declaration + body, flag))
                .find());
    }

    @ParameterizedTest
    @CsvSource({"c89, DECIMAL_DIG", "c99, DBL_DECIMAL_DIG", "c99, FLT_TRUE_MIN"})
    void leavesTheLimitsOfLaterStandardsToTheProgram(String edition, String name) {
        assembly("#include <float.h>\nint " + name + ";", "-std=" + edition);
    }

    @Test
    void aStrictDialectLeavesAllocaToTheProgram() {
        String source = "void *alloca(unsigned long); void *f(void) { return alloca(8); }";
        assertTrue(assembly(source, "-std=c99").contains("alloca"));
        assertFalse(assembly(source, "-std=gnu99 -w").contains("alloca"));
    }

    @Test
    void aNamedFunctionStaysOutOfTheBuiltIns() {
        String source = "unsigned long strlen(const char *); int f(void) { return strlen(\"ab\"); }";
        assertTrue(
                assembly(source, "-O2 -fno-builtin-strlen -fbuiltin -fhosted").contains("strlen"));
        assertFalse(assembly(source, "-O2 -fno-builtin -fbuiltin").contains("strlen"));
    }

    @ParameterizedTest
    @CsvSource({"-O1, 0", "-Og, 0", "-O2 -O, 0", "-fstrict-aliasing -O1, 1", "-O2, 1", "-fno-strict-aliasing -O2, 0"})
    void appliesTheTypeRulesFromTheSecondLevel(String flags, String printed) throws Exception {
        Path source = write("a.c", """
                int printf(const char *, ...);
                int pun(int *a, float *b) { *a = 1; *b = 0; return *a; }
                int (*volatile opaque)(int *, float *) = pun;
                int main(void) { int x; printf("%d", opaque(&x, (float *)&x)); }
                """);
        assertEquals(printed, buildAndRun(folder, words(flags), source));
    }

    @Test
    void inlinesWhatMustAlwaysBeInlined() throws Exception {
        Path source = write("a.c", """
                int printf(const char *, ...);
                static inline __attribute__((always_inline)) int immediate(int x) {
                    __asm__("movl %1, %0" : "=r"(x) : "i"(x));
                    return x;
                }
                int main(void) { printf("%d %d", immediate(3), immediate(4)); }
                """);
        assertEquals("3 4", buildAndRun(folder, "-O2", "-fno-inline", source));
    }

    @Test
    void aStrictDialectLeavesLaterNamesToTheProgram() throws Exception {
        Path main = write("main.c", """
                int printf(const char *, ...), calls;
                double round(double), copysign(double, double);
                long llabs(long);
                int main(void) {
                    round(1.5);
                    printf("%d %g %ld %d", calls, copysign(1, 2), llabs(-3), log2(8));
                    return 0;
                }
                """);
        Path own = write("own.c", """
                extern int calls;
                double round(double x) { calls++; return x; }
                double copysign(double x, double y) { return x + y; }
                long llabs(long x) { return x; }
                int log2(int x) { return x / 2; }
                """);
        assertEquals("1 3 -3 4", buildAndRun(folder, "-O2", "-ansi", "-w", "-fno-whole-program", main, own));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0 -ffreestanding", "-O2 -fno-builtin", "-O2 -fno-builtin-abort"})
    void aFunctionNamedAbortMayReturnWithoutBuiltIns(String flags) {
        assertTrue(assembly("void abort(void), after(void); void f(void) { abort(); after(); }", flags)
                .contains("after"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-ftls-model=initial-exec", "-ftls-model=local-exec"})
    void aLibraryReachesThreadLocalsWithoutACall(String model) throws Exception {
        String source = "__thread int a = 3; static __thread int b = 4; int next(void) { return ++a * ++b; }";
        assertFalse(assembly(source, "-fPIC " + model).contains("__tls_get_addr"));
        assertTrue(assembly(source, "-fPIC " + model + " -ftls-model=global-dynamic")
                .contains("__tls_get_addr"));
        Path library = folder.resolve("libnext.so");
        whet("cc", "-O2", "-shared", "-fPIC", model, write("next.c", source), "-o", library)
                .succeeded();
        Path main = write("a.c", "int printf(const char *, ...), next(); int main() { printf(\"%d\", next()); }");
        assertEquals("20", buildAndRun(folder, main, library));
    }

    @Test
    void anAttributeChoosesTheModelOfOneThreadLocal() {
        String variables = "extern __thread int a __attribute__((tls_model(\"initial-exec\"))), b; __thread int a;";
        assertFalse(assembly(variables + "int f(void) { return a; }", "-fPIC").contains("__tls_get_addr"));
        assertTrue(assembly(variables + "int f(void) { return b; }", "-fPIC").contains("__tls_get_addr"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Tdata=0x900000", "-Tdata 0x900000"})
    void placesASection(String flags) throws Exception {
        Path source =
                write("a.c", "int printf(const char *, ...), x = 1; int main() { printf(\"%ld\", (long)&x >> 20); }");
        assertEquals("9", buildAndRun(folder, "-no-pie", words(flags), source));
    }

    @Test
    void keepsAnEmptyWordOfAResponseFile() throws Exception {
        Path flags = write("flags", "-I \"\" -DA=1 '' -DB=\"\"");
        assertEquals(
                "1 ;\n",
                whetWithInput("A B ;", "cc", "-E", "-P", "@" + flags, "-").succeeded());
        whet("cc", "@" + write("binary", "a\0.c")).failed(2, "null byte");
    }

    @Test
    void makesARuleWithoutWarnings() throws Exception {
        Path source = write("a\\ b.c", "#warning never mind\n");
        assertEquals(
                run("gcc", "-MM", "-Werror", source).succeeded().replace(" \\\n", ""),
                whet("cc", "-MM", "-Werror", source).succeeded());
    }

    @ParameterizedTest
    @CsvSource({"DEPENDENCIES_OUTPUT, rules, a.o: a.c a.h", "SUNPRO_DEPENDENCIES, rules all, all: a.h"})
    void addsARuleThatTheEnvironmentAsksFor(String variable, String value, String rule) throws Exception {
        write("a.h", "int x;");
        write("a.c", "#include \"a.h\"\n");
        Path rules = write("rules", "old:\n");
        ProcessBuilder command =
                Commands.whetProcess("cc", "-c", "a.c", "-o", "b.o").directory(folder.toFile());
        command.environment().put(variable, value);
        run(command, "").succeeded();
        assertEquals("old:\n" + rule + "\n", Files.readString(rules).replace(" \\\n", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.cp", "a.CPP", "a.hpp", "a.F90"})
    void refusesAnotherLanguage(String name) throws Exception {
        whet("cc", "-c", write(name, "")).failed(2, "a language that Whet does not compile");
    }

    @Test
    void keepsATestForNullAfterAUse() {
        String source = "void lost(void); int f(int *p) { int x = *p; if (!p) lost(); return x; }";
        assertTrue(assembly(source, "-O2 -fno-delete-null-pointer-checks").contains("lost"));
    }

    @Test
    void keepsCommentsOutsideDirectives() {
        String source = """
                /* two
                   lines */
                #define F(x) x /* in a directive */
                #if 0
                /* skipped */
                #endif
                int F /* after a name */ = 4 / /* half */ 2; // to the end
                int b = F(__LINE__), c = wrong; /* last */
                """;
        assertEquals("""
                /* two
                   lines */
                int F /* after a name */ = 4 / /* half */ 2; // to the end
                int b = 8, c = wrong; /* last */
                """, whetWithInput(source, "cc", "-E", "-P", "-C", "-").succeeded());
        String marked = whetWithInput(source, "cc", "-E", "-C", "-").succeeded();
        whetWithInput(marked, "cc", "-fsyntax-only", "-xcpp-output", "-").failed(1, "<stdin>:8:");
    }

    @Test
    void knowsADirectoryByAnyOfItsNames() throws Exception {
        Path source = write("a.c", "#include <limits.h>\nint x = INT_MAX;\n");
        assertEquals(
                "a.o: " + source + "\n",
                whet("cc", "-MM", "-I/usr/lib/../include", "-I", "", source).succeeded());
    }

    @Test
    void findsAHeaderThroughItsPrecompiledForm() throws Exception {
        Path compiled = write("build/all.h.gch", "made by another compiler");
        List<Object> use = List.of("cc", "-E", "-P", "-I", compiled.getParent(), "-include", "all.h", "-");
        whetWithInput("SIZE", use).failed(1, "cannot find the header 'all.h'");
        whet("cc", "-c", write("source/all.h", "#define SIZE 4\n"), "-o", compiled)
                .succeeded();
        assertEquals("4\n", whetWithInput("SIZE", use).succeeded());
    }

    @Test
    void stopsAtTheFirstErrorWhenAsked() {
        String source = "int a = first; int b = second;";
        whetWithInput(source, "cc", "-fsyntax-only", "-").failed(1, "'second'");
        Result result = whetWithInput(source, "cc", "-fsyntax-only", "-Wfatal-errors", "-");
        result.failed(1, "'first'");
        assertFalse(result.err().contains("'second'"), result.err());
    }

    /// Each line is in the manner of a real build: a strict makefile, two distributions, and a tuned release.
    @ParameterizedTest
    @ValueSource(
            strings = {
                "-std=c99 -Wall -Wextra -Wfatal-errors -Wshadow -Wundef -Wconversion -Wc++-compat -Wlarger-than-9999",
                "-g -O2 -ffile-prefix-map=/a=. -fstack-protector-strong -Wformat -Werror=format-security -Wdate-time",
                "-O2 -flto=auto -ffat-lto-objects -fexceptions -grecord-gcc-switches -Wp,-D_FORTIFY_SOURCE=2 -m64 -gz",
                "-O20 -ffast-math -fno-plt -fno-semantic-interposition -fno-sanitize=undefined -gdwarf-2 -mtune=generic"
            })
    void takesTheFlagsOfRealBuilds(String flags) throws Exception {
        Path source = write("a.c", "#include <stdio.h>\nint main(void) { return puts(\"ran\") < 0; }");
        assertEquals("ran\n", buildAndRun(folder, words(flags), source));
    }

    @Test
    void searchesUnderTheSystemRoot() throws Exception {
        write("extra/a.h", "one\n");
        write("usr/include/stdio.h", "two\n");
        String source = "#include <a.h>\n#include <stdio.h>\n";
        assertEquals(
                "one\ntwo\n",
                whetWithInput(source, "cc", "-E", "-P", "-I=/extra", "--sysroot=" + folder, "-")
                        .succeeded());
        List<Object> roots = List.of("-isysroot", folder, "--sysroot=/nowhere", "-isystem", "$SYSROOT/extra");
        assertEquals(
                "one\ntwo\n",
                whetWithInput(source, "cc", "-E", "-P", roots, "-").succeeded());
    }

    @Test
    void namesTheRuleAfterTheSourceWhenOnlyThePreprocessorIsAsked() throws Exception {
        Path source = write("a.c", "int x;");
        Path rule = folder.resolve("rule");
        whet("cc", "-c", "-Wp,-MMD," + rule, source, "-o", folder.resolve("other.o"))
                .succeeded();
        assertEquals("a.o: " + source + "\n", Files.readString(rule));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-fno-rtti", "-std=gnu++17", "-fvisibility-inlines-hidden"})
    void warnsOfFlagsForCpp(String flag) {
        whetWithInput("int x;", "cc", "-fsyntax-only", flag, "-").failed(0, "'" + flag + "' is valid for C++");
        assertEquals(new Result(0, "", ""), whetWithInput("int x;", "cc", "-fsyntax-only", "-w", flag, "-"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-print-search-dirs", "--print-file-name libc.a", "-print-prog-name=ld", "-Wl,--version"})
    void hasTheLinkerAnswerForItself(String question) throws Exception {
        assertEquals(
                run("cc", words(question)).succeeded(),
                whet("cc", words(question)).succeeded());
    }

    @Test
    void reportsTheVersionThatItsMacrosClaim() {
        String macros = whetWithInput("__GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__", "cc", "-E", "-P", "-")
                .succeeded();
        assertEquals(macros.replace(' ', '.'), whet("cc", "-dumpversion").succeeded());
    }

    @Test
    void preprocessesAssemblyWithACapitalExtension() throws Exception {
        Path main = write("main.c", "int printf(const char *, ...), f(void); int main(void) { printf(\"%d\", f()); }");
        Path other = write("f.S", """
                # a comment, not a directive
                #ifdef __ASSEMBLER__
                .globl f
                f: movl $VALUE, %eax
                   ret
                #endif
                """);
        assertEquals("7", buildAndRun(folder, "-DVALUE=7", "-Wa,--noexecstack", main, other));
    }

    private static String assembly(String source, String flags) {
        return whetWithInput(source, "cc", words(flags), "-S", "-o", "-", "-").succeeded();
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
