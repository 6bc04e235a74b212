package dev.whet.target.x64.select;

import dev.whet.ir.Function;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.target.x64.cpu.Processor;

/// Replaces the IR's operations with machine instructions, in place and still in SSA.
///
///     t = shl i, 2; p = ptradd a, t; v = load p; s = add x, v     =>     s = add x, [a + i*4]
///
/// This is maximal munch over the trees that single uses form. It goes from the last use to the first definition: each
/// instruction absorbs what it can of its operands' definitions, and those that are then unused are dropped unselected.
public final class SelectInstructions implements Pass {
    private final Processor processor;

    public SelectInstructions(Processor processor) {
        this.processor = processor;
    }

    @Override
    public void run(Function function, PassContext context) {
        new Preparation(function).run();
        new Selector(function, processor, context.costs()).run();
        new PlaceConstants(function).run();
    }
}
