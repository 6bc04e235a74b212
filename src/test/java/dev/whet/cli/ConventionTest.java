package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRunWithGcc;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.whet.target.x64.cpu.Feature;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The corners of System V's classification that generated structures do not reach.
class ConventionTest {
    @TempDir
    Path folder;

    @Test
    void unusualAggregatesAgreeWithGcc() throws Exception {
        List<String> types = List.of(
                "union { long double real; long words[2]; }",
                "union { long double real; int word; }",
                "union { long double real; double halves[2]; }",
                "union { long double real; struct { float real; int word; long last; } mixed; }",
                "union { union { long double real; long word; } inner; long words[2]; }",
                "union { long words[2]; union { long double real; double half; } inner; }",
                "union { __int128 wide; double halves[2]; }",
                "struct { _Complex long double pair; }",
                "struct { int word; _Complex float straddling; }",
                "struct { long word; } __attribute__((aligned(16)))",
                "struct { char byte; int misaligned; } __attribute__((packed))",
                "struct { struct { short word; char byte; } __attribute__((packed)) later[2]; }",
                "struct { float real; struct { float real; char byte; } __attribute__((packed)) later[2]; }",
                "struct { char byte; struct { short word; char byte; } __attribute__((packed)) first[2]; }",
                "struct { float real; int : 8; }",
                "struct { float first; char none[0]; float second; }",
                "struct { double first; char none[0]; double second; }",
                "struct { struct {} nothing; double real; }");
        StringBuilder callees = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        StringBuilder header = new StringBuilder("#include <stdio.h>\n#include <string.h>\n");
        for (int i = 0; i < types.size(); i++) {
            String signature = "T%1$d third%1$d(long a, T%1$d b, T%1$d c, T%1$d d, long e, double f)".formatted(i);
            header.append("typedef %s T%d;\n%s;\n".formatted(types.get(i), i, signature));
            callees.append(signature).append(" { return a == 1 && e == 2 && f == 3 ? d : b; }\n");
            calls.append("""
                    { T%1$d x[3]; memset(x, 0x81, sizeof x); memset(x + 2, 0xA5, sizeof *x);
                      T%1$d y = third%1$d(1, x[0], x[1], x[2], 2, 3); if (memcmp(&y, x + 2, 4)) puts("T%1$d"); }
                    """.formatted(i));
        }
        Path callee = Files.writeString(folder.resolve("callee.c"), header + callees.toString());
        Path caller = Files.writeString(folder.resolve("caller.c"), header + "int main(void) {" + calls + "}");

        assertEquals("", buildAndRunWithGcc(folder, compile(callee), caller));
        assertEquals("", buildAndRunWithGcc(folder, compile(caller), callee));
    }

    @Test
    void paddingTakesRegistersButNoStack() throws Exception {
        List<String> types = List.of(
                "struct { int : 8; }",
                "union { long : 64; }",
                "struct { long : 64; long : 64; }",
                "struct { long : 64; long : 64; long : 64; }",
                "struct { struct { int : 8; } inner[2]; char none[0]; }",
                "struct { struct { int : 8; } inner[100]; }",
                "struct { long : 64; } __attribute__((aligned(32)))");
        StringBuilder header = new StringBuilder("#include <stdarg.h>\n#include <stdio.h>\nextern long seen;\n");
        StringBuilder callees = new StringBuilder("long seen;\n");
        StringBuilder calls = new StringBuilder();
        for (int i = 0; i < types.size(); i++) {
            header.append("""
                    typedef %s T#;
                    T# named#(T#, long, long, long, long, T#, long, T#, long), unnamed#(int, ...);
                    """.formatted(types.get(i)).replace("#", "" + i));
            callees.append("""
                    T# named#(T# p, long a, long b, long c, long d, T# q, long e, T# r, long f) {
                        seen = a + 10 * b + 100 * c + 1000 * d + 10000 * e + 100000 * f; return q; }
                    T# unnamed#(int count, ...) {
                        va_list list; va_start(list, count); T# last;
                        for (seen = 0; count--; seen = 10 * seen + va_arg(list, long)) last = va_arg(list, T#);
                        va_end(list); return last; }
                    """.replace("#", "" + i));
            calls.append("""
                    { static T# p; named#(p, 1, 2, 3, 4, p, 5, p, 6); if (seen != 654321) puts("named#");
                      unnamed#(6, p, 1L, p, 2L, p, 3L, p, 4L, p, 5L, p, 6L); if (seen != 123456) puts("unnamed#"); }
                    """.replace("#", "" + i));
        }
        agreeWithGcc(header + callees.toString(), header + "int main(void) {" + calls + "}", "-march=x86-64");
    }

