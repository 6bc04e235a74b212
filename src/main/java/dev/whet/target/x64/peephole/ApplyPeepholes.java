package dev.whet.target.x64.peephole;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;

/// Drops comparisons whose answer is in the condition codes already, then applies the peephole rules to each block
/// until none matches (McKeeman, "Peephole Optimization", 1965).
public final class ApplyPeepholes implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        new ReuseFlags(function).run();
        MachineRewriter rules = new PeepholeRules(function, context.remarks());
        for (Block block : function.blocks()) {
            Instruction instruction = block.first();
            while (instruction != null) {
                Instruction previous = instruction.previous();
                if (rules.rewrite(instruction)) {
                    // The new code may complete a pattern that starts one instruction earlier.
                    instruction = previous == null ? block.first() : previous;
                } else {
                    instruction = instruction.next();
                }
            }
        }
    }
}
