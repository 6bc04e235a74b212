package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.InductionVariable;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Relation;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A rotated innermost loop whose only exit compares a counter with a bound, so that the number of its iterations can
/// be computed before it starts.
///
/// @param step the counter's constant step
public record CountedLoop(Loop loop, ExitCondition condition, InductionVariable counter, long step) {
    public static @Nullable CountedLoop of(Loop loop) {
        return loop.isInnermost() ? ofAnyDepth(loop) : null;
    }

    /// The same for a loop that may hold others.
    static @Nullable CountedLoop ofAnyDepth(Loop loop) {
        ExitCondition condition = ExitCondition.of(loop);
        if (condition == null
                || loop.exits().size() != 1
                || loop.defines(condition.stays().right())) {
            return null;
        }
        Relation stays = condition.stays();
        for (InductionVariable counter : InductionVariable.allOf(loop)) {
            if ((stays.left().equals(counter.next()) || stays.left().equals(counter.current()))
                    && counter.step() instanceof Constant step
                    && step.fitsInt()
                    && step.type() != Type.I128
                    && reachesBound(counter, step.low(), stays.op())) {
                return new CountedLoop(loop, condition, counter, step.low());
            }
        }
        return null;
    }

    /// Whether the counter moves toward the bound, and can neither jump over it nor wrap round first.
    private static boolean reachesBound(InductionVariable counter, long step, Op stays) {
        // A pointer that passed the end of its object would be undefined.
        boolean isPointer = counter.current().type() == Type.PTR;
        boolean single = Math.abs(step) == 1;
        boolean noSignedWrap = counter.increment().has(Flag.NO_SIGNED_WRAP);
        return switch (step > 0 ? stays : stays.swapped()) {
            case NE -> single || (isPointer && step != 0);
            case SLT -> single || (noSignedWrap && step != 0);
            case SLE -> noSignedWrap && step != 0;
            case ULT -> single || (isPointer && step != 0);
            case ULE -> isPointer && step != 0;
            default -> false;
        };
    }

    /// The block that does all of the loop's work, if there is just one. An empty block may close the loop.
    public @Nullable Block onlyBlock() {
        List<Block> blocks = loop.blocks();
        boolean emptyLatch =
                blocks.size() == 2 && requireNonNull(blocks.getLast().first()).op() == Op.JUMP;
        return blocks.size() == 1 || emptyLatch ? loop.header() : null;
    }

    /// Computes, as an `i64`, how many times the loop goes round again: one less than its iterations.
    public Value emitRepeats(Builder builder) {
        Relation stays = condition.stays();
        Value first = counter.start();
        if (stays.left().equals(counter.next())) {
            first = builder.binary(counter.increment().op(), first, counter.step());
        }
        Value from = asInteger(builder, first);
        Value to = asInteger(builder, stays.right());
        Value span = step > 0 ? builder.binary(Op.SUB, to, from) : builder.binary(Op.SUB, from, to);
        Value distance = builder.resize(span, Type.I64, false);
        Op op = step > 0 ? stays.op() : stays.op().swapped();
        if (op == Op.NE) {
            return builder.binary(Op.UDIV, distance, Math.abs(step));
        }
        if (op == Op.SLT || op == Op.ULT) {
            distance = builder.binary(Op.ADD, distance, -1);
        }
        Value repeats = builder.binary(Op.ADD, builder.binary(Op.UDIV, distance, Math.abs(step)), 1);
        return builder.select(builder.binary(stays.op(), first, stays.right()), repeats, Constant.i64(0));
    }

    private static Value asInteger(Builder builder, Value value) {
        return value.type() == Type.PTR ? builder.bitcast(value, Type.I64) : value;
    }

    /// Computes a variable's value after a number of iterations, which is an `i64`.
    public static Value emitValueAfter(Builder builder, InductionVariable variable, Value iterations) {
        Value count = builder.resize(iterations, variable.step().type(), false);
        return builder.binary(
                variable.increment().op(), variable.start(), builder.binary(Op.MUL, count, variable.step()));
    }
}
