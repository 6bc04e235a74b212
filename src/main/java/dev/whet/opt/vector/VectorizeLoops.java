package dev.whet.opt.vector;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.CostModel;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.SsaRepair;
import dev.whet.opt.loop.CountedLoop;
import dev.whet.opt.loop.LoopEdits;

/// Runs several iterations of a counted loop at once (Allen and Kennedy, "Automatic Translation of FORTRAN Programs to
/// Vector Form", 1987).
///
///     for i in 0..n: a[i] = b[i] + 1     =>     four at a time while four remain; the original loop does the rest
///
/// The loop is one block that goes through memory element by element. Iterations may share only counters and integer
/// reductions, so floating-point arithmetic keeps its order. Where pointers may overlap too closely, a check in front
/// sends all the work to the original loop.
public final class VectorizeLoops implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        if (Loops.of(function).innermostFirst().isEmpty()
                || !context.costs().widestMove().isVector()) {
            return;
        }
        AliasOracle oracle = new AliasOracle(function);
        boolean changed = false;
        for (Loop loop : LoopEdits.addPreheaders(function).innermostFirst()) {
            if (!loop.isInnermost()) {
                continue;
            }
            Instruction subject = loop.header().terminator();
            try {
                int width = vectorize(loop, oracle, context.costs());
                context.remarks().applied(subject, "vectorized the loop, %d iterations at a time", width);
                changed = true;
            } catch (NotVectorizable refusal) {
                context.remarks().missed(subject, "did not vectorize the loop because %s", refusal.reason());
            }
        }
        function.removeUnreachableBlocks();
        if (changed) {
            SsaRepair.run(function);
        }
    }

    private static int vectorize(Loop loop, AliasOracle oracle, CostModel costs) {
        CountedLoop counted = CountedLoop.of(loop);
        if (counted == null) {
            throw new NotVectorizable("its number of iterations is not known when it starts");
        }
        Block block = counted.onlyBlock();
        if (block == null) {
            throw new NotVectorizable("it has branches");
        }
        LoopBody body = new LoopBody(loop, block);
        if (body.accesses.isEmpty()) {
            throw new NotVectorizable("it does not go through memory");
        }
        new VectorLoop(counted, body, costs).build(oracle, costs);
        return body.width();
    }
}
