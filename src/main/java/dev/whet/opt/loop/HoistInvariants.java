package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.Frequencies;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.Remarks;

/// Moves a computation out of a loop when every iteration would get the same result (Allen and Cocke, "A Catalogue of
/// Optimizing Transformations", 1971).
///
///     loop: t = mul a, b; use t     =>     t = mul a, b; loop: use t
///
/// The moved instruction runs even if its old place is never reached, so it must be unable to trap, or sure to run in
/// the first iteration anyway. A load moves only if nothing in the loop may write what it reads. Code that runs less
/// often than the loop is entered stays, since it would only take up a register.
public final class HoistInvariants implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        if (Loops.of(function).innermostFirst().isEmpty()) {
            return;
        }
        Loops loops = LoopEdits.addPreheaders(function);
        Frequencies frequencies = Frequencies.of(function);
        AliasOracle oracle = new AliasOracle(function);
        // Inner loops go first, so that a value can climb several levels in one run.
        for (Loop loop : loops.innermostFirst()) {
            LoopEffects effects = new LoopEffects(loop, oracle);
            Instruction place = LoopEdits.endOfPreheader(loop);
            for (Block block : loop.blocks()) {
                if (loop.equals(loops.innermostAround(block))
                        && frequencies.of(block) >= frequencies.of(place.block())) {
                    hoistFrom(block, loop, effects, context.remarks());
                }
            }
        }
    }

    private static void hoistFrom(Block block, Loop loop, LoopEffects effects, Remarks remarks) {
        Instruction instruction = block.firstAfterPhis();
        while (!instruction.isTerminator()) {
            Instruction next = requireNonNull(instruction.next());
            if (isInvariant(instruction, loop, effects)) {
                if (canRunEarly(instruction, effects)) {
                    // Where the program would not have loaded, the memory may have another type.
                    if (instruction.op() == Op.LOAD && !effects.isCertain(instruction)) {
                        instruction.setDetail(instruction.access().untyped());
                    }
                    instruction.moveBefore(LoopEdits.endOfPreheader(loop));
                    remarks.applied(instruction, "moved out of the loop");
                } else {
                    remarks.missed(instruction, "stays in the loop because it may trap");
                }
            }
            instruction = next;
        }
    }

    private static boolean isInvariant(Instruction instruction, Loop loop, LoopEffects effects) {
        if (!instruction.hasResult() || instruction.hasSideEffects()) {
            return false;
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (loop.defines(instruction.operand(i))) {
                return false;
            }
        }
        return switch (instruction.op()) {
            case LOAD -> !effects.mayWrite(MemoryLocation.of(instruction));
            case CALL ->
                instruction.signature().results().size() == 1
                        && !instruction.signature().passesAggregates()
                        && (!instruction.readsMemory() || !effects.writesAnything());
            default -> instruction.op().isPure();
        };
    }

    private static boolean canRunEarly(Instruction instruction, LoopEffects effects) {
        return !instruction.mayTrap()
                || effects.isCertain(instruction)
                || (instruction.op() == Op.LOAD
                        && MemoryLocation.of(instruction).isAlwaysReadable());
    }
}
