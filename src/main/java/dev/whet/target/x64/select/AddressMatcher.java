package dev.whet.target.x64.select;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Address;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.Linking;
import org.jspecify.annotations.Nullable;

/// Covers as much of a sum as it can with `base + index * scale + displacement`, for a memory operand or a `lea`.
///
/// Taking a term apart saves its instruction but keeps its operands alive for longer. So that is done only where the
/// term itself then dies, and never to one that was moved out of the loop.
final class AddressMatcher {
    private static final int MAX_DEPTH = 4;
    private static final byte UNKNOWN = 0;
    private static final byte YES = 1;
    private static final byte NO = 2;

    private final Selection selection;
    /// By register id: the answer of [#isOnlyAnAddress].
    private final byte[] onlyAnAddress;

    private boolean forAccess;
    private @Nullable Value base;
    private @Nullable Value index;
    private int scale;
    private int displacement;

    AddressMatcher(Selection selection) {
        this.selection = selection;
        this.onlyAnAddress = new byte[selection.function().registerCount()];
    }

    Input forAccess(Value address, int offset) {
        reset(true, offset);
        add(address, 0);
        return finish();
    }

    /// The sum as an operand for `lea`, if that does more than one `add` could.
    @Nullable
    Input forSum(Instruction sum) {
        reset(false, 0);
        if (!addBoth(sum, 0)) return null;
        int terms = (base == null ? 0 : 1) + (index == null ? 0 : 1) + (displacement == 0 ? 0 : 1);
        return terms == 3 || scale > 1 || base instanceof Slot || index instanceof Slot || isChain(sum)
                ? finish()
                : null;
    }

    /// Whether several additions came down to one.
    private boolean isChain(Instruction sum) {
        return index == null && !sum.operand(0).equals(base) && !sum.operand(1).equals(base);
    }

    private void reset(boolean access, int offset) {
        forAccess = access;
        base = null;
        index = null;
        scale = 0;
        displacement = offset;
    }

    private boolean add(Value term, int depth) {
        if (term instanceof Constant constant && addDisplacement(constant, 1)) return true;
        Instruction definition = term.definition();
        if (definition != null && depth < MAX_DEPTH && takeApart(definition, depth + 1)) return true;
        if (base == null) base = term;
        else if (index == null) setIndex(term, 1);
        else return false;
        return true;
    }

    private boolean takeApart(Instruction term, int depth) {
        return switch (term.op()) {
            case ADD, PTRADD -> isWorthTakingApart(term) && addBoth(term, depth);
            case BITCAST -> Selection.keepsLowBits(term) && isWorthTakingApart(term) && add(term.operand(0), depth);
            case SHL ->
                term.operand(1) instanceof Constant count
                        && count.low() >= 1
                        && count.low() <= 3
                        && addScaled(term, 1L << count.low());
            case MUL -> term.operand(1) instanceof Constant factor && addScaled(term, factor.low());
            default -> false;
        };
    }

    /// Adds both operands, or leaves everything as it was.
    private boolean addBoth(Instruction sum, int depth) {
        return addInOrder(sum.operand(1), sum.operand(0), depth)
                || addInOrder(sum.operand(0), sum.operand(1), depth)
                || addInOrder(sum.operand(0), sum.operand(1), MAX_DEPTH);
    }

    private boolean addInOrder(Value first, Value second, int depth) {
        Value oldBase = base;
        Value oldIndex = index;
        int oldScale = scale;
        int oldDisplacement = displacement;
        if (add(first, depth) && add(second, depth)) return true;
        base = oldBase;
        index = oldIndex;
        scale = oldScale;
        displacement = oldDisplacement;
        return false;
    }

    private boolean addScaled(Instruction product, long factor) {
        if (index != null || (!forAccess && selection.sole(product.result()) == null)) return false;
        Value scaled = product.operand(0);
        if (factor == 2 || factor == 4 || factor == 8) {
            Instruction sum = scaled.definedBy(Op.ADD);
            boolean shifted = sum != null
                    && sum.operand(1) instanceof Constant offset
                    && isWorthTakingApart(sum)
                    && addDisplacement(offset, (int) factor);
            setIndex(shifted ? requireNonNull(sum).operand(0) : scaled, (int) factor);
            return true;
        }
        if (base != null || (factor != 3 && factor != 5 && factor != 9) || !isWorthTakingApart(product)) return false;
        base = scaled;
        setIndex(scaled, (int) factor - 1);
        return true;
    }

    private void setIndex(Value value, int factor) {
        index = value;
        scale = factor;
    }

    private boolean addDisplacement(Constant constant, int factor) {
        long sum = displacement + constant.low() * factor;
        if (!constant.fitsInt() || sum != (int) sum) return false;
        displacement = (int) sum;
        return true;
    }

    private boolean isWorthTakingApart(Instruction term) {
        Register result = term.result();
        if (!forAccess) return result.hasOneUse() && selection.isInThisBlock(term);
        boolean freeToKeep = term.op() == Op.BITCAST || term.operand(1) instanceof Constant;
        if (freeToKeep && !(term.operand(0) instanceof Register)) return true;
        return (freeToKeep || selection.isInThisLoop(term)) && isOnlyAnAddress(result, 0);
    }

    /// Whether the value does nothing but go into the addresses of loads and stores.
    private boolean isOnlyAnAddress(Register value, int depth) {
        if (onlyAnAddress[value.id()] == UNKNOWN) {
            boolean only = true;
            for (Use use = value.firstUse(); use != null && only; use = use.next()) {
                only = switch (use.user().op()) {
                    case LOAD, STORE -> use.index() == 0;
                    case ADD, PTRADD, SHL, MUL, BITCAST ->
                        depth < MAX_DEPTH && isOnlyAnAddress(use.user().result(), depth + 1);
                    default -> false;
                };
            }
            onlyAnAddress[value.id()] = only ? YES : NO;
        }
        return onlyAnAddress[value.id()] == YES;
    }

    private Input finish() {
        if (index != null && scale == 1 && (!(index instanceof Register) || index.type() == Type.PTR)) {
            Value pointer = index;
            index = base;
            base = pointer;
        } else if (base == null && scale == 2) {
            base = index;
            scale = 1;
        }
        Value finalIndex = index == null ? null : selection.register(index).value();
        return new Input(finalBase(), true, finalIndex, index == null ? 0 : scale, displacement);
    }

    private Value finalBase() {
        if (base == null) return Constant.zero(Type.PTR);
        if (base instanceof Slot && Linking.isSmallOffset(displacement)) return base;
        if (base instanceof Address address && Linking.isSmallOffset(address.offset() + displacement)) {
            if (index == null
                    && Linking.isNear(address.symbol(), selection.function().module())) return base;
            // One register then serves every part of the symbol.
            displacement += (int) address.offset();
            return selection.register(address.symbol().address()).value();
        }
        return selection.register(base).value();
    }
}
