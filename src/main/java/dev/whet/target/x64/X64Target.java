package dev.whet.target.x64;

import dev.whet.analysis.CostModel;
import dev.whet.codegen.RegisterFile;
import dev.whet.codegen.Target;
import dev.whet.codegen.alloc.CheckedAllocator;
import dev.whet.codegen.alloc.RegisterAllocator;
import dev.whet.codegen.layout.BlockLayout;
import dev.whet.codegen.lower.FreezeProbabilities;
import dev.whet.codegen.lower.LowerSwitches;
import dev.whet.codegen.lower.SplitWideIntegers;
import dev.whet.codegen.object.FunctionAssembly;
import dev.whet.codegen.object.FunctionCode;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.target.x64.abi.ExpandVaArg;
import dev.whet.target.x64.abi.LowerAggregates;
import dev.whet.target.x64.asm.Assembler;
import dev.whet.target.x64.asm.BinaryAssembler;
import dev.whet.target.x64.asm.TextAssembler;
import dev.whet.target.x64.cpu.Processor;
import dev.whet.target.x64.emit.FunctionEmitter;
import dev.whet.target.x64.frame.BuildFrame;
import dev.whet.target.x64.frame.ClearUpperHalves;
import dev.whet.target.x64.isa.Linking;
import dev.whet.target.x64.lower.Legalize;
import dev.whet.target.x64.lower.LowerStackArguments;
import dev.whet.target.x64.peephole.ApplyPeepholes;
import dev.whet.target.x64.select.SelectInstructions;
import java.util.List;
import java.util.function.ObjIntConsumer;

/// Position-independent code for x86-64 under the System V ABI, as on Linux.
public final class X64Target implements Target {
    private final Processor processor;
    private final CostModel costs;

    public X64Target() {
        this(Processor.BASELINE);
    }

    public X64Target(Processor processor) {
        this.processor = processor;
        this.costs = new X64Costs(processor);
    }

    @Override
    public CostModel costs() {
        return costs;
    }

    @Override
    public Stage callingConvention() {
        return new Stage(
                "convention",
                "turn aggregates that are passed in registers into scalars",
                new LowerAggregates(processor));
    }

    @Override
    public List<Stage> stages() {
        RegisterFile registers = new X64Registers();
        return List.of(
                new Stage("va-arg", "expand va_arg", new ExpandVaArg()),
                new Stage("wide-integers", "split i128 values into pairs", new SplitWideIntegers()),
                new Stage("probabilities", "fix each branch's estimated probability", new FreezeProbabilities()),
                new Stage("switches", "turn switches into tables, bit tests and branches", new LowerSwitches()),
                new Stage("stack-arguments", "pass in memory what registers cannot hold", new LowerStackArguments()),
                new Stage("legalize", "expand operations that x86-64 lacks", new Legalize(processor)),
                new Stage("select", "choose machine instructions", new SelectInstructions(processor)),
                new Stage(
                        "allocate",
                        "assign registers and spill slots",
                        new CheckedAllocator(new RegisterAllocator(registers), registers)),
                new Stage("frame", "lay out the frame and place its prologue", new BuildFrame()),
                new Stage("layout", "order blocks so that likely paths run straight on", new BlockLayout()),
                new Stage("peephole", "improve adjacent instructions by rules", new ApplyPeepholes()),
                new Stage("upper-halves", "end 256-bit code before calls and returns", new ClearUpperHalves()));
    }

    @Override
    public FunctionCode encode(Function function) {
        BinaryAssembler assembler = new BinaryAssembler();
        emit(function, assembler);
        return assembler.finish();
    }

    @Override
    public FunctionAssembly assembly(Function function, ObjIntConsumer<Instruction> origins) {
        TextAssembler assembler = new TextAssembler(Linking.labelPrefix(function), origins);
        emit(function, assembler);
        return assembler.finish();
    }

    private void emit(Function function, Assembler assembler) {
        if (ClearUpperHalves.foundWideVectors(function)) assembler.preferVex();
        FunctionEmitter.emit(function, assembler);
    }
}
