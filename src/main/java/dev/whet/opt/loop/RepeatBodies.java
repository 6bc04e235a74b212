package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Frequencies;
import dev.whet.analysis.Heat;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.RegionCopier;
import dev.whet.opt.SsaRepair;
import dev.whet.opt.global.SimplifyControlFlow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Partial unrolling: runs a small counted loop four iterations at a time, with one test for the four (Dongarra and
/// Hinds, "Unrolling Loops in FORTRAN", 1979).
///
///     do body while more     =>     repeat (iterations - 1) / 4 times: body; body; body; body
///                                   do body while more
///
/// The count shows that the copies' own tests would all pass. The original loop always runs at least the last
/// iteration, so it alone leads out.
public final class RepeatBodies implements Pass {
    private static final int COPIES = 4;
    private static final int MAX_SIZE = 14;
    /// The usual estimate for a loop is a little more than this.
    private static final float MIN_ESTIMATED_ITERATIONS = 6;

    private static final float MIN_MEASURED_ITERATIONS = 16;

    @Override
    public void run(Function function, PassContext context) {
        if (Loops.of(function).innermostFirst().isEmpty()) {
            return;
        }
        List<CountedLoop> chosen = new ArrayList<>();
        for (Loop loop : LoopEdits.addPreheaders(function).innermostFirst()) {
            CountedLoop counted = CountedLoop.of(loop);
            if (counted != null && isSmall(loop) && runsLong(loop)) {
                chosen.add(counted);
            }
        }
        // All counts come first, while the function is still in SSA.
        List<Register> groups = new ArrayList<>();
        for (CountedLoop counted : chosen) {
            Builder builder = Builder.before(LoopEdits.endOfPreheader(counted.loop()));
            groups.add(builder.binary(Op.UDIV, counted.emitRepeats(builder), COPIES));
        }
        for (int i = 0; i < chosen.size(); i++) {
            context.remarks()
                    .applied(chosen.get(i).loop().header().terminator(), "repeated the loop's body %d times", COPIES);
            repeat(chosen.get(i), groups.get(i));
        }
        if (!chosen.isEmpty()) {
            SsaRepair.run(function);
            SimplifyControlFlow.simplify(function);
        }
    }

    private static boolean isSmall(Loop loop) {
        int size = 0;
        for (Block block : loop.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                size += switch (instruction.op()) {
                    case PHI, JUMP, PTRADD, TRUNC -> 0;
                    case CALL, SWITCH -> MAX_SIZE + 1;
                    default -> 1;
                };
            }
            if (!RegionCopier.canCopy(block)) {
                return false;
            }
        }
        return size <= MAX_SIZE;
    }

    private static boolean runsLong(Loop loop) {
        Block header = loop.header();
        Frequencies frequencies = Frequencies.of(header.function());
        float iterations = frequencies.of(header) / frequencies.of(requireNonNull(loop.entryEdge()));
        return Heat.isMeasured(header.function())
                ? Heat.isHot(header) && iterations >= MIN_MEASURED_ITERATIONS
                : iterations >= MIN_ESTIMATED_ITERATIONS;
    }

    private static void repeat(CountedLoop counted, Register groups) {
        Loop loop = counted.loop();
        Edge entry = requireNonNull(loop.entryEdge());
        Block latch = requireNonNull(loop.backEdge()).source();
        Block tester = counted.condition().exit().source();
        int stay = 1 - counted.condition().exit().successorIndex();

        Edge onward = forkOn(groups, entry);
        Block first = null;
        for (int i = 0; i < COPIES; i++) {
            Map<Block, Block> copies = RegionCopier.copy(loop.blocks(), List.of(onward));
            requireNonNull(copies.get(tester)).keepOnlySuccessor(stay);
            first = first == null ? copies.get(loop.header()) : first;
            onward = requireNonNull(copies.get(latch)).outEdge(0);
        }
        Builder builder = Builder.before(onward.source().terminator());
        builder.assign(groups, builder.binary(Op.ADD, groups, -1));
        RegionCopier.leadToCopy(forkOn(groups, onward), requireNonNull(first));
    }

    /// Turns a jump into a branch that takes its edge if groups are left, and else a new edge to the same place.
    private static Edge forkOn(Register groups, Edge jump) {
        Instruction terminator = jump.source().terminator();
        terminator.become(Op.BRANCH, Builder.before(terminator).binary(Op.NE, groups, 0));
        jump.source().addSuccessorLike(jump);
        jump.setWeight(0);
        return jump;
    }
}
