package dev.whet.analysis;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.MemoryLocation.Origin;
import dev.whet.ir.Access;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Slot;
import dev.whet.ir.Use;

/// Says whether two memory accesses of an SSA function may overlap, from their offsets, the objects that they lie in,
/// whether those objects' addresses escape, C's type rules and `restrict`.
///
/// Offsets are compared as if each register had one value. Across the iterations of a loop that holds only where one
/// of the two addresses is invariant.
public final class AliasOracle {
    /// Longer chains of `ptradd` are beyond what a [MemoryLocation] traces back.
    private static final int MAX_DERIVATIONS = 8;

    private final boolean[] privateSlots;

    public AliasOracle(Function function) {
        privateSlots = new boolean[function.slotCount()];
        // After a longjmp, any call may have been followed by a read of any slot.
        if (!function.slots().isEmpty() && !function.callsReturnsTwice()) {
            for (Slot slot : function.slots()) {
                privateSlots[slot.id()] = !escapes(slot);
            }
        }
    }

    /// Whether a pointer, or one derived from it, is used as anything but the address of a plain access.
    public static boolean escapes(Local pointer) {
        return escapes(pointer, 0);
    }

    /// Whether the pointer escapes by way of this one use.
    public static boolean escapesThrough(Use use) {
        return escapesThrough(use, 0);
    }

    private static boolean escapes(Local pointer, int depth) {
        for (Use use = pointer.firstUse(); use != null; use = use.next()) {
            if (escapesThrough(use, depth)) {
                return true;
            }
        }
        return false;
    }

    private static boolean escapesThrough(Use use, int depth) {
        Instruction user = use.user();
        return user.op() == Op.PTRADD ? depth == MAX_DERIVATIONS || escapes(user.result(), depth + 1) : !isAccess(use);
    }

    /// Whether the operand is only the address that a plain load, store or block operation goes through.
    public static boolean isAccess(Use use) {
        Instruction user = use.user();
        return !user.isOrdered()
                && switch (user.op()) {
                    case LOAD, MEMCOPY, MEMMOVE, MEMSET -> true;
                    case STORE -> use.index() == 0;
                    default -> false;
                };
    }

    /// Whether only this function's own plain accesses can reach the location.
    public boolean isPrivate(MemoryLocation location) {
        return location.object() instanceof Slot slot && slot.id() < privateSlots.length && privateSlots[slot.id()];
    }

    public static boolean isConstant(MemoryLocation location) {
        Global global = location.global();
        return global != null && global.isReadOnly();
    }

    public boolean mayAlias(MemoryLocation first, MemoryLocation second) {
        if (first.root().equals(second.root())) {
            long distance = second.offset() - first.offset();
            return distance < first.size() && -distance < second.size();
        }
        if (!first.object().equals(second.object()) && (excludes(first, second) || excludes(second, first))) {
            return false;
        }
        Access one = first.access();
        Access other = second.access();
        boolean typesDiffer = one.typeTag() != other.typeTag() || differ(one.member(), other.member());
        return !differ(one.scope(), other.scope()) && !(typesDiffer && one.sharesTagSpace(other));
    }

    private static boolean differ(int one, int other) {
        return one != 0 && other != 0 && one != other;
    }

    /// Whether `other`, which derives from a different pointer, cannot lie in `known`'s object.
    private boolean excludes(MemoryLocation known, MemoryLocation other) {
        Origin origin = other.origin();
        return switch (known.origin()) {
            case SLOT, ALLOCATION -> origin.isIdentified() || origin == Origin.PARAMETER || isPrivate(known);
            case GLOBAL ->
                origin.isIdentified()
                        || (origin != Origin.UNKNOWN
                                && requireNonNull(known.global()).isUnaliased());
            case PARAMETER -> known.access().scope() != 0 && (origin == Origin.PARAMETER || origin == Origin.GLOBAL);
            case ESCAPED, UNKNOWN -> false;
        };
    }

    public boolean mayWrite(Instruction instruction, MemoryLocation location) {
        if (MemoryLocation.isPlainWrite(instruction)) {
            return !isConstant(location) && mayAlias(MemoryLocation.of(instruction), location);
        }
        return instruction.writesMemory() && !isPrivate(location) && !isConstant(location);
    }

    public boolean mayRead(Instruction instruction, MemoryLocation location) {
        if (!instruction.readsMemory()) {
            return false;
        }
        if (instruction.isOrdered()) {
            return !isPrivate(location);
        }
        return switch (instruction.op()) {
            case LOAD -> mayAlias(MemoryLocation.of(instruction), location);
            case MEMCOPY, MEMMOVE -> mayAlias(MemoryLocation.sourceOf(instruction), location);
            default -> !isPrivate(location);
        };
    }
}
