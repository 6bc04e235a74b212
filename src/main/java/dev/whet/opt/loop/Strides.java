package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.InductionVariable;
import dev.whet.analysis.Loop;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.HashMap;
import java.util.Map;

/// Reads a loop's 64-bit values and pointers as linear functions of the iteration number.
public final class Strides {
    /// The stride of a value that does not move by a constant.
    static final long IRREGULAR = Long.MIN_VALUE;

    private static final int MAX_DEPTH = 8;

    private final Loop loop;
    private final Map<Register, InductionVariable> variables = new HashMap<>();

    public Strides(Loop loop) {
        this.loop = loop;
        for (InductionVariable variable : InductionVariable.allOf(loop)) {
            variables.put(variable.current(), variable);
        }
    }

    /// How much the value grows from one iteration to the next, or [#IRREGULAR].
    public long of(Value value) {
        return strideOf(value, 0);
    }

    private long strideOf(Value value, int depth) {
        if (!loop.defines(value)) {
            return 0;
        }
        Instruction operation = requireNonNull(value.definition());
        if (operation.isPhi()) {
            InductionVariable variable = variables.get(operation.result());
            return variable != null && variable.step() instanceof Constant step ? step.low() : IRREGULAR;
        }
        Op op = operation.op();
        if (depth == MAX_DEPTH || (op != Op.ADD && op != Op.PTRADD && op != Op.SUB && op != Op.MUL && op != Op.SHL)) {
            return IRREGULAR;
        }
        long left = strideOf(operation.operand(0), depth + 1);
        if (op == Op.MUL || op == Op.SHL) {
            if (left == IRREGULAR || !(operation.operand(1) instanceof Constant factor)) {
                return IRREGULAR;
            }
            return op == Op.MUL ? left * factor.low() : left << factor.low();
        }
        long right = strideOf(operation.operand(1), depth + 1);
        if (left == IRREGULAR || right == IRREGULAR) {
            return IRREGULAR;
        }
        return op == Op.SUB ? left - right : left + right;
    }

    /// Computes what a value with a regular stride is in the first iteration.
    public Value emitFirst(Builder builder, Value value) {
        if (!loop.defines(value)) {
            return value;
        }
        Instruction operation = requireNonNull(value.definition());
        if (operation.isPhi()) {
            return requireNonNull(variables.get(operation.result())).start();
        }
        return builder.binary(
                operation.op(), emitFirst(builder, operation.operand(0)), emitFirst(builder, operation.operand(1)));
    }

    /// Computes the address that a load or store with a regular stride touches first.
    public Value emitFirstAddress(Builder builder, Instruction access) {
        return builder.offset(emitFirst(builder, access.operand(0)), access.immediate());
    }
}
