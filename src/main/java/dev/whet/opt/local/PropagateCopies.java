package dev.whet.opt.local;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;

/// Local copy propagation: within a block, reads the source of a copy for as long as neither side has been assigned.
///
///     b = copy a; c = add b, 1     =>     b = copy a; c = add a, 1
///
/// The copy stays, for dead-code elimination to judge. Works in or out of SSA.
public final class PropagateCopies implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        for (Block block : function.blocks()) {
            BlockCopies copies = new BlockCopies();
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (copies.substitute(instruction, _ -> true)) {
                    context.remarks().applied(instruction, "reads the source of a copy");
                }
                copies.pass(instruction);
            }
        }
    }
}
