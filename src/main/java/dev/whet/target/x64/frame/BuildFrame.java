package dev.whet.target.x64.frame;

import dev.whet.analysis.IntList;
import dev.whet.debug.DebugInfo;
import dev.whet.debug.Subprogram;
import dev.whet.ir.Block;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.target.x64.isa.Pseudo;
import java.util.ArrayList;
import java.util.List;

/// Lays out the frame of allocated code, and puts the prologue on just the paths that need it.
///
///     if (n < 2) return n; return fib(n - 1) + fib(n - 2);     // the first return pushes nothing
///
/// A block needs the frame if it calls, or touches a slot or a callee-saved register. That block and all that it leads
/// to are *framed*, and the prologue goes on each edge into that region: shrink-wrapping, after Chow ("Minimizing
/// Register Usage Penalty at Procedure Calls", 1988). No edge leaves the region, so no path meets two prologues.
public final class BuildFrame implements Pass {
    private static final int MAX_PROLOGUES = 3;

    @Override
    public void run(Function function, PassContext context) {
        Frame frame = Frame.of(function);
        FrameNeeds needs = new FrameNeeds(function);
        if (!frame.hasFramePointer()) new ExposeEarlyExits(function, needs).run();

        boolean[] framed = new boolean[function.blockCount()];
        for (Block block : function.blocks()) {
            framed[block.id()] = needs.record(block);
        }
        Subprogram described = DebugInfo.subprogramOf(function);
        if (described != null) described.slots().forEach(needs::record);
        frame.layOut(needs.slots(), needs.calleeSaved(), needs.calls());
        if (frame.savedRegisters().isEmpty() && frame.allocatedSize() == 0) return;

        extendToSuccessors(function, framed);
        List<Edge> entrances = entrances(function, framed);
        if (framed[0]
                || frame.startsOnEntry()
                || (described != null && described.isSteppable())
                || entrances.size() > MAX_PROLOGUES) {
            addPrologue(function.entry());
            return;
        }
        for (Edge edge : entrances) {
            addPrologue(edge.target().predecessorCount() == 1 ? edge.target() : edge.split());
        }
    }

    private static void extendToSuccessors(Function function, boolean[] framed) {
        IntList work = new IntList();
        for (int id = 0; id < framed.length; id++) {
            if (framed[id]) work.add(id);
        }
        while (!work.isEmpty()) {
            Block block = function.blocks().get(work.pop());
            for (int i = 0; i < block.successorCount(); i++) {
                int id = block.successor(i).id();
                if (!framed[id]) work.add(id);
                framed[id] = true;
            }
        }
    }

    private static List<Edge> entrances(Function function, boolean[] framed) {
        List<Edge> entrances = new ArrayList<>();
        for (Block block : function.blocks()) {
            if (framed[block.id()]) continue;
            for (int i = 0; i < block.successorCount(); i++) {
                if (framed[block.successor(i).id()]) entrances.add(block.outEdge(i));
            }
        }
        return entrances;
    }

    private static void addPrologue(Block block) {
        Instruction prologue = new Instruction(Pseudo.PROLOGUE, null);
        prologue.setPosition(block.firstAfterPhis().position());
        block.prepend(prologue);
    }
}
