package dev.whet.opt.local;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.KnownBits;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module.Rounding;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Evaluator;
import dev.whet.opt.Remarks;
import dev.whet.rules.Rewriter;
import org.jspecify.annotations.Nullable;

/// The IR as rules see it: scalars of up to 64 bits, so that a `long` holds any constant. Outside SSA they see nothing
/// of how an operand was computed.
abstract class IrRewriter extends Rewriter<Instruction, Value, Op, Type> {
    // In the order of AlgebraRuleSet.flags.
    private static final int NO_SIGNED_WRAP = 1;
    private static final int EXACT = 2;

    private static final int SEARCH_LIMIT = 4;

    private final Function function;
    private final Remarks remarks;
    private @Nullable Value replacement;
    // Several guards in a row tend to ask about one value.
    private @Nullable Value lastAsked;
    private @Nullable KnownBits lastKnown;

    IrRewriter(Function function, Remarks remarks) {
        this.function = function;
        this.remarks = remarks;
    }

    /// What the first rule that matches a pure instruction makes of it, or null.
    final @Nullable Value rewrite(Instruction instruction) {
        lastAsked = null;
        return remarks.allowsChange() && applyFirst(instruction) ? replacement : null;
    }

    final void replace(String rule, Instruction first, Instruction last, Value value) {
        replacement = value;
        if (remarks != Remarks.NONE) {
            remarks.applied(first, "applied rule %s", rule);
        }
    }

    /// Inserts an operation before `root`, unless it folds to a constant. An extension gives its operand the type
    /// whatever the widths, by truncating or by doing nothing if need be.
    final Value make(Instruction root, Op op, Type type, int flags, Value... operands) {
        Op actual = op;
        if (op == Op.SEXT || op == Op.ZEXT || op == Op.TRUNC) {
            if (operands[0].type() == type) {
                return operands[0];
            }
            actual = operands[0].type().bits() > type.bits() ? Op.TRUNC : op;
        }
        Constant folded = Folding.evaluate(actual, type, 0, function.module(), operands);
        if (folded != null) {
            return folded;
        }
        Instruction made = Builder.before(root).emit(actual, type, operands);
        made.set(Flag.NO_SIGNED_WRAP, (flags & NO_SIGNED_WRAP) != 0);
        made.set(Flag.EXACT, (flags & EXACT) != 0);
        return made.result();
    }

    @Override
    protected final @Nullable Op opcode(Instruction node) {
        return node.type().bits() <= Long.SIZE
                        && node.operandCount() > 0
                        && node.operand(0).type().bits() <= Long.SIZE
                ? node.op()
                : null;
    }

    @Override
    protected final Value operand(Instruction node, int index) {
        return node.operand(index);
    }

    @Override
    protected final Value result(Instruction node) {
        return node.result();
    }

    @Override
    protected final @Nullable Instruction definition(Value value) {
        return function.isSsa() ? value.definition() : null;
    }

    @Override
    protected final @Nullable Instruction next(Instruction node) {
        return node.next();
    }

    @Override
    protected final boolean hasFlag(Instruction node, int bit) {
        return node.has(bit == NO_SIGNED_WRAP ? Flag.NO_SIGNED_WRAP : Flag.EXACT);
    }

    @Override
    protected final boolean isUsedOnce(Instruction node) {
        return hasAtMostLiveUses(node.result(), 1, SEARCH_LIMIT);
    }

    /// Rewriting leaves dead instructions behind until the next sweep, and their uses should not stop a rule.
    private static boolean hasAtMostLiveUses(Register value, int most, int depth) {
        int live = 0;
        int seen = 0;
        for (Use use = value.firstUse(); use != null; use = use.next()) {
            Instruction user = use.user();
            boolean isDead = depth > 0 && user.op().isPure() && hasAtMostLiveUses(user.result(), 0, depth - 1);
            if (++seen > SEARCH_LIMIT || (!isDead && ++live > most)) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected final Type type(Value value) {
        return value.type();
    }

    @Override
    protected final boolean same(Value left, Value right) {
        return left.equals(right);
    }

    @Override
    protected final boolean isConstant(Value value) {
        return value instanceof Constant;
    }

    @Override
    protected final long number(Value constant) {
        return ((Constant) constant).low();
    }

    @Override
    protected final boolean isNumber(Value value, long number) {
        return value instanceof Constant constant && constant.is(number);
    }

    @Override
    protected final boolean isReal(Value value, double real) {
        return value.type().isFloat() && value.equals(real(value.type(), real));
    }

    @Override
    protected final Value constant(@Nullable Type type, long number) {
        return Constant.ofBits(requireNonNull(type), number, 0);
    }

    @Override
    protected final Value real(Type type, double real) {
        return type == Type.F32 ? Constant.f32((float) real) : Constant.f64(real);
    }

    static long width(Value value) {
        return value.type().bits();
    }

    static boolean isInteger(Value value) {
        return value.type().isInteger();
    }

    final long knownOnes(Value value) {
        return known(value).ones();
    }

    final long possibleOnes(Value value) {
        return known(value).possibleOnes();
    }

    final long signBits(Value value) {
        return function.isSsa() ? KnownBits.signBits(value) : 1;
    }

    /// Whether this is a power of two whose reciprocal is a normal number.
    static boolean hasExactReciprocal(Value value) {
        if (!(value instanceof Constant constant) || !value.type().isFloat()) {
            return false;
        }
        int exponent = Math.getExponent(constant.toDouble());
        int limit = value.type() == Type.F32 ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
        return Math.abs(exponent) < limit && Math.abs(constant.toDouble()) == Math.scalb(1.0, exponent);
    }

    static boolean fitsF32(Value value) {
        return value instanceof Constant constant
                && value.type().isFloat()
                && (float) constant.toDouble() == constant.toDouble();
    }

    private KnownBits known(Value value) {
        if (value != lastAsked || lastKnown == null) {
            lastAsked = value;
            lastKnown = function.isSsa() ? KnownBits.of(value) : KnownBits.NOTHING;
        }
        return lastKnown;
    }

    static boolean isNan(Value value) {
        return value instanceof Constant number
                && number.type().isFloat()
                && !requireNonNull(Evaluator.evaluate(Op.FNE, Type.I32, 0, Rounding.NEAREST, number, number))
                        .isZero();
    }
}
