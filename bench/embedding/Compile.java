package embedding;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.jit.FunctionBuilder;
import dev.whet.jit.Jit;
import dev.whet.jit.ModuleBuilder;
import dev.whet.jit.Variable;
import dev.whet.pipeline.Level;
import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandle;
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

/// The time to build, optimize, load, get a handle to and free a function of at least 100 instructions.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 12, time = 5)
@Measurement(iterations = 3, time = 2)
public class Compile {
    @Param({"O2", "O0"})
    public Level level;

    private Jit jit;

    @Setup
    public void prepare() {
        jit = new Jit().withOptions(options -> options.level(level));
    }

    @Benchmark
    public MethodHandle hundredInstructions() {
        try (Arena arena = Arena.ofConfined()) {
            return jit.compile(hash(), arena).handle("hash");
        }
    }

    /// A loop with a load, a branch and a chain of arithmetic that no pass can shorten.
    static ModuleBuilder hash() {
        var module = new ModuleBuilder("bench");
        FunctionBuilder out = module.function("hash", Type.I64, Type.PTR, Type.I64);
        Variable state = out.variable(Constant.i64(1));
        Variable i = out.variable(Constant.i64(0));
        out.whileLoop(() -> out.less(i.get(), out.parameter(1)), () -> {
            Value word = out.load(Type.I64, out.element(Type.I64, out.parameter(0), i.get()));
            out.ifThen(out.less(word, state.get()), () -> state.set(out.negate(state.get())));
            Value mixed = state.get();
            for (int round = 0; out.function().countInstructions() < 94; round++) {
                mixed = out.multiply(out.add(mixed, word), Constant.i64(1_000_003 + 2 * round));
                mixed = out.apply(Op.XOR, mixed, out.apply(Op.LSHR, mixed, Constant.i64(7 + round)));
            }
            state.set(mixed);
            i.set(out.add(i.get(), Constant.i64(1)));
        });
        out.returnWith(state.get());
        return module;
    }
}
