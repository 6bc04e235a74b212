package dev.whet.opt.local;

import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Lanes;
import org.jspecify.annotations.Nullable;

/// The few identities of vectors that C's casts and subscripts call for. The rule files see only scalars.
final class VectorAlgebra {
    private VectorAlgebra() {}

    /// A simpler value for the result of an instruction in SSA, or null.
    static @Nullable Value simplify(Instruction instruction) {
        Instruction source = instruction.operand(0).definition();
        if (source == null || source.type().isWide()) return null;
        if (instruction.op() == Op.BITCAST
                && source.op() == Op.BITCAST
                && source.operand(0).type().isVector()) {
            return Builder.before(instruction).bitcast(source.operand(0), instruction.type());
        }
        return instruction.op() == Op.EXTRACT_LANE ? lane(source, instruction.immediate()) : null;
    }

    private static @Nullable Value lane(Instruction vector, int index) {
        Instruction link = vector;
        for (int i = 0; link != null && i < vector.type().lanes(); i++) {
            if (link.op() == Op.SPLAT) return link.operand(0);
            if (link.op() != Op.INSERT_LANE) return null;
            if (link.immediate() == index) return link.operand(1);
            if (link.operand(0) instanceof Constant rest) return Lanes.get(rest, index);
            link = link.operand(0).definition();
        }
        return null;
    }
}
