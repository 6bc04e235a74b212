package dev.whet.codegen;

import dev.whet.analysis.CostModel;
import dev.whet.codegen.object.FunctionAssembly;
import dev.whet.codegen.object.FunctionCode;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.opt.Pass;
import java.util.List;
import java.util.function.ObjIntConsumer;

/// A processor and its calling convention, as the pipeline sees them. It is shared by all threads.
public interface Target {
    /// One named step of the back end, run on each function at every optimization level.
    ///
    /// @param name as in `--target` and `--stats`
    /// @param summary one line for `whet stages`
    record Stage(String name, String summary, Pass pass) {}

    CostModel costs();

    /// The stage that turns aggregates passed in registers into scalars. It takes and leaves ordinary IR, in or out of
    /// SSA. It runs exactly once, after all passes that look across functions, and is best followed by scalar
    /// replacement.
    Stage callingConvention();

    /// The stages, in order, that take a function in SSA, after [#callingConvention], to finished machine code.
    ///
    /// A target lists the shared passes among its own, in this order:
    ///
    /// 1. Its own expansion of `va_arg`, then `SplitWideIntegers`, `FreezeProbabilities` and `LowerSwitches`.
    ///    That leaves no `va_arg` and no `i128`, and each `switch` is a jump table: its operand is an `i64` from
    ///    0 to the last case's `high`, and the values between cases go to successor 0.
    /// 2. Selection.
    /// 3. `RegisterAllocator`, then the frame.
    /// 4. `BlockLayout`, which orders blocks and may repeat small ones, but never changes a terminator's sense:
    ///    the emitter inverts a branch or omits a jump. `BlockLayout.alignedBlocks` says which to align.
    /// 5. Peepholes.
    List<Stage> stages();

    /// Encodes a function that has been through all the [#stages].
    FunctionCode encode(Function function);

    /// The same as [#encode], as text for the system assembler: what follows the function's own label.
    default FunctionAssembly assembly(Function function) {
        return assembly(function, (_, _) -> {});
    }

    /// Also tells where the text came from.
    ///
    /// @param origins hears each instruction in turn, with the offset in the text at which its lines start
    FunctionAssembly assembly(Function function, ObjIntConsumer<Instruction> origins);
}
