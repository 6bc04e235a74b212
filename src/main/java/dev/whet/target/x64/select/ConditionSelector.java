package dev.whet.target.x64.select;

import static dev.whet.target.x64.select.Input.immediate;
import static dev.whet.target.x64.select.Selection.exact;
import static dev.whet.target.x64.select.Selection.wide;

import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.X64;
import org.jspecify.annotations.Nullable;

/// Selects comparisons and what consumes them: branches, integer selects and truth values.
///
/// Condition codes do not outlive the next arithmetic, so a comparison is done again directly before each consumer.
final class ConditionSelector {
    private final Selection code;
    private final IntegerSelector integers;
    private final X87Selector x87;
    /// How many definitions the current condition has looked through.
    private int absorbed;

    ConditionSelector(Selection code, IntegerSelector integers, X87Selector x87) {
        this.code = code;
        this.integers = integers;
        this.x87 = x87;
    }

    void branch(Instruction branch) {
        code.emit(Pseudo.BRANCH, Type.VOID, test(branch.operand(0)), Type.VOID);
    }

    Register comparison(Instruction comparison) {
        absorbed = 0;
        return truth(compare(comparison, true));
    }

    /// Matches `x + (a < b)` and `x - (a < b)` on unsigned `a` and `b`, where the truth value is the carry flag.
    @Nullable
    Register withCarry(Instruction sum) {
        boolean adds = sum.op() == Op.ADD;
        int position = adds && carryIn(sum.operand(1)) == null ? 0 : 1;
        Instruction carry = carryIn(sum.operand(position));
        if (carry == null) return null;
        Value rest = sum.operand(1 - position);
        Instruction inner = code.sole(rest, sum.op());
        Input first = code.register(inner == null ? rest : inner.operand(0));
        Input second = inner == null ? immediate(0) : code.anywhere(inner.operand(1));
        int lesser = carry.op() == Op.ULT ? 0 : 1;
        Input left = code.register(carry.operand(lesser));
        code.perform(
                X64.CMP, exact(carry.operand(0).type()), left, code.registerOrImmediate(carry.operand(1 - lesser)));
        return code.compute(adds ? X64.ADC : X64.SBB, wide(sum.type()), first, second);
    }

    private @Nullable Instruction carryIn(Value value) {
        Instruction definition = code.sole(value);
        // An extension that costs nothing has become a copy.
        if (definition != null && (definition.op() == Op.ZEXT || definition.op() == Op.COPY)) {
            definition = code.sole(definition.operand(0));
        }
        return definition != null && (definition.op() == Op.ULT || definition.op() == Op.UGT) ? definition : null;
    }

    Register select(Instruction select) {
        Type type = wide(select.type());
        Value ifTrue = select.operand(1);
        Value ifFalse = select.operand(2);
        if (ifTrue instanceof Constant one && ifFalse instanceof Constant other && one.fitsInt() && other.fitsInt()) {
            long step = one.low() - other.low();
            if (Math.abs(step) == 1) return selectNeighbours(select.operand(0), step, other, one, type);
        }
        boolean keepTrue = isBetterKept(ifTrue, ifFalse);
        Input kept = code.register(keepTrue ? ifTrue : ifFalse);
        Value moved = keepTrue ? ifFalse : ifTrue;
        Input other = code.registerOrMemory(moved);
        Condition condition = test(select.operand(0));
        if (keepTrue) condition = condition.negated();
        if (!condition.isCompound()) return move(condition, type, kept, other);
        if (other.isMemory()) other = Input.of(code.compute(X64.MOV, type, other));
        Input usual = condition == Condition.ORDERED_E ? other : kept;
        Input unequal = condition == Condition.ORDERED_E ? kept : other;
        return move(Condition.P, type, Input.of(move(Condition.NE, type, usual, unequal)), unequal);
    }

    /// `cmov` overwrites the value that it otherwise keeps, which is best a loop's variable, or else one that dies.
    private boolean isBetterKept(Value candidate, Value rival) {
        return keepingScore(candidate) > keepingScore(rival);
    }

    private int keepingScore(Value value) {
        if (code.isInMemory(value)) return -1;
        if (!(value instanceof Register register)) return 1;
        return register.definedBy(Op.PHI) != null ? 3 : register.hasOneUse() ? 2 : 0;
    }

