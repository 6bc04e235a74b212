package embedding;

import dev.whet.jit.FunctionBuilder;
import dev.whet.jit.Jit;
import dev.whet.jit.ModuleBuilder;
import dev.whet.ir.Constant;
import dev.whet.ir.Type;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/// Compiles, calls and closes 100,000 different functions, and prints the process's memory after each 10,000. The heap
/// is fixed and touched beforehand, so any growth is outside it, and a leak inside it would end the run.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Fork(value = 1, jvmArgsAppend = {"-Xms32m", "-Xmx32m", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC"})
@Warmup(iterations = 0)
@Measurement(iterations = 10, batchSize = 10_000)
public class Memory {
    private final Jit jit = new Jit();
    private int cycles;

    @Benchmark
    public void cycle() {
        var module = new ModuleBuilder("cycle");
        FunctionBuilder out = module.function("f", Type.I32, Type.I32);
        out.returnWith(out.multiply(out.parameter(0), Constant.i32(++cycles)));
        try (Arena arena = Arena.ofConfined()) {
            int result = jit.compile(module, arena).function("f", IntUnaryOperator.class).applyAsInt(3);
            if (result != 3 * cycles) throw new AssertionError("cycle " + cycles + " gave " + result);
        }
    }

    @TearDown(Level.Iteration)
    public void report() throws IOException {
        long pages = Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]);
        int mappings = Files.readAllLines(Path.of("/proc/self/maps")).size();
        System.out.printf("%d cycles, %d MiB resident, %d mappings; ", cycles, pages / 256, mappings);
    }
}
