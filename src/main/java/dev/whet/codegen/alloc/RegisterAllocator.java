package dev.whet.codegen.alloc;

import dev.whet.codegen.Allocation;
import dev.whet.codegen.Placements;
import dev.whet.codegen.RegisterFile;
import dev.whet.ir.Function;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.Remarks;
import java.util.List;

/// Turns selected code into allocated code: a global, priority-driven register allocator in the manner of LLVM's greedy
/// allocator (Olesen, 2011) and regalloc2.
///
/// 1. [LiveRanges] finds where each [Variable] is live, on a [Timeline].
/// 2. [Coalescer] joins variables that phis and tied operands connect into [Web]s.
/// 3. [Assigner] gives each web a register, or splits it into [Interval]s, some of which stay in memory.
/// 4. [SpillSlots] gives those their slots, and [Resolver] finds the moves between intervals.
/// 5. [Rewriter] changes the code, and [RedundantMoves] tidies it.
///
/// [CheckedAllocator] can then prove that every instruction still reads the values that it did.
public final class RegisterAllocator implements Pass {
    private final RegisterFile registers;

    public RegisterAllocator(RegisterFile registers) {
        this.registers = registers;
    }

    @Override
    public void run(Function function, PassContext context) {
        function.removeUnreachableBlocks();
        allocate(function, context.remarks());
    }

    void allocate(Function function, Remarks remarks) {
        Timeline timeline = new Timeline(function);
        Occupancy occupancy = new Occupancy(timeline.length());
        LiveRanges ranges = new LiveRanges(timeline, occupancy);
        List<Web> webs = new Coalescer(timeline, ranges).run();
        RegisterChooser chooser = new RegisterChooser(registers, function, occupancy);
        new Assigner(timeline, ranges, occupancy, chooser).run(webs);
        if (remarks != Remarks.NONE) {
            new SpillRemarks(timeline, registers, webs).report(remarks);
        }

        Allocation allocation = new Allocation(function, registers);
        SpillSlots.assign(webs, allocation);
        for (Web web : webs) {
            web.settle();
        }
        if (remarks != Remarks.NONE) {
            function.attach(Placements.class, PlacementSurvey.of(timeline, webs));
        }
        MoveSites sites = new MoveSites(timeline);
        Resolver resolver = new Resolver(timeline, sites);
        for (Web web : webs) {
            resolver.resolve(web);
        }
        MoveSequencer sequencer = new MoveSequencer(allocation, occupancy, chooser, webs);
        EdgeMoves edges = new EdgeMoves(timeline, occupancy, allocation, sites, sequencer);
        new Rewriter(timeline, ranges, allocation, sites, sequencer, edges).run();
        new RedundantMoves(function, allocation).remove();
        function.attach(Allocation.class, allocation);
        function.setSsa(false);
    }
}
