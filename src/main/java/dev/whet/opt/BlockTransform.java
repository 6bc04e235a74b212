package dev.whet.opt;

import dev.whet.analysis.Liveness;
import dev.whet.ir.Block;
import java.util.ArrayList;
import java.util.List;

/// Rewrites a function block by block, as a peephole optimizer does: it reads each block of the old graph and says what
/// the matching block of the new one holds. The old graph stays whole until the last block has been read, so its
/// definitions, uses and liveness can be asked about throughout. [#toPass] makes a pass of it.
@FunctionalInterface
public interface BlockTransform {
    /// Puts in `out` all that the new block holds: the old one's phis first, and a terminator last.
    void transform(Block block, NewBlock out);

    default Pass toPass() {
        return (function, context) -> {
            var liveness = Liveness.of(function);
            List<NewBlock> graph = new ArrayList<>();
            for (Block block : function.blocks()) {
                graph.add(new NewBlock(block, liveness, context.remarks()));
                transform(block, graph.getLast());
            }
            graph.forEach(NewBlock::install);
            graph.forEach(NewBlock::dropEdges);
            function.removeUnreachableBlocks();
        };
    }
}
