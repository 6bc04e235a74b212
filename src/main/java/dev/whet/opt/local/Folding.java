package dev.whet.opt.local;

import dev.whet.ir.Address;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Evaluator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Computes pure operations whose operands are known before the program runs: constants, and the addresses of symbols
/// and slots. It looks at no definition, so it holds in or out of SSA.
final class Folding {
    private Folding() {}

    /// The result of a pure instruction, or null if it is not known.
    static @Nullable Value fold(Instruction instruction, Module module) {
        Op op = instruction.op();
        Value first = instruction.operand(0);
        if (first instanceof Register) {
            return null;
        }
        if (op == Op.SELECT && first instanceof Constant condition) {
            return instruction.operand(condition.isZero() ? 2 : 1);
        }
        if (op == Op.PTRADD && first instanceof Address address && instruction.operand(1) instanceof Constant bytes) {
            // A relocation's addend has 32 bits.
            return bytes.fitsInt()
                            && Constant.i64(address.offset() + bytes.low()).fitsInt()
                    ? address.plus(bytes.low())
                    : null;
        }
        if (op.isIntegerComparison() && !(first instanceof Constant)) {
            return compareAddresses(op, first, instruction.operand(1), module);
        }
        return evaluate(op, instruction.type(), instruction.immediate(), module, instruction.operands());
    }

    /// The result if all operands are constants and the operation does not trap, else null.
    static @Nullable Constant evaluate(Op op, Type type, int immediate, Module module, Value[] operands) {
        for (Value operand : operands) {
            if (!(operand instanceof Constant)) {
                return null;
            }
        }
        Constant[] constants = Arrays.copyOf(operands, operands.length, Constant[].class);
        return Evaluator.evaluate(op, type, immediate, module.rounding(), constants);
    }

    private static @Nullable Constant compareAddresses(Op op, Value left, Value right, Module module) {
        boolean isEquality = op == Op.EQ || op == Op.NE;
        if (left instanceof Address one && right instanceof Address other && one.symbol() == other.symbol()) {
            Value[] offsets = {Constant.i64(one.offset()), Constant.i64(other.offset())};
            // An object never wraps around the address space, so its bytes are ordered as their offsets are.
            boolean isOrdered = isInside(one, 1) && isInside(other, 1);
            return isEquality || isOrdered ? evaluate(op, Type.I32, 0, module, offsets) : null;
        }
        return isEquality && areDistinct(left, right, module) ? Constant.i32(op == Op.NE ? 1 : 0) : null;
    }

    private static boolean areDistinct(Value left, Value right, Module module) {
        if (!isInsideObject(left) || left.equals(right)) {
            return false;
        }
        if (right instanceof Constant constant) {
            return constant.isZero();
        }
        if (left instanceof Address one && right instanceof Address other) {
            // Two names that are defined elsewhere may be aliases of one object.
            return isInsideObject(other) && ownsStorage(one.symbol(), module) && ownsStorage(other.symbol(), module);
        }
        return isInsideObject(right);
    }

    /// Whether this is certainly the address of a byte of some object. One past the end may be the next object's start.
    private static boolean isInsideObject(Value pointer) {
        return switch (pointer) {
            case Slot slot -> slot.size() > 0;
            case Address address ->
                address.symbol().linkage() != Symbol.Linkage.WEAK && (address.offset() == 0 || isInside(address, 0));
            default -> false;
        };
    }

    private static boolean isInside(Address address, int slack) {
        return address.symbol() instanceof Global global
                && global.isDefined()
                && address.offset() >= 0
                && address.offset() < global.size() + slack;
    }

    /// Whether no other symbol, except an alias, has this one's address. The linker may merge equal constants.
    private static boolean ownsStorage(Symbol symbol, Module module) {
        return module.hasExactDefinition(symbol)
                && (symbol instanceof Function
                        || (symbol instanceof Global global && global.size() > 0 && !global.isReadOnly()));
    }
}
