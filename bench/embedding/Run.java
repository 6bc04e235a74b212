package embedding;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.whet.jit.Jit;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/// The JIT's code against the same C from `whet cc -O2 -march=native`, as a shared library.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 1, time = 2)
@Measurement(iterations = 2, time = 1)
public class Run {
    private static final int COUNT = 1 << 16;
    private static final String SOURCE = """
            int squares(const unsigned *a, int n) {
                unsigned sum = 0;
                for (int i = 0; i < n; i++) sum += a[i] * a[i];
                return sum;
            }
            int hash(const unsigned *a, int n) {
                unsigned h = 1;
                for (int i = 0; i < n; i++) h = (h ^ a[i] ^ h >> 7) * 16777619;
                return h;
            }
            """;

    @Param({"squares", "hash"})
    public String function;

    private final Arena arena = Arena.ofAuto();
    private final MemorySegment data = arena.allocate(JAVA_INT.byteSize() * COUNT, 64);
    private MethodHandle loaded;
    private MethodHandle linked;

    @Setup
    public void prepare() throws Throwable {
        data.copyFrom(MemorySegment.ofArray(new Random(1).ints(COUNT).toArray()));
        loaded = new Jit().compileC(SOURCE, arena).handle(function);
        Path source = Files.writeString(Files.createTempFile("kernels", ".c"), SOURCE);
        Path library = Files.createTempFile("kernels", ".so");
        String whet = System.getProperty("whet");
        new ProcessBuilder(whet, "cc", "-O2", "-march=native", "-shared", source.toString(), "-o", library.toString())
                .inheritIO()
                .start()
                .waitFor();
        MemorySegment address = SymbolLookup.libraryLookup(library, arena).findOrThrow(function);
        linked = Linker.nativeLinker().downcallHandle(address, FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
        Files.delete(source);
        Files.delete(library);
        if (jit() != cc()) throw new AssertionError("the results differ");
    }

    @Benchmark
    public int jit() throws Throwable {
        return (int) loaded.invokeExact(data, COUNT);
    }

    @Benchmark
    public int cc() throws Throwable {
        return (int) linked.invokeExact(data, COUNT);
    }
}
