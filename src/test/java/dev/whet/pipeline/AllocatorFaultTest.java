package dev.whet.pipeline;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.analysis.CostModel;
import dev.whet.codegen.RegisterFile;
import dev.whet.codegen.Target;
import dev.whet.codegen.alloc.CheckedAllocator;
import dev.whet.codegen.object.FunctionAssembly;
import dev.whet.codegen.object.FunctionCode;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.opt.Pass;
import dev.whet.source.SourceFile;
import dev.whet.target.x64.X64Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;

/// Verification catches an allocator that gives an instruction the wrong register.
class AllocatorFaultTest {
    private static final class FaultyTarget implements Target {
        private final Target sound = new X64Target();

        @Override
        public List<Stage> stages() {
            List<Stage> stages = new ArrayList<>(sound.stages());
            stages.replaceAll(stage -> stage.pass() instanceof CheckedAllocator(Pass allocator, RegisterFile registers)
                    ? new Stage(stage.name(), "", new CheckedAllocator(spoiled(allocator), registers))
                    : stage);
            return stages;
        }

        private static Pass spoiled(Pass allocator) {
            return (function, context) -> {
                allocator.run(function, context);
                for (Instruction instruction : function.entry().instructions()) {
                    if (instruction.operandCount() == 2 && instruction.operand(1) instanceof Register) {
                        instruction.setOperand(1, instruction.operand(0));
                    }
                }
            };
        }

        @Override
        public CostModel costs() {
            return sound.costs();
        }

        @Override
        public Stage callingConvention() {
            return sound.callingConvention();
        }

        @Override
        public FunctionCode encode(Function function) {
            return sound.encode(function);
        }

        @Override
        public FunctionAssembly assembly(Function function, ObjIntConsumer<Instruction> origins) {
            return sound.assembly(function, origins);
        }
    }

    @Test
    void theFaultIsNamedOnlyWhenVerifying() {
        InternalFault fault = assertThrows(InternalFault.class, () -> compile(true));
        assertTrue(fault.getMessage().contains("stage 'allocate', function 'difference'"), fault.getMessage());
        assertTrue(compile(false).contains("difference:"));
    }

    private static String compile(boolean verify) {
        var file = SourceFile.of("a.c", "int one(void) { return 1; } int difference(int x, int y) { return x - y; }");
        return new Compilation(file, Language.C, new Options().verify(verify), new FaultyTarget(), _ -> {}).assembly();
    }
}