    private Register selectNeighbours(Value choice, long step, Constant ifFalse, Constant ifTrue, Type type) {
        Condition condition = test(choice);
        if (ifFalse.isZero() && step < 0) {
            return code.compute(X64.NEG, type, Input.of(truth(condition, type)));
        }
        Constant lower = step > 0 ? ifFalse : ifTrue;
        Register truth = truth(step > 0 ? condition : condition.negated(), type);
        return lower.isZero() ? truth : code.compute(X64.ADD, type, Input.of(truth), Input.of(lower));
    }

    private Register move(Condition condition, Type type, Input kept, Input other) {
        return code.emit(X64.CMOV, type, condition, type, kept, other).result();
    }

    private Register truth(Condition condition) {
        return truth(condition, Type.I32);
    }

    private Register truth(Condition condition, Type type) {
        if (!condition.isCompound()) {
            return code.emit(Pseudo.TRUTH, Type.I32, condition, type).result();
        }
        boolean equal = condition == Condition.ORDERED_E;
        Input zero = Input.of(truth(equal ? Condition.E : Condition.NE));
        Input parity = Input.of(truth(equal ? Condition.NP : Condition.P));
        return code.computeAs(type, equal ? X64.AND : X64.OR, Type.I32, zero, parity);
    }

    /// Sets the condition codes, and gives the condition that then means that the integer is not zero.
    private Condition test(Value value) {
        absorbed = 0;
        Instruction definition = value.definition();
        if (definition != null && definition.op().isComparison() && isWorthRepeating(definition)) {
            return compare(definition, definition.result().hasOneUse());
        }
        return testNotZero(value, true);
    }

    /// One that was moved out of the loop would tie up two registers there, instead of one.
    private boolean isWorthRepeating(Instruction comparison) {
        return code.isInThisLoop(comparison)
                || (comparison.op().isIntegerComparison() && comparison.operand(1) instanceof Constant);
    }

    /// @param last whether the comparison dies here, so that its operands' definitions may be absorbed
    private Condition compare(Instruction comparison, boolean last) {
        Op op = comparison.op();
        Value left = comparison.operand(0);
        Value right = comparison.operand(1);
        if (!op.isIntegerComparison()) return compareFloats(op, left, right, last);
        // One order for each pair lets a later comparison of the same values reuse the condition codes.
        boolean descending =
                left instanceof Register first && right instanceof Register second && first.id() > second.id();
        if (descending || (left instanceof Constant && !(right instanceof Constant))) {
            return compareIntegers(op.swapped(), right, left, last);
        }
        return compareIntegers(op, left, right, last);
    }

    private Condition compareIntegers(Op op, Value left, Value right, boolean last) {
        Type type = exact(left.type());
        if (right instanceof Constant constant && constant.fitsInt()) {
            if (constant.isZero() && op == Op.NE) return testNotZero(left, last);
            if (constant.isZero() && op == Op.EQ) return testNotZero(left, last).negated();
            return compareWithConstant(op, left, constant, last);
        }
        if (last && code.foldableLoad(left) != null) {
            code.perform(X64.CMP, type, code.exactRegisterOrMemory(left), code.register(right));
        } else {
            Input first = code.register(left);
            code.perform(X64.CMP, type, first, last ? code.exactRegisterOrMemory(right) : code.register(right));
        }
        return Condition.of(op);
    }

    private Condition compareWithConstant(Op op, Value left, Constant right, boolean last) {
        Instruction extension = last ? code.sole(left) : null;
        if (extension != null && comparesNarrow(op, extension, right)) {
            Value narrow = extension.operand(0);
            return compareWithConstant(op, narrow, Constant.of(narrow.type(), right.low()), true);
        }
        Input operand = last ? code.exactRegisterOrMemory(left) : code.register(left);
        code.perform(X64.CMP, exact(left.type()), operand, Input.of(right));
        // The sign alone decides these, and arithmetic may have set it already.
        if (right.isZero() && op == Op.SLT) return Condition.S;
        if (right.isZero() && op == Op.SGE) return Condition.NS;
        return Condition.of(op);
    }

    /// Whether comparing before an extension gives the same answer as after it.
    private static boolean comparesNarrow(Op op, Instruction extension, Constant constant) {
        if (extension.op() != Op.SEXT && extension.op() != Op.ZEXT) return false;
        Constant narrow = Constant.of(extension.operand(0).type(), constant.low());
        // A 16-bit constant in an instruction stalls the decoders of many processors.
        if (narrow.type() == Type.I16 && narrow.low() != (byte) narrow.low()) return false;
        if (extension.op() == Op.SEXT) return narrow.low() == constant.low();
        boolean signed = op == Op.SLT || op == Op.SLE || op == Op.SGT || op == Op.SGE;
        return !signed && narrow.unsigned() == constant.low();
    }

