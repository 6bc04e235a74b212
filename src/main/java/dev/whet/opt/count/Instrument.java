package dev.whet.opt.count;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.EvaluationCosts;
import dev.whet.analysis.EvaluationCounter;
import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.lower.RunTime;
import java.util.List;

/// Makes a program count its evaluations, with one update at the start of each block that has any, and print the
/// total last.
///
///     L: t = a + b; p = t < n     =>     L: count = count + 2; t = a + b; p = t < n
public final class Instrument {
    private static final String NAME = "count";

    private Instrument() {}

    /// Counts in a register, which MIL and three-address code can write. The function must be the whole program.
    public static void inRegister(Function function, EvaluationCosts costs) {
        Register count = function.newRegister(Type.I32, NAME);
        function.attach(EvaluationCounter.class, new EvaluationCounter(count));
        for (Block block : function.blocks()) {
            Constant evaluations = Constant.i32(costs.of(block));
            if (block.equals(function.entry())) {
                block.prepend(new Instruction(Op.COPY, count, evaluations));
            } else if (!evaluations.isZero()) {
                block.prepend(new Instruction(Op.ADD, count, count, evaluations));
            }
            if (block.terminator().op() == Op.RETURN) {
                new Instruction(Op.PRINT, null, count).moveBefore(block.terminator());
            }
        }
    }

    /// Counts in a global, over all functions. `main` must be the only way out, as in the teaching languages.
    public static void untilMainReturns(Module module, EvaluationCosts costs) {
        Address count = countInGlobal(module, costs, Type.I32);
        for (Block block : ((Function) requireNonNull(module.find("main"))).blocks()) {
            if (block.terminator().op() == Op.RETURN) {
                Builder builder = Builder.before(block.terminator());
                builder.emit(
                        Op.PRINT,
                        Type.VOID,
                        builder.load(Type.I32, count, 0, Access.ANY).result());
            }
        }
    }

    /// Counts in a global of 64 bits, which a destructor prints, so that a call of `exit` is a way out too.
    public static void untilExit(Module module) {
        Address count = countInGlobal(module, EvaluationCosts.MIL, Type.I64);
        RunTime runTime = new RunTime(module);
        Builder builder = runTime.define("print_count", Signature.of(Type.VOID));
        runTime.printf(
                builder, "%ld\n", builder.load(Type.I64, count, 0, Access.ANY).result());
        builder.returnWith();
        runLast(builder.function());
    }

    /// Counts the entries to each of `blocks`. A destructor writes the counts to a file, in that order, as 64-bit
    /// words.
    public static void countEntries(Module module, List<Block> blocks, String file) {
        RunTime runTime = new RunTime(module);
        Address counts = runTime.variable("entries", blocks.size() * Long.BYTES);
        for (int i = 0; i < blocks.size(); i++) {
            increase(
                    Builder.before(blocks.get(i).firstAfterPhis()),
                    counts.plus((long) i * Long.BYTES),
                    Constant.i64(1));
        }
        Builder builder = runTime.define("save_entries", Signature.of(Type.VOID));
        builder.function().setSsa(true);
        Address name = module.addText("whet.entries_file", file);
        Value stream = builder.callLibrary("fopen", Type.PTR, name, module.addText("whet.entries_mode", "w"))
                .result();
        builder.callLibrary("fwrite", Type.I64, counts, Constant.i64(Long.BYTES), Constant.i64(blocks.size()), stream);
        builder.callLibrary("fclose", Type.I32, stream);
        builder.returnWith();
        runLast(builder.function());
    }

    /// Destructors with low priorities run last.
    private static void runLast(Function function) {
        function.module().destructors().add(new Module.Hook(function, 101));
    }

    private static Address countInGlobal(Module module, EvaluationCosts costs, Type type) {
        Address count = new RunTime(module).variable(NAME, type.bytes());
        for (Function function : module.definedFunctions()) {
            for (Block block : function.blocks()) {
                int evaluations = costs.of(block);
                if (evaluations > 0) {
                    increase(Builder.before(block.firstAfterPhis()), count, Constant.of(type, evaluations));
                }
            }
        }
        return count;
    }

    /// Adds `amount` to a counter in memory.
    public static void increase(Builder builder, Address counter, Value amount) {
        Register old = builder.load(amount.type(), counter, 0, Access.ANY).result();
        builder.store(counter, 0, builder.binary(Op.ADD, old, amount), Access.ANY);
    }
}
