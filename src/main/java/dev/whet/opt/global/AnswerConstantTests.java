package dev.whet.opt.global;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.List;

/// Answers `is_constant`, once inlining and constant propagation have had their turn.
///
///     x = is_constant 4; y = is_constant n     =>     x = 1; y = 0
///
/// A program must be right with the answer 0, and 1 is given only for what is certainly constant. The branches that
/// the answers decide go at once, since code that is not meant for its case may not compile or link.
public final class AnswerConstantTests implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        List<Instruction> tests = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction test = block.first(); test != null; test = test.next()) {
                if (test.op() == Op.IS_CONSTANT) tests.add(test);
            }
        }
        if (tests.isEmpty()) return;
        new PropagateConstants().run(function, context);
        for (Instruction test : tests) {
            if (!test.isInBlock()) continue;
            test.replaceWith(Constant.i64(test.operand(0) instanceof Constant ? 1 : 0));
        }
        new PropagateConstants().run(function, context);
        new SimplifyControlFlow().run(function, context);
    }
}
