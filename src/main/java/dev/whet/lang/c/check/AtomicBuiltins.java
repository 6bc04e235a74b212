package dev.whet.lang.c.check;

import static dev.whet.lang.c.check.Conversions.convert;
import static dev.whet.lang.c.check.Synthesis.assign;
import static dev.whet.lang.c.check.Synthesis.binary;
import static dev.whet.lang.c.check.Synthesis.compare;
import static dev.whet.lang.c.check.Synthesis.load;

import dev.whet.ir.Constant;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The `__atomic` built-ins and their older `__sync` forms.
///
/// Whatever the object's type, the work is done on its bits, as an unsigned integer if one has its size.
final class AtomicBuiltins {
    private static final int RELAXED = 0;
    private static final int RELEASE = 3;
    private static final int SEQUENTIALLY_CONSISTENT = 5;

    private final BuiltinUse call;
    private final boolean legacy;
    /// The unqualified type of the object.
    private CType type = BasicType.UNSIGNED_CHAR;

    private CType bits = BasicType.UNSIGNED_CHAR;

    AtomicBuiltins(BuiltinUse call) {
        this.call = call;
        legacy = call.name.startsWith("__sync_");
    }

    /// The number of arguments of `name`, or -1 if it is not one of these.
    static int argumentCount(String name) {
        if (operationIn(name) != null) return name.startsWith("__sync_") ? 2 : 3;
        return switch (name) {
            case "__sync_synchronize" -> 0;
            case "__sync_lock_release", "__atomic_thread_fence", "__atomic_signal_fence" -> 1;
            case "__sync_lock_test_and_set", "__atomic_load_n", "__atomic_test_and_set", "__atomic_clear" -> 2;
            case "__atomic_always_lock_free", "__atomic_is_lock_free" -> 2;
            case "__sync_bool_compare_and_swap", "__sync_val_compare_and_swap" -> 3;
            case "__atomic_load", "__atomic_store", "__atomic_store_n", "__atomic_exchange_n" -> 3;
            case "__atomic_exchange" -> 4;
            case "__atomic_compare_exchange", "__atomic_compare_exchange_n" -> 6;
            default -> -1;
        };
    }

    /// The `add` of `__atomic_fetch_add`, `__sync_add_and_fetch` and their kin, or null for other names.
    private static @Nullable String operationIn(String name) {
        if (!name.contains("fetch")) return null;
        for (String operation : List.of("add", "sub", "and", "or", "xor", "nand")) {
            if (name.equals("__atomic_fetch_" + operation)
                    || name.equals("__atomic_" + operation + "_fetch")
                    || name.equals("__sync_fetch_and_" + operation)
                    || name.equals("__sync_" + operation + "_and_fetch")) {
                return operation;
            }
        }
        return null;
    }

    Expr expand() {
        call.requireArguments(argumentCount(call.name), legacy);
        String operation = operationIn(call.name);
        return call.finish(operation != null ? modify(operation, call.name.endsWith("fetch")) : access());
    }

    private Expr access() {
        return switch (call.name) {
            case "__sync_synchronize", "__atomic_thread_fence" ->
                call.primitive(Builtin.ATOMIC_FENCE, BasicType.VOID, order(0));
            case "__atomic_signal_fence" -> {
                call.discardFrom(0);
                yield call.statement(new Stmt.Barrier(List.of(), List.of(), true, call.position));
            }
            case "__atomic_always_lock_free", "__atomic_is_lock_free" -> isLockFree();
            case "__atomic_load_n" -> fromBits(read(object(true), order(1)));
            case "__atomic_load" -> deliver(read(object(false), order(2)), 1);
            case "__atomic_store_n" -> write(object(true), direct(1), order(2));
            case "__atomic_store" -> write(object(false), load(indirect(1)), order(2));
            case "__sync_lock_release" -> write(object(true), number(0), call.integer(RELEASE));
            case "__atomic_clear" -> write(flag(), number(0), order(1));
            case "__atomic_test_and_set" -> convert(exchange(flag(), number(1), order(1)), BasicType.BOOL);
            case "__atomic_exchange_n", "__sync_lock_test_and_set" ->
                fromBits(exchange(object(true), direct(1), order(2)));
            case "__atomic_exchange" -> deliver(exchange(object(false), load(indirect(1)), order(3)), 2);
            case "__sync_val_compare_and_swap" -> fromBits(compareAndSwap(object(true), direct(1), direct(2)));
            case "__sync_bool_compare_and_swap" -> {
                Expr object = object(true);
                Expr expected = direct(1);
                Expr found = compareAndSwap(object, expected, direct(2));
                yield convert(compare(Relation.EQUAL, found, expected), BasicType.BOOL);
            }
            default -> compareExchange(call.name.endsWith("_n"));
        };
    }

