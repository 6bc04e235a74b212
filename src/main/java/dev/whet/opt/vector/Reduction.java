package dev.whet.opt.vector;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Loop;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// An integer that a loop folds its elements into. Each lane can keep a partial result, since the order does not
/// matter.
///
/// @param next the value that goes round to the phi
/// @param op how two partial results combine: `add`, `and`, `or` or `xor`, or the comparison by which the first wins
record Reduction(Instruction phi, Register next, Op op) {
    static Reduction of(Instruction phi, Loop loop) {
        if (phi.type().isFloat()) {
            throw new NotVectorizable("that would reorder floating-point arithmetic");
        }
        Value next = phi.operand(requireNonNull(loop.backEdge()).index());
        Set<Value> partials = partialResults(phi, loop);
        Op op = phi.type().isInteger() && partials.contains(next) && !next.equals(phi.result())
                ? combiningOp(phi, (Register) next, partials)
                : null;
        if (op == null) {
            throw new NotVectorizable("an iteration needs a value from the one before");
        }
        return new Reduction(phi, (Register) next, op);
    }

    /// The phi's result and all that the loop computes from it.
    private static Set<Value> partialResults(Instruction phi, Loop loop) {
        Set<Value> found = new LinkedHashSet<>(List.of(phi.result()));
        ArrayDeque<Register> pending = new ArrayDeque<>(List.of(phi.result()));
        while (!pending.isEmpty()) {
            for (Use use : pending.pop().uses()) {
                Instruction user = use.user();
                if (!loop.contains(user.block()) || user.equals(phi)) {
                    continue;
                }
                if (!user.op().isPure()) {
                    return Set.of();
                }
                if (found.add(user.result())) {
                    pending.push(user.result());
                }
            }
        }
        return Collections.unmodifiableSet(found);
    }

    private static @Nullable Op combiningOp(Instruction phi, Register next, Set<Value> partials) {
        Extremum extremum = Extremum.of(requireNonNull(next.definition()));
        if (extremum != null) {
            // The phi, the comparison and the select.
            boolean direct =
                    extremum.first().equals(phi.result()) || extremum.second().equals(phi.result());
            return direct && partials.size() == 3 ? extremum.firstWins() : null;
        }
        Op op = null;
        for (Value partial : partials) {
            Instruction step = requireNonNull(partial.definition());
            if (step.equals(phi) || choosesBetweenPartials(step, partials)) {
                continue;
            }
            Op kind = step.op() == Op.SUB ? Op.ADD : step.op();
            if (!step.op().isAssociative() && step.op() != Op.SUB) {
                return null;
            }
            boolean left = partials.contains(step.operand(0));
            boolean right = partials.contains(step.operand(1));
            if (kind == Op.MUL || (op != null && op != kind) || left == right || (right && step.op() == Op.SUB)) {
                return null;
            }
            op = kind;
        }
        return op;
    }

    private static boolean choosesBetweenPartials(Instruction step, Set<Value> partials) {
        return step.op() == Op.SELECT
                && !partials.contains(step.operand(0))
                && partials.contains(step.operand(1))
                && partials.contains(step.operand(2));
    }

    /// What each lane starts from, given the scalar that the loop starts from.
    Value neutral(Value start) {
        return op.isComparison() ? start : Constant.of(phi.type(), op == Op.AND ? -1 : 0);
    }

    /// The partial results in one vector of 128 bits.
    List<Value> fold(VectorBuilder vectors, List<Value> row) {
        List<Value> parts = vectors.halves(row);
        while (parts.size() > 1) {
            List<Value> first = parts.subList(0, parts.size() / 2);
            List<Value> second = parts.subList(parts.size() / 2, parts.size());
            parts = op.isComparison()
                    ? vectors.blend(vectors.compare(op, first, second), first, second)
                    : vectors.zip(op, first, second);
        }
        return parts;
    }

    Value combine(Builder builder, Value first, Value second) {
        Register result = builder.binary(op, first, second);
        return op.isComparison() ? builder.select(result, first, second) : result;
    }
}
