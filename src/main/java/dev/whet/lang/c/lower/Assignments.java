package dev.whet.lang.c.lower;

import dev.whet.ir.Address;
import dev.whet.ir.Constant;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.lower.Place.InMemory;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.Types;

/// Lowers assignments, compound assignments and the initializers of automatic variables.
final class Assignments {
    /// Known bytes up to this many are stored directly; more are copied from read-only data.
    private static final int MAX_STORED_BYTES = 32;

    private final FunctionLowering function;

    Assignments(FunctionLowering function) {
        this.function = function;
    }

    Value assign(Expr.Assign assignment) {
        // The value goes first, so that the target's address need not be kept across a call.
        Value value = function.expressions.value(assignment.value());
        Place target = function.places.of(assignment.target());
        function.code.at(assignment.position());
        if (function.places.rebindsRestrict(assignment)) function.distrustRestrict();
        return function.memory.store(target, value);
    }

    /// @param isUsed whether the caller wants the result
    Value update(Expr.Update update, boolean isUsed) {
        Value operand = function.expressions.value(update.operand());
        Place target = function.places.of(update.target());
        Emitter code = function.code;
        code.at(update.position());
        if (target.type().has(CType.ATOMIC)) return updateAtomically(update, (InMemory) target, operand);
        Value old = function.memory.load(target);
        if (update.postfix() && isUsed) {
            old = IrTypes.isAggregate(update.type()) ? code.copyToTemporary(old, update.type()) : code.snapshot(old);
        }
        Value stored = function.memory.store(target, compute(update, old, operand));
        return update.postfix() ? old : stored;
    }

    private Value compute(Expr.Update update, Value old, Value operand) {
        Expressions expressions = function.expressions;
        CType type = update.target().type().unqualified();
        // A real target stays real under a complex operand.
        boolean mixed = update.operationType().isComplex()
                && !type.isComplex()
                && update.operand().type().isComplex();
        CType leftType = mixed ? Types.realPart(update.operationType()) : update.operationType();
        Value left = wrap(expressions.convert(old, type, leftType), update.wrappingWidth());
        Value result = expressions.apply(
                update.operator(), left, leftType, operand, update.operand().type());
        return expressions.convert(wrap(result, update.wrappingWidth()), update.operationType(), type);
    }

    private Value wrap(Value value, int width) {
        if (width == 0) return value;
        long low = width < Long.SIZE ? (1L << width) - 1 : -1;
        long high = width < Long.SIZE ? 0 : (1L << (width - Long.SIZE)) - 1;
        return function.code.binary(Op.AND, value, Constant.ofBits(value.type(), low, high));
    }

    /// C17 6.5.16.2p3: the read, the operation and the write are one step. Atomic arithmetic wraps.
    private Value updateAtomically(Expr.Update update, InMemory target, Value operand) {
        Atomics atomics = function.memory.atomics;
        CType type = target.type();
        boolean adds = update.operator() == BinaryOperator.ADD;
        boolean wraps = update.operand().type().isInteger() && (type.isInteger() || type.isPointer()) && !type.isBool();
        if (wraps && (adds || update.operator() == BinaryOperator.SUBTRACT)) {
            return atomics.add(target, adds ? operand : function.code.unary(Op.NEG, operand), update.postfix());
        }
        return atomics.update(target, old -> compute(update, old, operand), update.postfix());
    }

    void initialize(Variable variable, Initializer initializer) {
        Local home = function.home(variable);
        if (function.isInRegister(variable)) {
            initializeRegister((Register) home, initializer);
            return;
        }
        if (initializer.zeroFill() && initializer.size() > 0)
            function.code.builder.clearMemory(home, initializer.size());
        // Entries may overlap, as in a union, so the stores promise nothing about types.
        InMemory object = InMemory.raw(home, variable.type());
        for (Initializer.Entry entry : initializer.entries()) {
            if (entry instanceof Initializer.Store store) store(variable, object, store);
            else storeBytes(object.part(entry.offset(), BasicType.CHAR), ((Initializer.Bytes) entry).data());
        }
    }

    /// A vector in a register, from entries that each give one lane or else the whole.
    private Value gather(Type type, Initializer initializer) {
        Value vector = Constant.zero(type);
        Type lane = type.lane();
        for (Initializer.Entry entry : initializer.entries()) {
            Value value = function.expressions.value(((Initializer.Store) entry).value());
            vector = value.type() == type
                    ? value
                    : function.vectorValues.with(vector, (int) entry.offset() / lane.bytes(), value);
        }
        return vector;
    }

    private void initializeRegister(Register register, Initializer initializer) {
        if (register.type().isVector()) {
            function.code.assign(register, gather(register.type(), initializer));
            return;
        }
        Value value = initializer.entries().isEmpty()
                ? Constant.zero(register.type())
                : function.expressions.value(
                        ((Initializer.Store) initializer.entries().getLast()).value());
        function.code.assign(register, value);
    }

    private void store(Variable variable, InMemory object, Initializer.Store store) {
        Field bitField = store.bitField();
        CType type = store.value().type();
        InMemory place =
                object.part(store.offset(), type.qualified(variable.type().qualifiers() & CType.VOLATILE));
        if (IrTypes.isAggregate(type) && function.isUnaliased(variable)) {
            function.expressions.evaluateInto(function.memory.addressOf(place), store.value());
            return;
        }
        Value value = function.expressions.value(store.value());
        function.memory.store(bitField == null ? place : new Place.InBits(place, bitField), value);
    }

    private void storeBytes(InMemory place, byte[] data) {
        if (data.length > MAX_STORED_BYTES) {
            Address source = function.symbols.constant(data, 1).address();
            function.code.builder.copyMemory(function.memory.addressOf(place), source, data.length);
            return;
        }
        int at = 0;
        while (at < data.length) {
            int size = Math.min(Long.BYTES, Integer.highestOneBit(data.length - at));
            long bits = 0;
            for (int i = size - 1; i >= 0; i--) bits = bits << Byte.SIZE | Byte.toUnsignedLong(data[at + i]);
            function.memory.storeAs(place.part(at, place.type()), Constant.of(Type.integer(size), bits));
            at += size;
        }
    }
}