    /// The first argument, as a pointer to the object's bits. Sets [#type] and [#bits].
    private Expr object(boolean integerOrPointer) {
        Expr pointer = call.value(0);
        CType target = pointer.type().pointee();
        if (target == null || !target.isComplete() || target.isFunction()) {
            throw call.reject("needs a pointer to an object, not '" + pointer.type() + "'");
        }
        // <stdatomic.h> uses the forms that take values for atomic objects of every type.
        boolean anyType = !integerOrPointer || (call.name.endsWith("_n") && target.has(CType.ATOMIC));
        if (!anyType && !target.isInteger() && !target.isPointer()) {
            throw call.reject("needs a pointer to an integer or a pointer, not '" + pointer.type() + "'");
        }
        if (target.size() == 0 || target.isArray()) throw call.reject("is not supported for '" + target + "'");
        type = target.unqualified();
        bits = Types.isLockFree(type.size()) || type.size() == 16 ? BasicType.integer(type.size(), false) : type;
        return call.save(convert(pointer, new PointerType(bits.qualified(CType.MAY_ALIAS))));
    }

    /// Whether the size is 1, 2, 4 or 8.
    private Expr isLockFree() {
        Expr size = call.save(call.as(0, BasicType.UNSIGNED_LONG));
        Expr below = binary(BinaryOperator.SUBTRACT, size, 1);
        Expr isPower = compare(Relation.EQUAL, binary(BinaryOperator.AND, size, below), 0);
        return convert(binary(BinaryOperator.AND, isPower, compare(Relation.LESS, below, Long.BYTES)), BasicType.BOOL);
    }

    /// The first argument, as a pointer to a byte.
    private Expr flag() {
        Expr pointer = call.as(0, new PointerType(BasicType.VOID.qualified(CType.VOLATILE)));
        return call.save(convert(pointer, new PointerType(bits)));
    }

    /// The bits of an argument that has the object's type.
    private Expr direct(int index) {
        if (!isWord()) return call.save(reinterpret(call.as(index, type), bits));
        Expr value = call.value(index);
        CType given = value.type();
        if (!given.isScalar() || (type.isPointer() && !given.isPointer() && !given.isInteger())) {
            throw call.reject("cannot store '" + given + "' in '" + type + "'");
        }
        return call.save(convert(convert(value, type), bits));
    }

    /// The bits of what an argument points to.
    private Expr.Lvalue indirect(int index) {
        Expr pointer = call.value(index);
        CType target = pointer.type().pointee();
        if (target == null || (!target.isVoid() && target.size() != type.size())) {
            throw call.reject("needs a pointer to '" + type + "' as argument " + (index + 1));
        }
        return Synthesis.viewAs(call.save(pointer), bits);
    }

    /// Stores `result` where an argument points.
    private Expr deliver(Expr result, int index) {
        return convert(assign(indirect(index), result), BasicType.VOID);
    }

    private Expr number(long value) {
        return Synthesis.integer(value, bits, call.position);
    }

    private Expr fromBits(Expr value) {
        return isWord() ? convert(value, type) : reinterpret(value, type);
    }

    private boolean isWord() {
        return type.isInteger() || type.isPointer();
    }

    private Expr reinterpret(Expr value, CType to) {
        return load(Synthesis.viewAs(addressOf(call.checker.synthesis.objectHolding(value, value.type())), to));
    }

    private Expr strongest() {
        return call.integer(SEQUENTIALLY_CONSISTENT);
    }

