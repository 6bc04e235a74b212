package dev.whet.jit;

import static dev.whet.ir.Type.F64;
import static dev.whet.ir.Type.I32;
import static dev.whet.ir.Type.I64;
import static dev.whet.ir.Type.PTR;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandle;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BuilderTest {
    private final ModuleBuilder module = new ModuleBuilder("test");

    @AutoClose
    private final Arena arena = Arena.ofConfined();

    @Test
    void loopsOverASegment() throws Throwable {
        FunctionBuilder out = module.function("sum", I64, PTR, I32);
        Variable total = out.variable(Constant.i64(0));
        Variable i = out.variable(Constant.i32(0));
        out.whileLoop(() -> out.less(i.get(), out.parameter(1)), () -> {
            Value element = out.load(I32, out.element(I32, out.parameter(0), i.get()));
            out.ifThen(out.less(element, Constant.i32(0)), () -> out.returnWith(Constant.i64(-1)));
            total.set(out.add(total.get(), out.convert(I64, element)));
            i.set(out.add(i.get(), Constant.i32(1)));
        });
        out.returnWith(total.get());
        MethodHandle sum = new Jit().compile(module, arena).handle("sum");
        assertEquals(
                4950L,
                sum.invoke(arena.allocateFrom(JAVA_INT, IntStream.range(0, 100).toArray()), 100));
        assertEquals(-1L, sum.invoke(arena.allocateFrom(JAVA_INT, 1, -5), 2));
        assertThrows(IllegalStateException.class, () -> new Jit().compile(module, arena));
    }

    @Test
    void callsVariadicFunctions() throws Throwable {
        FunctionBuilder out = module.function("show", Type.VOID, F64);
        out.callVoid(
                module.declareVariadic("sprintf", I32, PTR, PTR),
                module.global("text", 16),
                module.text("%.2f"),
                out.parameter(0));
        NativeModule code = new Jit().compile(module, arena);
        code.handle("show").invoke(0.5);
        assertEquals("0.50", code.variable("text").getString(0));
    }

    @Test
    void checkedDivisionEndsOnlyTheCall() {
        FunctionBuilder out = module.function("f", I32, I32);
        out.returnWith(out.apply(Op.CHECKED_DIV, Constant.i32(6), out.parameter(0)));
        IntUnaryOperator f = new Jit().compile(module, arena).function("f", IntUnaryOperator.class);
        assertEquals(3, f.applyAsInt(2));
        assertEquals(1, assertThrows(ExitException.class, () -> f.applyAsInt(0)).status());
    }

    @Test
    void refusesWrongTypesAtOnce() {
        FunctionBuilder other = module.function("other", Type.VOID, I32);
        FunctionBuilder out = module.function("f", I32, I32, F64);
        assertThrows(IllegalArgumentException.class, () -> out.add(out.parameter(0), out.parameter(1)));
        assertThrows(IllegalArgumentException.class, () -> out.returnWith(out.parameter(1)));
        assertThrows(IllegalArgumentException.class, () -> out.load(I32, out.parameter(0)));
        assertThrows(IllegalArgumentException.class, () -> out.negate(other.parameter(0)));
        assertThrows(IllegalArgumentException.class, () -> out.callVoid(other.function()));
        assertThrows(IllegalStateException.class, module::build);
    }

    @Test
    void refusesAValueThatSomePathLacks() {
        FunctionBuilder out = module.function("f", I32, I32);
        var inner = new Value[1];
        out.ifThen(out.parameter(0), () -> inner[0] = out.negate(out.parameter(0)));
        out.returnWith(inner[0]);
        assertThrows(IllegalStateException.class, module::build);
    }

    @Test
    void theTutorialPrintsWhatTheManualShows() throws Exception {
        Process java = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-XX:TieredStopAtLevel=1",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "examples/embedding/Calc.java")
                .redirectErrorStream(true)
                .start();
        String printed = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, java.waitFor(), printed);
        assertTrue(printed.contains("= 832040.0"), printed);
        assertTrue(Files.readString(Path.of("docs/embedding.md")).contains("Calc.java\n" + printed + "```"), printed);
    }
}
