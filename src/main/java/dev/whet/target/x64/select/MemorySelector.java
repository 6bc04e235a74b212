package dev.whet.target.x64.select;

import static dev.whet.target.x64.select.Selection.exact;
import static dev.whet.target.x64.select.Selection.wide;
import static java.util.Objects.requireNonNull;

import dev.whet.ir.Address;
import dev.whet.ir.CodeOption;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.X64;

/// Selects loads, stores, atomic operations and the addresses of thread-local variables.
final class MemorySelector {
    private final Selection code;
    private final IntegerSelector integers;

    MemorySelector(Selection code, IntegerSelector integers) {
        this.code = code;
        this.integers = integers;
    }

    /// A narrow integer is extended with zeros, so that the load does not wait for the rest of its register.
    Register load(Instruction load) {
        Type type = load.type();
        return type.isIntegerOrPointer()
                ? code.compute(X64.extensionOf(type, false), wide(type), code.memory(load))
                : code.compute(X64.moveFor(type), type, code.memory(load));
    }

    void store(Instruction store) {
        Value value = store.operand(1);
        Type type = exact(value.type());
        // x86 keeps every order by itself, except that of a store and a later load.
        boolean fenced = store.has(Flag.ATOMIC) && !store.has(Flag.ACQ_REL);
        if (fenced && type.isInteger()) {
            code.compute(X64.XCHG, type, code.memory(store), code.register(value));
            return;
        }
        if (type.isInteger() && !store.isOrdered() && updateInPlace(store, type)) return;
        if (value instanceof Constant number && type.isFloat()) {
            type = Type.integer(type.bytes());
            value = Constant.of(type, number.low());
        }
        code.perform(X64.moveFor(type), type, code.memory(store), code.registerOrImmediate(value));
        if (fenced) code.perform(X64.MFENCE, Type.VOID);
    }

    void prefetch(Instruction hint) {
        int locality = hint.operand(1) instanceof Constant constant ? (int) constant.low() : 3;
        X64 opcode = switch (locality) {
            case 0 -> X64.PREFETCHNTA;
            case 1 -> X64.PREFETCHT2;
            case 2 -> X64.PREFETCHT1;
            default -> X64.PREFETCHT0;
        };
        code.perform(opcode, Type.I8, code.memory(hint));
    }

    /// Matches `store p, op(load p, x)`, also where C has widened the operation and narrowed its result.
    private boolean updateInPlace(Instruction store, Type type) {
        Instruction truncation = code.sole(store.operand(1), Op.TRUNC);
        Instruction operation = code.sole(truncation == null ? store.operand(1) : truncation.operand(0));
        if (operation == null) return false;
        boolean shift = false;
        switch (operation.op()) {
            case ADD, PTRADD, SUB, AND, OR, XOR -> {}
            case SHL, LSHR, ASHR, ROTL, ROTR -> shift = true;
            default -> {
                return false;
            }
        }
        if (shift && truncation != null) return false;
        int old = operation.op().isCommutative() && !isOldContents(operation.operand(0), store) ? 1 : 0;
        if (!isOldContents(operation.operand(old), store)) return false;
        Value other = operation.operand(1 - old);
        if (other instanceof Constant constant) other = Constant.of(type, constant.low());
        Input source = shift ? integers.count(other, type) : code.registerOrImmediate(other);
        code.perform(IntegerSelector.opcodeFor(operation.op()), type, code.memory(store), source);
        return true;
    }

    private boolean isOldContents(Value value, Instruction store) {
        Instruction extension = code.sole(value);
        boolean extended = extension != null && (extension.op() == Op.ZEXT || extension.op() == Op.SEXT);
        Instruction load =
                code.foldableLoad(extended ? requireNonNull(extension).operand(0) : value);
        return load != null && isSamePlace(load, store);
    }

    static boolean isSamePlace(Instruction load, Instruction store) {
        return load.type() == store.operand(1).type()
                && load.operand(0).equals(store.operand(0))
                && load.immediate() == store.immediate();
    }

    Register atomic(Instruction atomic) {
        Type type = exact(atomic.type());
        if (!type.isInteger()) throw Selection.unsupported(atomic);
        Input memory = code.memory(atomic);
        Input value = code.register(atomic.operand(1));
        return switch (atomic.op()) {
            case ATOMIC_ADD -> code.compute(X64.LOCK_XADD, type, memory, value);
            case ATOMIC_SWAP -> code.compute(X64.XCHG, type, memory, value);
            default -> code.compute(Pseudo.COMPARE_AND_SWAP, type, memory, code.register(atomic.operand(2)), value);
        };
    }

    Register threadAddress(Address variable) {
        Module module = code.function().module();
        Input symbol = Input.of(variable.symbol().address());
        boolean avoidsCall = module.has(CodeOption.STATIC_THREAD_LOCALS)
                || (variable.symbol() instanceof Global global && global.isInitialExec());
        Register start = module.isSharedLibrary() && !avoidsCall
                ? code.compute(Pseudo.DYNAMIC_THREAD_ADDRESS, Type.I64, symbol, Input.of(finder(module)))
                : code.compute(Pseudo.STATIC_THREAD_ADDRESS, Type.I64, symbol);
        if (variable.offset() == 0) return start;
        return code.compute(
                X64.ADD, Type.I64, Input.of(start), code.registerOrImmediate(Constant.i64(variable.offset())));
    }

    private static Address finder(Module module) {
        return module.libraryFunction("__tls_get_addr", Signature.of(Type.PTR, Type.PTR));
    }
}
