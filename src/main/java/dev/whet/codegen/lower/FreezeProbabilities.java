package dev.whet.codegen.lower;

import dev.whet.analysis.Frequencies;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;

/// Writes each branch's estimated probabilities into its edges. The estimates read comparisons and calls, which
/// selection hides, and it is allocation and layout that need them most.
public final class FreezeProbabilities implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        Frequencies frequencies = Frequencies.of(function);
        for (Block block : function.blocks()) {
            for (int i = 0; block.successorCount() > 1 && i < block.successorCount(); i++) {
                block.outEdge(i).setWeight(frequencies.weight(block.outEdge(i)));
            }
        }
    }
}
