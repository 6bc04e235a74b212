package dev.whet.opt.local;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import org.jspecify.annotations.Nullable;

/// Local constant folding: carries constants down each block, computes what they decide, and applies the rules.
///
///     a = copy 4; b = mul a, 2; c = mul x, b     =>     a = copy 4; b = copy 8; c = shl x, 3
///
/// Every register keeps its name and its values. Works in or out of SSA; outside it, rules see one instruction only.
public final class FoldConstants implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        Simplifier simplifier = new Simplifier(function, context);
        for (Block block : function.blocks()) {
            BlockCopies copies = new BlockCopies();
            Instruction instruction = block.first();
            while (instruction != null) {
                copies.substitute(instruction, source -> function.isSsa() || !(source instanceof Register));
                Instruction previous = instruction.previous();
                Value simpler = instruction.op() == Op.COPY ? null : simplifier.simplify(instruction);
                if (simpler == null) {
                    copies.pass(instruction);
                    instruction = instruction.next();
                } else {
                    assign(instruction, simpler, previous, context);
                    instruction = previous == null ? block.first() : previous.next();
                }
            }
        }
    }

    /// Puts `value` in the instruction's result. What follows `previous` has just been made by a rule.
    private static void assign(
            Instruction instruction, Value value, @Nullable Instruction previous, PassContext context) {
        Instruction made = instruction.previous();
        if (made != null && made != previous && made.result() == value) {
            Register result = instruction.result();
            instruction.remove();
            made.setResult(result);
        } else {
            if (value instanceof Constant) {
                context.remarks().applied(instruction, "folded to a constant");
            }
            instruction.become(Op.COPY, value);
        }
    }
}
