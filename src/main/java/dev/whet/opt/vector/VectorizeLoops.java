package dev.whet.opt.vector;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.CostModel;
import dev.whet.analysis.Heat;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Type;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.SsaRepair;
import dev.whet.opt.loop.CountedLoop;
import dev.whet.opt.loop.LoopEdits;
import java.util.List;

/// Runs several iterations of a counted loop at once (Allen and Kennedy, "Automatic Translation of FORTRAN Programs to
/// Vector Form", 1987).
///
///     for i in 0..n: a[i] = b[i] + 1     =>     four at a time while four remain; the original loop does the rest
///
/// The loop is one block that goes through memory element by element. Iterations may share only counters and integer
/// reductions, so floating-point arithmetic keeps its order. Where pointers may overlap too closely, a check in front
/// sends all the work to the original loop.
public final class VectorizeLoops implements Pass {
    private static final double LEAVING = 0.3;

    @Override
    public void run(Function function, PassContext context) {
        Type widest = context.costs().widestVector();
        if (Loops.of(function).innermostFirst().isEmpty() || !widest.isVector()) {
            return;
        }
        // What wide vectors leave over may still fill narrow ones.
        if (widest.isWide()) {
            vectorizeAll(function, true, context);
        }
        vectorizeAll(function, false, context);
    }

    private static void vectorizeAll(Function function, boolean wide, PassContext context) {
        AliasOracle oracle = new AliasOracle(function);
        boolean changed = false;
        List<Loop> loops = LoopEdits.addPreheaders(function).innermostFirst();
        double[] iterations = Heat.iterations(loops);
        for (int i = 0; i < loops.size(); i++) {
            Loop loop = loops.get(i);
            if (!loop.isInnermost() || isVectorized(loop)) {
                continue;
            }
            Instruction subject = loop.header().terminator();
            try {
                int width = vectorize(loop, iterations[i], wide, oracle, context.costs());
                context.remarks().applied(subject, "vectorized the loop, %d iterations at a time", width);
                changed = true;
            } catch (NotVectorizable refusal) {
                if (!wide) {
                    context.remarks().missed(subject, "did not vectorize the loop because %s", refusal.reason());
                }
            }
        }
        function.removeUnreachableBlocks();
        if (changed) {
            SsaRepair.run(function);
        }
    }

    private static boolean isVectorized(Loop loop) {
        for (Instruction instruction = loop.header().first(); instruction != null; instruction = instruction.next()) {
            if (instruction.type().isVector()) {
                return true;
            }
        }
        return false;
    }

    private static int vectorize(Loop loop, double iterations, boolean wide, AliasOracle oracle, CostModel costs) {
        CountedLoop counted = CountedLoop.of(loop);
        if (counted == null) {
            throw new NotVectorizable("its number of iterations is not known when it starts");
        }
        Block block = counted.onlyBlock();
        if (block == null) {
            throw new NotVectorizable("it has branches");
        }
        LoopBody body = new LoopBody(loop, block, wide);
        if (body.accesses.isEmpty()) {
            throw new NotVectorizable("it does not go through memory");
        }
        if (iterations < body.width()) {
            throw new NotVectorizable(iterations == 0 ? "it never ran in the profile" : "it was short in the profile");
        }
        new VectorLoop(counted, body, costs).build(oracle, costs);
        // The scalar loop now only mops up.
        for (int i = 0; i < block.successorCount(); i++) {
            block.outEdge(i)
                    .setWeight(Heat.weight(
                            block.outEdge(i).equals(counted.condition().exit()) ? LEAVING : 1 - LEAVING));
        }
        return body.width();
    }
}
