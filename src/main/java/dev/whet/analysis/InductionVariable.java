package dev.whet.analysis;

import dev.whet.ir.Edge;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.List;

/// A scalar phi in a loop's header that moves by the same amount in every iteration.
///
/// @param increment the `add` or `ptradd` that makes the next iteration's value
public record InductionVariable(Register current, Value start, Value step, Instruction increment) {
    /// The induction variables of an SSA loop that has one way in and one way back.
    public static List<InductionVariable> allOf(Loop loop) {
        Edge entry = loop.entryEdge();
        Edge back = loop.backEdge();
        List<InductionVariable> found = new ArrayList<>();
        if (entry == null || back == null) {
            return found;
        }
        for (Instruction phi = loop.header().first(); phi != null && phi.isPhi(); phi = phi.next()) {
            Instruction increment = phi.operand(back.index()).definition();
            if (increment == null
                    || phi.type().isVector()
                    || (increment.op() != Op.ADD && increment.op() != Op.PTRADD)) {
                continue;
            }
            for (int i = 0; i < 2; i++) {
                Value step = increment.operand(1 - i);
                if (increment.operand(i).equals(phi.result()) && !loop.defines(step)) {
                    found.add(new InductionVariable(phi.result(), phi.operand(entry.index()), step, increment));
                }
            }
        }
        return found;
    }

    /// The value in the next iteration.
    public Register next() {
        return increment.result();
    }
}