    private Condition testNotZero(Value value, boolean last) {
        Instruction definition = last && absorbed++ < Selection.MAX_CHAIN ? code.sole(value) : null;
        if (definition != null) {
            Op op = definition.op();
            if (op.isComparison()) return compare(definition, true);
            if (op == Op.ZEXT || op == Op.SEXT) return testNotZero(definition.operand(0), true);
            if (op == Op.AND) return testBits(definition.operand(0), definition.operand(1));
        }
        return compareWithConstant(Op.NE, value, Constant.zero(value.type()), last);
    }

    private Condition testBits(Value left, Value right) {
        if (left instanceof Constant && right instanceof Register) return testBits(right, left);
        Type type = exact(left.type());
        if (type.bytes() >= Integer.BYTES && (testsOneBit(left, right, type) || testsOneBit(right, left, type))) {
            return Condition.B;
        }
        if (right instanceof Constant mask) return testMask(left, mask.unsigned(), type);
        boolean swap = code.foldableLoad(right) != null;
        code.perform(
                X64.TEST, type, code.exactRegisterOrMemory(swap ? right : left), code.register(swap ? left : right));
        return Condition.NE;
    }

    /// Matches `(bits >> n) & 1` and `(1 << n) & bits`, and puts that bit in the carry flag.
    private boolean testsOneBit(Value shifted, Value other, Type type) {
        Instruction shift = code.sole(shifted);
        if (shift == null || shift.operandCount() != 2 || !(shift.operand(1) instanceof Register place)) return false;
        boolean down = (shift.op() == Op.LSHR || shift.op() == Op.ASHR) && isOne(other);
        if (!down && !(shift.op() == Op.SHL && isOne(shift.operand(0)))) return false;
        code.perform(X64.BT, type, code.register(down ? shift.operand(0) : other), integers.count(place, type));
        return true;
    }

    private static boolean isOne(Value value) {
        return value instanceof Constant constant && constant.is(1);
    }

    private Condition testMask(Value value, long mask, Type type) {
        Instruction extension = code.sole(value);
        if (extension != null && (extension.op() == Op.ZEXT || extension.op() == Op.SEXT)) {
            Value narrow = extension.operand(0);
            if ((mask & ~narrow.type().mask()) == 0) return testMask(narrow, mask, narrow.type());
        }
        if (mask >>> Byte.SIZE == 0) {
            code.perform(X64.TEST, Type.I8, code.exactRegisterOrMemory(value), immediate((byte) mask));
        } else if (mask >>> Integer.SIZE == 0) {
            code.perform(
                    X64.TEST,
                    Type.I32,
                    code.registerOrMemory(value),
                    immediate(Constant.of(Type.I32, mask).low()));
        } else if (Long.bitCount(mask) == 1) {
            code.perform(X64.BT_CONSTANT, type, code.register(value), immediate(Long.numberOfTrailingZeros(mask)));
            return Condition.B;
        } else {
            code.perform(X64.TEST, type, code.registerOrMemory(value), code.registerOrImmediate(Constant.i64(mask)));
        }
        return Condition.NE;
    }

    /// An unordered comparison sets the carry, zero and parity flags, so "above" is the order that a NaN fails.
    private Condition compareFloats(Op op, Value left, Value right, boolean last) {
        if (op == Op.FLT || op == Op.FLE) return compareFloats(op.swapped(), right, left, last);
        Type type = left.type();
        if (type == Type.F80) {
            x87.compare(left, right);
        } else {
            Input first = code.register(left);
            Input second = last || right instanceof Constant ? code.registerOrMemory(right) : code.register(right);
            code.perform(type == Type.F32 ? X64.UCOMISS : X64.UCOMISD, type, first, second);
        }
        return switch (op) {
            case FGT -> Condition.A;
            case FGE -> Condition.AE;
            case FEQ -> left.equals(right) ? Condition.NP : Condition.ORDERED_E;
            case FNE -> left.equals(right) ? Condition.P : Condition.UNORDERED_OR_NE;
            default -> Condition.P;
        };
    }
}
