package dev.whet.jit;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.source.Location;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class JitTest {
    interface Counter {
        void bump(boolean twice);

        int count();

        default int doubled() {
            return 2 * count();
        }
    }

    interface Comparison {
        int compare(MemorySegment a, MemorySegment b);
    }

    interface Wide {
        double apply(long a, long b, long c, long d, long e, long f, long g, double h, long i, long j);
    }

    interface Source {
        MemorySegment get();
    }

    private final Jit jit = new Jit();

    @AutoClose
    private final Arena arena = Arena.ofConfined();

    private static int call(NativeModule code, String name, int argument) {
        return code.function(name, IntUnaryOperator.class).applyAsInt(argument);
    }

    private void assertRefused(Jit compiler, String source, String words) {
        var failure = assertThrows(JitException.class, () -> compiler.compileC(source, arena));
        assertTrue(failure.getMessage().contains(words), failure.getMessage());
    }

    @Test
    void implementsInterfacesAndSharesVariables() {
        NativeModule code = jit.compileC("""
                int total; const int limit = 9;
                __attribute__((constructor)) static void start(void) { total = 10; }
                void bump(_Bool twice) { total += 1 + twice; }
                int count(void) { return total; }
                """, arena);
        Counter counter = code.implement(Counter.class);
        counter.bump(true);
        assertEquals(24, counter.doubled());
        assertEquals(12, code.variable("total").get(JAVA_INT, 0));
        assertTrue(code.variable("limit").isReadOnly());
        assertThrows(IllegalArgumentException.class, () -> code.function("count", DoubleSupplier.class));
        assertThrows(IllegalArgumentException.class, () -> code.handle("start"));
    }

    interface Narrow {
        int widen(byte b, short s);

        boolean masked(int x);
    }

    @Test
    void narrowTypesKeepTheirMeaning() {
        Narrow narrow = jit.compileC("""
                int widen(unsigned char b, short s) { return b + s; }
                int masked(int x) { return x & 0x100; }
                """, arena).implement(Narrow.class);
        assertEquals(254, narrow.widen((byte) -1, (short) -1));
        assertTrue(narrow.masked(0x100));
    }

    @Test
    void usesTheCLibraryItsVariablesAndTables() throws Throwable {
        NativeModule code = jit.compileC("""
                #include <math.h>
                #include <stdio.h>
                static double (*const table[])(double) = {cos, exp};
                extern int missing(void) __attribute__((weak));
                int show(char *out, int i, long big) {
                    return sprintf(out, "%.1f %d %d %ld", table[i](0), fileno(stderr), !missing,
                                   (long) (((__int128) big << 64) / ((__int128) i << 62 | 1)));
                }
                """, arena);
        MemorySegment text = arena.allocate(64);
        assertEquals(10, (int) code.handle("show").invokeExact(text, 1, 3L));
        assertEquals("1.0 2 1 11", text.getString(0));
    }

    @Test
    void passesStackArgumentsStructuresAndVariadicArguments() throws Throwable {
        Jit withWide = jit.withCallback("back", Wide.class, (a, _, _, _, _, _, g, h, i, j) -> a + 10 * g + h + i * j);
        NativeModule code = withWide.compileC("""
                #include <stdarg.h>
                #define ALL long a, long b, long c, long d, long e, long f, long g, double h, long i, long j
                double back(ALL);
                double wide(ALL) { return back(a, b, c, d, e, f, g, h, j, i + 1); }
                struct three { long x, y, z; };
                struct three flip(struct three t) { return (struct three) {t.z, t.y, t.x}; }
                double sum(int n, ...) {
                    va_list list; double total = 0;
                    for (va_start(list, n); n--; ) total += va_arg(list, double);
                    return total;
                }
                """, arena);
        assertEquals(171.5, code.function("wide", Wide.class).apply(1, 2, 3, 4, 5, 6, 7, 0.5, 9, 10));
        MemoryLayout three = MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG, JAVA_LONG);
        var flipped = (MemorySegment) code.handle("flip", FunctionDescriptor.of(three, three))
                .invoke(arena, arena.allocateFrom(JAVA_LONG, 1, 2, 3));
        assertArrayEquals(new long[] {3, 2, 1}, flipped.toArray(JAVA_LONG));
        var twoMore = FunctionDescriptor.of(JAVA_DOUBLE, JAVA_INT, JAVA_DOUBLE, JAVA_DOUBLE);
        assertEquals(
                3.5,
                code.handle("sum", twoMore, Linker.Option.firstVariadicArg(1)).invoke(2, 1.5, 2.0));
    }

    @Test
    void aCallbacksExceptionUnwindsToTheCaller() {
        var thrown = new ArithmeticException();
        Jit failing = jit.withCallback("next", IntUnaryOperator.class, x -> {
            if (x == 3) throw thrown;
            return x + 1;
        });
        NativeModule code =
                failing.compileC("int next(int); int run(int x) { while (x < 9) x = next(x); return x; }", arena);
        assertSame(thrown, assertThrows(ArithmeticException.class, () -> call(code, "run", 0)));
        assertEquals(9, call(code, "run", 4));
    }

    @Test
    void unwindsThroughTheCLibrary() {
        MemorySegment order = Callback.of(Comparison.class, (_, _) -> Integer.parseInt("x"), arena);
        MethodHandle sort = jit.compileC("""
                #include <stdlib.h>
                void sort(int (*order)(const void *, const void *)) { int a[] = {2, 1}; qsort(a, 2, 4, order); }
                """, arena).handle("sort");
        assertThrows(NumberFormatException.class, () -> sort.invoke(order));
    }

    @Test
    void survivesNullResultsAndEndlessMutualRecursion() {
        var again = new IntUnaryOperator[1];
        NativeModule code = jit.withCallback("back", IntUnaryOperator.class, x -> again[0].applyAsInt(x))
                .withCallback("source", Source.class, () -> null)
                .compileC("int back(int), *source(void); int f(int x) { return x ? back(x) + 1 : *source(); }", arena);
        again[0] = code.function("f", IntUnaryOperator.class);
        assertThrows(NullPointerException.class, () -> again[0].applyAsInt(0));
        assertThrows(StackOverflowError.class, () -> again[0].applyAsInt(1));
    }

    @Test
    void aCallbackOutranksTheCLibrary() {
        NativeModule code = jit.withCallback("sqrt", DoubleUnaryOperator.class, x -> -x)
                .compileC("double sqrt(double); int f(int x) { return sqrt(4) + x; }", arena);
        assertEquals(-3, call(code, "f", 1));
    }

    @Test
    void exitAndAssertEndOnlyTheCall() {
        NativeModule code = jit.compileC("""
                #include <assert.h>
                #include <stdlib.h>
                int f(int x) { assert(x > 0); exit(x); }
                """, arena);
        assertEquals(
                7, assertThrows(ExitException.class, () -> call(code, "f", 7)).status());
        assertEquals(
                "jit.c:3: assertion 'x > 0' failed",
                assertThrows(ExitException.class, () -> call(code, "f", 0)).getMessage());
    }

    @Test
    void leavesTheFloatingPointStateAlone() throws Throwable {
        double[] ten = {10};
        MethodHandle tenth = jit.compileIr("""
                whet-ir 1
                module "m" rounding(toward_zero)
                function @tenth(f64 %x) -> f64 {
                    %y = fdiv f64 1.0, %x
                    return %y
                }
                """, arena).handle("tenth");
        assertEquals(Math.nextDown(0.1), (double) tenth.invokeExact(ten[0]));
        assertEquals(0.1, 1 / ten[0]);
        NativeModule code =
                jit.withCallback("java", DoubleSupplier.class, () -> 1 / ten[0]).compileC("""
                #include <fenv.h>
                double java(void);
                double leak(void) { fesetround(FE_TOWARDZERO); return java(); }
                int mode(int unused) { return fegetround(); }
                """, arena);
        assertEquals(0.1, code.function("leak", DoubleSupplier.class).getAsDouble());
        assertEquals(0.1, 1 / ten[0]);
        assertEquals(0, call(code, "mode", 0));
    }

    @Test
    @SuppressWarnings("MustBeClosedChecker") // When the arena closes is what is being tested.
    void codeIsProtectedAndFreedAfterItsLastUser() throws IOException {
        List<Integer> ended = new ArrayList<>();
        Arena first = Arena.ofConfined();
        Arena second = Arena.ofConfined();
        NativeModule early =
                jit.withCallback("end", IntConsumer.class, ended::add).compileC("""
                void end(int); int base = 40; int add(int x) { return base + x; }
                __attribute__((destructor)) static void stop(void) { end(base); }
                """, first);
        Jit linked = jit.withModule(early);
        String user = "extern int base; int add(int); int f(int x) { base++; return add(x); }";
        NativeModule late = linked.compileC(user, second);
        assertEquals("r-xp", protectionOf(early.findOrThrow("add")));
        assertEquals("rw-p", protectionOf(early.variable("base")));
        assertRefused(linked, "double add(int); double f(void) { return add(1); }", "earlier module has (i32) -> i32");
        first.close();
        assertThrows(IllegalStateException.class, () -> call(early, "add", 1));
        assertRefused(linked, user, "has been closed");
        assertEquals(42, call(late, "f", 1));
        assertEquals(List.of(), ended);
        second.close();
        assertEquals(List.of(41), ended);
    }

    private static String protectionOf(MemorySegment segment) throws IOException {
        for (String line : Files.readAllLines(Path.of("/proc/self/maps"))) {
            String[] fields = line.split("[- ]", 3);
            if (Long.parseUnsignedLong(fields[1], 16) > segment.address()) return fields[2].substring(0, 4);
        }
        return "unmapped";
    }

    @Test
    @SuppressWarnings("MustBeClosedChecker") // When the arena closes is what is being tested.
    void borrowedMemoryIsHeldForEachCall() {
        Arena data = Arena.ofConfined();
        NativeModule code = jit.withSymbol("table", data.allocateFrom(JAVA_INT, 5, 6))
                .compileC("extern int table[]; int f(int i) { return table[i]; }", arena);
        assertEquals(6, call(code, "f", 1));
        data.close();
        assertThrows(IllegalStateException.class, () -> call(code, "f", 1));
    }

    @Test
    void opensNamedLibraries() {
        String source = "int ns_get16(const void *); int f(int x) { return ns_get16(&x); }";
        assertEquals(0x0201, call(jit.withLibrary("libresolv.so.2").compileC(source, arena), "f", 0x0102));
        assertThrows(IllegalArgumentException.class, () -> jit.withLibrary("libnothing.so"));
    }

    @Test
    void errorsCarryTheirPlaces() {
        var failure = assertThrows(JitException.class, () -> jit.compileC("int f(void) {\n  return y;\n}", arena));
        assertEquals(new Location("jit.c", 2, 10), failure.errors().getFirst().place());
        assertRefused(jit, "int g(void); int f(void) { return g(); }", "jit.c:1:5: error: 'g' is not defined");
        assertRefused(jit, "void f(void) { __asm__(\"nop\"); }", "inline assembly");
        assertRefused(jit, "_Thread_local int t;", "thread-local variable 't'");
        assertRefused(jit, "int atexit(void (*)(void)); void f(void) { atexit(f); }", "refuses 'atexit'");
        assertRefused(
                jit.withCallback("g", IntSupplier.class, () -> 1),
                "long g(void); long f(void) { return g(); }",
                "callback");
    }

    @Test
    void showsAssemblyAndNamesCodeForPerf() throws IOException {
        var assembly = new StringBuilder();
        NativeModule code =
                jit.withAssembly(assembly::append).withPerfMap().compileC("int f(int x) { return -x; }", arena);
        assertEquals(-2, call(code, "f", 2));
        assertTrue(assembly.toString().contains("neg"), assembly.toString());
        Path map = Path.of("/tmp/perf-" + ProcessHandle.current().pid() + ".map");
        String line = Files.readAllLines(map).getLast();
        Files.delete(map);
        assertTrue(line.matches(Long.toHexString(code.findOrThrow("f").address()) + " \\w+ f"), line);
    }

    @Test
    void aCallbackOnANativeThreadReportsItsExceptionAndGivesZero() {
        List<Throwable> seen = new CopyOnWriteArrayList<>();
        IntSupplier failing = () -> {
            Thread.currentThread().setUncaughtExceptionHandler((_, thrown) -> seen.add(thrown));
            throw new ArithmeticException();
        };
        NativeModule code = jit.withCallback("fail", IntSupplier.class, failing).compileC("""
                #include <pthread.h>
                int fail(void);
                static void *work(void *x) { *(int *) x += fail() + 1; return 0; }
                int f(int x) { pthread_t t; pthread_create(&t, 0, work, &x); pthread_join(t, 0); return x; }
                """, arena);
        assertEquals(6, call(code, "f", 5));
        assertEquals(1, seen.size());
    }

    @Test
    void codeCannotBeClosedWhileItRuns() {
        NativeModule code = jit.withCallback("leave", Runnable.class, arena::close)
                .compileC("void leave(void); int f(int x) { if (x) leave(); return 4; }", arena);
        assertThrows(IllegalStateException.class, () -> call(code, "f", 1));
        assertEquals(4, call(code, "f", 0));
    }

    @Test
    void threadsDoNotInterfere() {
        IntStream.range(0, 32).parallel().forEach(n -> {
            try (Arena own = Arena.ofConfined()) {
                assertEquals(3 * n, call(jit.compileC("int f(int x) { return x * " + n + "; }", own), "f", 3));
            }
        });
    }
}
