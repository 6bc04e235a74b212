package dev.whet.opt.global;

import dev.whet.analysis.AliasOracle;
import dev.whet.ir.Access;
import dev.whet.ir.Builder;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// Turns accesses through a choice between two slots into accesses of both, so that the slots can become registers.
///
///     p = select c, $a, $b; x = load p     =>     x = select c, (load $a), (load $b)
///
/// A store writes back to the slot that was not chosen what was there. Nothing else can see that, since neither slot's
/// address goes anywhere else.
final class SlotChoices {
    private SlotChoices() {}

    static void expand(Function function) {
        for (Slot slot : function.slots()) {
            Instruction choice = choiceOf(slot);
            if (choice != null
                    && choice.operand(1).equals(slot)
                    && choice.operand(2) instanceof Slot other
                    && choice.equals(choiceOf(other))
                    && hasOnlyAccessesWithin(choice.result(), Math.min(slot.size(), other.size()))) {
                for (Use use : choice.result().uses()) {
                    expand(use.user(), choice);
                }
                choice.remove();
            }
        }
    }

    /// The select that is the only way by which the slot's address escapes, if there is one.
    private static @Nullable Instruction choiceOf(Slot slot) {
        Instruction choice = null;
        for (Use use = slot.firstUse(); use != null; use = use.next()) {
            if (AliasOracle.escapesThrough(use)) {
                if (choice != null || use.user().op() != Op.SELECT) {
                    return null;
                }
                choice = use.user();
            }
        }
        return choice;
    }

    private static boolean hasOnlyAccessesWithin(Register pointer, int size) {
        for (Use use = pointer.firstUse(); use != null; use = use.next()) {
            Instruction user = use.user();
            if (!AliasOracle.isAccess(use) || (user.op() != Op.LOAD && user.op() != Op.STORE)) {
                return false;
            }
            if (!typeOf(user).isIntegerOrPointer()
                    || user.immediate() < 0
                    || user.immediate() > size - typeOf(user).bytes()) {
                return false;
            }
        }
        return true;
    }

    private static Type typeOf(Instruction access) {
        return access.op() == Op.LOAD ? access.type() : access.operand(1).type();
    }

    private static void expand(Instruction access, Instruction choice) {
        Builder builder = Builder.before(access);
        Value condition = choice.operand(0);
        int offset = access.immediate();
        Value first = builder.load(typeOf(access), choice.operand(1), offset, Access.ANY)
                .result();
        Value second = builder.load(typeOf(access), choice.operand(2), offset, Access.ANY)
                .result();
        if (access.op() == Op.LOAD) {
            access.replaceWith(builder.select(condition, first, second));
            return;
        }
        builder.store(choice.operand(1), offset, builder.select(condition, access.operand(1), first), Access.ANY);
        builder.store(choice.operand(2), offset, builder.select(condition, second, access.operand(1)), Access.ANY);
        access.remove();
    }
}
