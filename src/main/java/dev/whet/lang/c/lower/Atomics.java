package dev.whet.lang.c.lower;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.lower.Place.InMemory;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;
import java.util.function.UnaryOperator;

/// Lowers atomic operations. Objects of 1, 2, 4 and 8 bytes take single instructions. All others go through libatomic,
/// as with gcc, so that both compilers' code takes the same locks.
final class Atomics {
    private static final Value SEQUENTIALLY_CONSISTENT = Constant.i32(5);

    private final Emitter code;
    private final Memory memory;

    Atomics(Emitter code, Memory memory) {
        this.code = code;
        this.memory = memory;
    }

    Value load(InMemory place) {
        CType type = place.type();
        if (Types.isLockFree(type.size())) return fromWord(memory.loadAs(wordType(type), place), type);
        return memory.load(snapshot(place));
    }

    /// @param order an `int`, as in [Builtin#ATOMIC_LOAD]
    void store(InMemory place, Value value, Value order) {
        CType type = place.type();
        if (!Types.isLockFree(type.size())) {
            callLibrary("__atomic_store", Type.VOID, place, copyOf(value, type).base(), order);
            return;
        }
        memory.storeAs(place, toWord(value, type)).set(Flag.ACQ_REL, !order.equals(SEQUENTIALLY_CONSISTENT));
    }

    void store(InMemory place, Value value) {
        store(place, value, SEQUENTIALLY_CONSISTENT);
    }

    void fence(Value order) {
        code.builder.emit(Op.FENCE, Type.VOID).set(Flag.ACQ_REL, !order.equals(SEQUENTIALLY_CONSISTENT));
    }

    /// Returns the old value.
    Value exchange(InMemory place, Value value) {
        CType type = place.type();
        if (Types.isLockFree(type.size())) return fromWord(perform(Op.ATOMIC_SWAP, place, toWord(value, type)), type);
        InMemory old = temporary(type);
        callLibrary(
                "__atomic_exchange", Type.VOID, place, copyOf(value, type).base(), old.base(), SEQUENTIALLY_CONSISTENT);
        return memory.load(old);
    }

    /// Adds to an integer or a pointer, wrapping. Returns the old value if `yieldsOld`, and else the new one.
    Value add(InMemory place, Value amount, boolean yieldsOld) {
        CType type = place.type();
        Value change = code.resize(amount, wordType(type), true);
        if (!Types.isLockFree(type.size())) return update(place, old -> code.binary(Op.ADD, old, change), yieldsOld);
        Value old = perform(Op.ATOMIC_ADD, place, change);
        return fromWord(yieldsOld ? old : code.binary(Op.ADD, old, change), type);
    }

    /// Stores the integer `desired` if the object holds `expected`, and returns what it held.
    Value compareAndSwap(InMemory place, Value expected, Value desired) {
        CType type = place.type();
        if (Types.isLockFree(type.size())) return perform(Op.ATOMIC_CAS, place, expected, desired);
        InMemory found = copyOf(expected, type);
        compareExchange(place, found.base(), copyOf(desired, type).base());
        return memory.load(found);
    }

    /// Replaces the value by what `change` makes of it, trying until no other thread comes between. Returns as [#add].
    Value update(InMemory place, UnaryOperator<Value> change, boolean yieldsOld) {
        CType type = place.type();
        Block retry = code.newBlock();
        Block done = code.newBlock();
        code.enter(retry);
        // The bits that were read are compared as they are, padding and NaNs included.
        InMemory copy = Types.isLockFree(type.size()) ? null : snapshot(place);
        Value expected = copy != null ? copy.base() : memory.loadAs(wordType(type), place);
        Value old = copy != null ? memory.load(copy) : fromWord(expected, type);
        Value updated = change.apply(old);
        Value swapped = copy != null
                ? compareExchange(place, expected, copyOf(updated, type).base())
                : code.binary(Op.EQ, perform(Op.ATOMIC_CAS, place, expected, toWord(updated, type)), expected);
        code.branch(swapped, done, retry);
        code.enter(done);
        return yieldsOld ? old : updated;
    }

    /// The library's compare-and-exchange, on the addresses of two values. Returns an `i8` that tells if it stored.
    Value compareExchange(InMemory place, Value expected, Value desired) {
        Instruction call = callLibrary(
                "__atomic_compare_exchange",
                Type.I32,
                place,
                expected,
                desired,
                SEQUENTIALLY_CONSISTENT,
                SEQUENTIALLY_CONSISTENT);
        return code.resize(call.result(), Type.I8, false);
    }

    private Value perform(Op op, InMemory place, Value... words) {
        Value[] operands = new Value[words.length + 1];
        operands[0] = memory.addressOf(place);
        System.arraycopy(words, 0, operands, 1, words.length);
        return code.builder.emit(op, wordType(place.type()), operands).result();
    }

    private Instruction callLibrary(String name, Type result, InMemory place, Value... rest) {
        Value[] arguments = new Value[rest.length + 2];
        arguments[0] = Constant.i64(place.type().size());
        arguments[1] = memory.addressOf(place);
        System.arraycopy(rest, 0, arguments, 2, rest.length);
        return code.builder.callLibrary(name, result, arguments);
    }

    private InMemory snapshot(InMemory place) {
        InMemory copy = temporary(place.type());
        callLibrary("__atomic_load", Type.VOID, place, copy.base(), SEQUENTIALLY_CONSISTENT);
        return copy;
    }

    private InMemory temporary(CType type) {
        return InMemory.raw(code.newTemporary(type), type.unqualified());
    }

    private InMemory copyOf(Value value, CType type) {
        InMemory copy = temporary(type);
        memory.store(copy, value);
        return copy;
    }

    /// The integer type that the instructions work in.
    private static Type wordType(CType type) {
        return Type.integer((int) type.size());
    }

    private Value toWord(Value value, CType type) {
        return IrTypes.isAggregate(type)
                ? memory.loadAs(wordType(type), InMemory.raw(value, type.unqualified()))
                : code.bitcast(value, wordType(type));
    }

    private Value fromWord(Value word, CType type) {
        if (!IrTypes.isAggregate(type)) return code.bitcast(word, IrTypes.of(type));
        InMemory copy = temporary(type);
        memory.storeAs(copy, word);
        return copy.base();
    }
}