    @Test
    void vectorsOf32BytesAgreeWithGccUnderAvx2() throws Exception {
        assumeTrue(Feature.ofHost().contains(Feature.AVX2));
        List<String> types = List.of(
                "V",
                "struct { V only[1]; }",
                "struct { struct {} nothing; V vector; int : 0; }",
                "union { V vector; float pair[2]; double half __attribute__((vector_size(16))); }",
                "union { V vector; float lanes[8]; }",
                "union { V vector; int first; }",
                "struct { double __attribute__((vector_size(16))) low, high; }",
                "__int128 __attribute__((vector_size(32)))",
                "int __attribute__((vector_size(64)))");
        StringBuilder header = new StringBuilder("""
                #include <stdarg.h>
                #include <stdio.h>
                #include <string.h>
                typedef int V __attribute__((vector_size(32)));
                V sum(V first, int count, ...), scale(V (*step)(V, V), V a, V b), counting(void);
                """);
        StringBuilder callees = new StringBuilder("""
                V counting(void) { return (V) {1, 2, 3, 4, 5, 6, 7, 8}; }
                V scale(V (*step)(V, V), V a, V b) { V c = step(b, a); return step(c + a, b); }
                V sum(V first, int count, ...) {
                    va_list list; va_start(list, count);
                    while (count--) { first += va_arg(list, V); first += (int) va_arg(list, double); }
                    va_end(list); return first; }
                """);
        StringBuilder calls = new StringBuilder("""
                V v = counting(), total = sum(v, 2, v * 10, 1.0, v * 100, 2.0), scaled = scale(minus, v, v * 5);
                for (int i = 0; i < 8; i++) if (total[i] != 111 * (i + 1) + 3 || scaled[i] != 0) puts("V");
                """);
        for (int i = 0; i < types.size(); i++) {
            header.append("""
                    typedef %s T#;
                    T# pick#(int, T#, double, T#, T#, T#, T#, T#, T#, T#, T#), swap#(T# (*)(T#, double, T#), T#, T#, double);
                    """.formatted(types.get(i)).replace("#", "" + i));
            callees.append("""
                    T# pick#(int n, T# a, double x, T# b, T# c, T# d, T# e, T# f, T# g, T# h, T# i) {
                        fflush(stdout); T# all[] = {a, b, c, d, e, f, g, h, i}; return all[n + (x != 0.5)]; }
                    T# swap#(T# (*next)(T#, double, T#), T# a, T# b, double x) { return next(b, x, a); }
                    """.replace("#", "" + i));
            header.append(
                    "static inline T# last#(T# a, double x, T# b) { return x == 2 ? b : a; }\n".replace("#", "" + i));
            calls.append("""
                    { T# x[9], y; for (unsigned i = 0; i < sizeof x; i++) ((char *) x)[i] = i % 251;
                      for (int n = 0; n < 9; n++) {
                          y = pick#(n, x[0], 0.5, x[1], x[2], x[3], x[4], x[5], x[6], x[7], x[8]);
                          if (memcmp(&y, x + n, sizeof y)) puts("pick#"); }
                      y = swap#(last#, x[1], x[2], 2); if (memcmp(&y, x + 1, sizeof y)) puts("swap#"); }
                    """.replace("#", "" + i));
        }
        String caller = "static V minus(V a, V b) { return a - b; }\nint main(void) {" + calls + "}";
        agreeWithGcc(header + callees.toString(), header + caller, "-march=x86-64-v3");
    }

    @ParameterizedTest
    @CsvSource({"sandybridge, 32, -mno-avx", "x86-64-v4, 64, -mno-avx512f"})
    void vectorsInRegistersThatWhetLacksStayInTheirFile(String processor, int size, String remedy) throws Exception {
        String prelude = """
                typedef int V __attribute__((vector_size(%d)));
                V v; void print(int, ...);
                __attribute__((noinline)) static V twice(V x) { return x + x; }
                """.formatted(size);
        Path source = folder.resolve("vectors.c");
        List<Object> command = List.of("cc", "-O1", "-march=" + processor, "-c", source, "-o", folder.resolve("v.o"));
        for (String seen : List.of(
                "void take(V x) {}",
                "V make(void); void f(void) { v = make(); }",
                "void f(void (*take)(V)) { take(v); }",
                "void *address = twice;",
                "void *f(void) { return twice; }",
                "V other(V) __attribute__((alias(\"twice\")));")) {
            Files.writeString(source, prelude + seen);
            whet(command).failed(1, "passing a vector of " + size + " bytes");
            whet(command, remedy).succeeded();
        }
        Files.writeString(source, prelude + "void f(void) { print(1, twice(v)); }");
        whet(command).succeeded();
    }

    private void agreeWithGcc(String calleeText, String callerText, String processor) throws Exception {
        Path callee = Files.writeString(folder.resolve("callee.c"), calleeText);
        Path caller = Files.writeString(folder.resolve("caller.c"), callerText);
        for (String level : List.of("-O0", "-O2")) {
            assertEquals("", buildAndRunWithGcc(folder, processor, compile(callee, level, processor), caller));
            assertEquals("", buildAndRunWithGcc(folder, processor, compile(caller, level, processor), callee));
        }
    }

    private Path compile(Path source, String... flags) {
        Path object = folder.resolve(source.getFileName() + ".o");
        whet("cc", "-O2", List.of(flags), "-c", source, "-o", object).succeeded();
        return object;
    }
}
