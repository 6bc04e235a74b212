package dev.whet.codegen.alloc;

import dev.whet.codegen.RegisterFile;
import dev.whet.ir.Function;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;

/// Runs an allocator and, when the context asks for checks, has [AllocationChecker] prove that every instruction still
/// reads the values that it did.
public record CheckedAllocator(Pass allocator, RegisterFile registers) implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        function.removeUnreachableBlocks();
        AllocationChecker checker = context.checking() ? new AllocationChecker(function, registers) : null;
        allocator.run(function, context);
        if (checker != null) {
            checker.check();
        }
    }
}
