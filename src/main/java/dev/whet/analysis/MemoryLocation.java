package dev.whet.analysis;

import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// A range of memory that an SSA instruction touches, traced back to the object that it lies in.
///
/// @param root the address with all constant offsets taken out
/// @param object the pointer that the address was derived from
public record MemoryLocation(Value root, long offset, long size, Access access, Value object, Origin origin) {
    /// The size of a range whose end is not known.
    public static final long UNBOUNDED = 1L << 48;

    private static final int MAX_STEPS = 12;

    /// Where a pointer comes from.
    public enum Origin {
        SLOT,
        GLOBAL,
        ALLOCATION,
        PARAMETER,
        /// Read from memory or returned by a call, so its address has escaped.
        ESCAPED,
        UNKNOWN;

        /// Whether different pointers of such origins always mean different objects.
        boolean isIdentified() {
            return this == SLOT || this == GLOBAL || this == ALLOCATION;
        }
    }

    /// What a load reads, or what a store, `memcopy`, `memmove` or `memset` writes.
    public static MemoryLocation of(Instruction access) {
        return switch (access.op()) {
            case LOAD -> at(access.operand(0), access.immediate(), access.type().bytes(), access.access());
            case STORE ->
                at(
                        access.operand(0),
                        access.immediate(),
                        access.operand(1).type().bytes(),
                        access.access());
            default -> at(access.operand(0), 0, blockSize(access), Access.ANY);
        };
    }

    /// What a `memcopy` or `memmove` reads.
    public static MemoryLocation sourceOf(Instruction copy) {
        return at(copy.operand(1), 0, blockSize(copy), Access.ANY);
    }

    /// Whether [#of] describes all that the instruction writes.
    public static boolean isPlainWrite(Instruction instruction) {
        Op op = instruction.op();
        return (op == Op.STORE || op == Op.MEMSET || op == Op.MEMCOPY || op == Op.MEMMOVE) && !instruction.isOrdered();
    }

    private static long blockSize(Instruction operation) {
        return operation.operand(2) instanceof Constant size && size.low() >= 0
                ? Math.min(size.low(), UNBOUNDED)
                : UNBOUNDED;
    }

    public static MemoryLocation at(Value address, long displacement, long size, Access access) {
        Value root = address;
        long offset = displacement;
        for (int step = 0; step < MAX_STEPS; step++) {
            Instruction add = root.definedBy(Op.PTRADD);
            if (add == null || !(add.operand(1) instanceof Constant constant)) {
                break;
            }
            offset += constant.low();
            root = add.operand(0);
        }
        if (root instanceof Address global && global.offset() != 0) {
            offset += global.offset();
            root = global.symbol().address();
        }
        Value object = objectOf(root);
        return new MemoryLocation(root, offset, size, access, object, originOf(object));
    }

    private static Value objectOf(Value pointer) {
        Value object = pointer;
        for (int step = 0; step < MAX_STEPS; step++) {
            Instruction definition = object.definition();
            Value source = definition == null ? null : derivedFrom(definition);
            if (source == null) {
                break;
            }
            object = source;
        }
        return object instanceof Address global && global.offset() != 0
                ? global.symbol().address()
                : object;
    }

    private static @Nullable Value derivedFrom(Instruction definition) {
        if (definition.op() == Op.PTRADD || definition.op() == Op.THREAD_ADDRESS) {
            return definition.operand(0);
        }
        if (definition.isPhi() && definition.operandCount() == 2) {
            // A pointer that a loop steps along stays in the object where it started.
            for (int i = 0; i < 2; i++) {
                Instruction step = definition.operand(i).definedBy(Op.PTRADD);
                if (step != null && step.operand(0).equals(definition.result())) {
                    return definition.operand(1 - i);
                }
            }
        }
        return null;
    }

    private static Origin originOf(Value object) {
        Instruction definition = object.definition();
        if (definition != null) {
            if (definition.op() == Op.ALLOCA || definition.calls(Function.Attribute.ALLOCATES)) {
                return Origin.ALLOCATION;
            }
            return definition.op() == Op.LOAD || definition.op() == Op.CALL ? Origin.ESCAPED : Origin.UNKNOWN;
        }
        if (object instanceof Address address) {
            return address.symbol() instanceof Global ? Origin.GLOBAL : Origin.UNKNOWN;
        }
        if (object instanceof Slot) {
            return Origin.SLOT;
        }
        return object instanceof Register ? Origin.PARAMETER : Origin.UNKNOWN;
    }

    /// All that the same instruction may touch in any iteration of a loop.
    public MemoryLocation unbounded() {
        return new MemoryLocation(root, -UNBOUNDED / 2, UNBOUNDED, access, object, origin);
    }

    /// The same range, without C's type rules. A store may give its memory a new type (C17 6.5p6), so those rules
    /// say what a load can see, but not whether an access may trade places with a store that follows it.
    public MemoryLocation untyped() {
        return new MemoryLocation(root, offset, size, access.untyped(), object, origin);
    }

    /// The global that this lies in, if that is known.
    public @Nullable Global global() {
        return object instanceof Address address && address.symbol() instanceof Global global ? global : null;
    }

    /// Whether every byte of `other` is certainly in this range.
    public boolean covers(MemoryLocation other) {
        return root.equals(other.root)
                && size != UNBOUNDED
                && offset <= other.offset
                && other.offset + other.size <= offset + size;
    }

    public boolean isSameRange(MemoryLocation other) {
        return size == other.size && covers(other);
    }

    /// Whether the range can be read at any time without a trap.
    public boolean isAlwaysReadable() {
        if (root instanceof Slot slot) return liesWithin(slot.size(), slot.alignment());
        Global global = global();
        return global != null
                && root instanceof Address
                && global.isDefined()
                && liesWithin(global.size(), global.alignment());
    }

    /// An access that promises a vector's alignment traps without it.
    private boolean liesWithin(long objectSize, int objectAlignment) {
        boolean isAligned = access.alignment() <= Long.BYTES || (objectAlignment | offset) % access.alignment() == 0;
        return isAligned && offset >= 0 && offset <= objectSize - size;
    }
}
