package dev.whet.opt.vector;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Builder;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.loop.Strides;
import java.util.ArrayList;
import java.util.List;

/// The pairs of accesses in a loop that must be far enough apart for several iterations to run at once.
///
/// Vector code makes an earlier instruction's accesses for all its iterations before a later instruction's. That is
/// wrong only if the later one touches what the earlier one will touch a few iterations on.
final class Overlaps {
    private static final int MAX_CHECKS = 12;

    private record Pair(Instruction earlier, Instruction later) {}

    /// All the bytes that an access touches.
    private record Span(Value start, Value end) {}

    private final Strides strides;
    private final int width;
    private final List<Pair> unknown = new ArrayList<>();

    /// @param accesses in program order; each moves by its own size, all the same way, or not at all
    Overlaps(List<Instruction> accesses, Strides strides, int width, AliasOracle oracle) {
        this.strides = strides;
        this.width = width;
        for (int later = 0; later < accesses.size(); later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                study(new Pair(accesses.get(earlier), accesses.get(later)), oracle);
            }
        }
    }

    private void study(Pair pair, AliasOracle oracle) {
        MemoryLocation earlier = MemoryLocation.of(pair.earlier);
        // It is the earlier instruction that overtakes, with the accesses of its next iterations.
        if (pair.earlier.op() == Op.STORE) earlier = earlier.untyped();
        MemoryLocation later = MemoryLocation.of(pair.later);
        if ((pair.earlier.op() == Op.LOAD && pair.later.op() == Op.LOAD)
                || !oracle.mayAlias(earlier.unbounded(), later.unbounded())) {
            return;
        }
        if (earlier.root().equals(later.root())) {
            long distance = (later.offset() - earlier.offset()) * Long.signum(strideOf(pair.earlier));
            if (distance > 0 && distance < width * earlier.size()) {
                throw new NotVectorizable("an iteration depends on memory that a recent one accessed");
            }
        } else if (unknown.add(pair) && unknown.size() > MAX_CHECKS) {
            throw new NotVectorizable("too many of its pointers may overlap");
        }
    }

    /// Computes whether `condition` holds and no pair is too close during that many iterations.
    Value emitCheck(Builder builder, Value condition, Value iterations) {
        Value safe = condition;
        for (Pair pair : unknown) {
            Value earlier = builder.bitcast(strides.emitFirstAddress(builder, pair.earlier), Type.I64);
            Value later = builder.bitcast(strides.emitFirstAddress(builder, pair.later), Type.I64);
            long stride = strideOf(pair.earlier);
            Value apart;
            if (stride == strideOf(pair.later)) {
                Value distance =
                        stride > 0 ? builder.binary(Op.SUB, later, earlier) : builder.binary(Op.SUB, earlier, later);
                apart = builder.binary(Op.UGE, builder.binary(Op.ADD, distance, -1), width * Math.abs(stride) - 1);
            } else {
                Span one = spanOf(builder, pair.earlier, earlier, iterations);
                Span other = spanOf(builder, pair.later, later, iterations);
                apart = builder.binary(
                        Op.OR,
                        builder.binary(Op.ULE, one.end, other.start),
                        builder.binary(Op.ULE, other.end, one.start));
            }
            safe = builder.binary(Op.AND, safe, apart);
        }
        return safe;
    }

    private long strideOf(Instruction access) {
        return strides.of(access.operand(0));
    }

    private Span spanOf(Builder builder, Instruction access, Value first, Value iterations) {
        long stride = strideOf(access);
        Value last =
                builder.binary(Op.ADD, first, builder.binary(Op.MUL, builder.binary(Op.ADD, iterations, -1), stride));
        return new Span(
                stride < 0 ? last : first,
                builder.binary(
                        Op.ADD,
                        stride < 0 ? first : last,
                        MemoryLocation.of(access).size()));
    }
}