    /// A memory order. The strongest serves for one that is not known until run time.
    private Expr order(int index) {
        if (legacy) return strongest();
        Constant known = ConstantEvaluator.scalar(call.save(call.as(index, BasicType.INT)));
        if (known == null || known.low() < RELAXED || known.low() > SEQUENTIALLY_CONSISTENT) return strongest();
        return call.integer(known.low());
    }

    private Expr read(Expr object, Expr order) {
        return call.primitive(Builtin.ATOMIC_LOAD, bits, object, order);
    }

    private Expr write(Expr object, Expr value, Expr order) {
        return call.primitive(Builtin.ATOMIC_STORE, BasicType.VOID, object, value, order);
    }

    private Expr exchange(Expr object, Expr value, Expr order) {
        return call.primitive(Builtin.ATOMIC_EXCHANGE, bits, object, value, order);
    }

    private Expr compareAndSwap(Expr object, Expr expected, Expr desired) {
        return call.primitive(Builtin.ATOMIC_COMPARE_AND_SWAP, bits, object, expected, desired, strongest());
    }

    private Expr compareExchange(boolean byValue) {
        Expr object = object(byValue);
        Expr.Lvalue expectation = indirect(1);
        if (!bits.isInteger()) {
            Expr replacement = addressOf(byValue ? call.checker.synthesis.objectHolding(direct(2), bits) : indirect(2));
            call.discardFrom(3);
            return call.primitive(
                    Builtin.ATOMIC_COMPARE_EXCHANGE, BasicType.BOOL, object, addressOf(expectation), replacement);
        }
        Expr desired = byValue ? direct(2) : load(indirect(2));
        call.discardFrom(3);
        Expr expected = call.save(load(expectation));
        Expr found = call.save(compareAndSwap(object, expected, desired));
        // The expectation is written only on failure: after success another thread may own its memory.
        Expr failure = Synthesis.sequence(List.of(assign(expectation, found)), call.integer(0));
        Expr swapped = compare(Relation.EQUAL, found, expected);
        return convert(Synthesis.choose(swapped, call.integer(1), failure), BasicType.BOOL);
    }

    private Expr addressOf(Expr.Lvalue place) {
        return Places.address(place, PointerType.TO_VOID, call.position);
    }

    private Expr modify(String operation, boolean yieldsNew) {
        Expr object = object(true);
        if (type.isBool()) throw call.reject("cannot be applied to '_Bool'");
        Expr operand = direct(1);
        Expr order = order(2);
        Expr old;
        if (operation.equals("add") || operation.equals("sub")) {
            Expr change = combine(operation, number(0), operand);
            old = call.save(call.primitive(Builtin.ATOMIC_FETCH_ADD, bits, object, change, order));
        } else {
            old = retryUntilSwapped(object, operation, operand);
        }
        return fromBits(yieldsNew ? combine(operation, old, operand) : old);
    }

    /// `do old = *object; while (compare_and_swap(object, old, old operation operand) != old);`
    private Expr retryUntilSwapped(Expr object, String operation, Expr operand) {
        Expr.Lvalue old = call.checker.synthesis.temporary(bits, call.position);
        var fetch = new Stmt.Evaluate(assign(old, read(object, call.integer(RELAXED))), call.position);
        Expr found = compareAndSwap(object, load(old), combine(operation, load(old), operand));
        call.run(call.statement(new Stmt.DoWhile(fetch, compare(Relation.NOT_EQUAL, found, load(old)), call.position)));
        return load(old);
    }

    private Expr combine(String operation, Expr left, Expr right) {
        BinaryOperator operator = switch (operation) {
            case "add" -> BinaryOperator.ADD;
            case "sub" -> BinaryOperator.SUBTRACT;
            case "or" -> BinaryOperator.OR;
            case "xor" -> BinaryOperator.XOR;
            default -> BinaryOperator.AND;
        };
        Expr result = binary(operator, Conversions.promote(left), right);
        if (operation.equals("nand")) result = new Expr.Complement(result, result.type(), call.position);
        return convert(result, bits);
    }
}
