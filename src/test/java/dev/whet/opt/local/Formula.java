package dev.whet.opt.local;

import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Evaluator;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A snapshot of how a value is computed from a function's parameters. It is evaluated with the strictest reading of
/// the IR: poison spreads through everything but the unchosen side of a `select`.
record Formula(Value value, @Nullable Op op, boolean noSignedWrap, boolean exact, List<Formula> operands) {
    static Formula of(Value value) {
        Instruction definition = value.definition();
        if (definition == null) {
            return new Formula(value, null, false, false, List.of());
        }
        List<Formula> operands =
                Arrays.stream(definition.operands()).map(Formula::of).toList();
        return new Formula(
                value, definition.op(), definition.has(Flag.NO_SIGNED_WRAP), definition.has(Flag.EXACT), operands);
    }

    /// The result, given the arguments by register id, or null if it is poison or the computation traps.
    @Nullable
    Constant evaluate(Constant[] arguments) {
        if (op == null) {
            return value instanceof Register parameter ? arguments[parameter.id()] : (Constant) value;
        }
        Constant first = operands.getFirst().evaluate(arguments);
        if (first != null && op == Op.SELECT) {
            return operands.get(first.isZero() ? 2 : 1).evaluate(arguments);
        }
        Constant last = operands.size() == 1 ? first : operands.getLast().evaluate(arguments);
        if (first == null || last == null) {
            return null;
        }
        Constant result = Evaluator.evaluate(op, value.type(), 0, Module.Rounding.NEAREST, first, last);
        return result == null || isPoison(first, last, result) ? null : result;
    }

    private boolean isPoison(Constant left, Constant right, Constant result) {
        int count = (int) right.low() & (Math.max(32, left.type().bits()) - 1);
        if (noSignedWrap) {
            BigInteger a = BigInteger.valueOf(left.low());
            BigInteger b = BigInteger.valueOf(right.low());
            BigInteger unwrapped = switch (op) {
                case ADD -> a.add(b);
                case SUB -> a.subtract(b);
                case MUL -> a.multiply(b);
                case NEG -> a.negate();
                case SHL -> a.shiftLeft(count);
                default -> throw new AssertionError(op + " cannot be nsw");
            };
            return !unwrapped.equals(BigInteger.valueOf(result.low()));
        }
        return switch (op) {
            case SDIV -> exact && left.low() % right.low() != 0;
            case UDIV -> exact && Long.remainderUnsigned(left.unsigned(), right.unsigned()) != 0;
            case ASHR, LSHR -> exact && Long.numberOfTrailingZeros(left.low()) < count;
            case CLZ, CTZ -> left.isZero();
            default -> false;
        };
    }

    @Override
    public String toString() {
        if (op == null) {
            return value.toString();
        }
        String head = op.mnemonic() + (noSignedWrap ? ".nsw" : "") + (exact ? ".exact" : "") + ":" + value.type();
        return operands.stream().map(Formula::toString).collect(Collectors.joining(" ", "(" + head + " ", ")"));
    }
}
