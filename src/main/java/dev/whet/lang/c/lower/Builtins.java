package dev.whet.lang.c.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Access;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.check.ObjectSizes;
import dev.whet.lang.c.lower.Place.InMemory;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.CType;
import java.util.List;

/// Lowers the primitive built-in functions.
final class Builtins {
    private static final int VA_LIST_SIZE = 24;
    private static final int ALLOCA_ALIGNMENT = 16;

    private final FunctionLowering function;

    Builtins(FunctionLowering function) {
        this.function = function;
    }

    Value call(Expr.BuiltinCall call) {
        if (call.builtin() == Builtin.OBJECT_SIZE) return objectSize(call.arguments());
        Value[] arguments = new Value[call.arguments().size()];
        for (int i = 0; i < arguments.length; i++)
            arguments[i] = function.expressions.value(call.arguments().get(i));
        function.code.at(call.position());
        return emit(call, arguments);
    }

    private static Value objectSize(List<Expr> arguments) {
        boolean byMember = ((Expr.IntegerConstant) arguments.getLast()).value() == 1;
        return Constant.i64(ObjectSizes.of(arguments.getFirst(), byMember, true));
    }

    /// Extends the frame by `size` bytes.
    Value allocate(Value size, int alignment) {
        Instruction alloca = function.code.builder.emit(Op.ALLOCA, Type.PTR, size);
        alloca.setImmediate(Math.max(alignment, ALLOCA_ALIGNMENT));
        return alloca.result();
    }

    private Value emit(Expr.BuiltinCall call, Value[] arguments) {
        Emitter code = function.code;
        return switch (call.builtin()) {
            case VA_START -> effect(Op.VA_START, arguments[0]);
            case VA_ARG -> nextArgument(arguments[0], call.type());
            case VA_COPY -> effect(Op.MEMCOPY, arguments[0], arguments[1], Constant.i64(VA_LIST_SIZE));
            case OBJECT_SIZE -> throw new IllegalArgumentException("the pointer must not be evaluated");
            case EXPECT -> arguments[0];
            case UNREACHABLE -> stop(Op.UNREACHABLE);
            case TRAP -> stop(Op.TRAP);
            case ALLOCA -> {
                Value memory = allocate(arguments[0], ALLOCA_ALIGNMENT);
                function.statements.keepStack();
                yield memory;
            }
            case FRAME_ADDRESS -> frame(arguments[0]);
            case RETURN_ADDRESS -> wordAt(frame(arguments[0]), Type.PTR.bytes());
            case PREFETCH -> effect(Op.PREFETCH, arguments);
            case IS_CONSTANT ->
                function.options.optimized() ? code.builder.unary(Op.IS_CONSTANT, arguments[0]) : Constant.i64(0);
            case COUNT_LEADING_ZEROS -> code.unary(Op.CLZ, arguments[0]);
            case COUNT_TRAILING_ZEROS -> code.unary(Op.CTZ, arguments[0]);
            case POPULATION_COUNT -> code.unary(Op.POPCOUNT, arguments[0]);
            case BYTE_SWAP -> code.unary(Op.BSWAP, arguments[0]);
            case FLOATING_ABSOLUTE -> function.arithmetic.floating(Op.FABS, arguments[0].type(), arguments[0]);
            case SPLAT, CONVERT_LANES, SHUFFLE, PERMUTE, SELECT_LANES, MINIMUM, MAXIMUM, SQUARE_ROOT, INTRINSIC ->
                new VectorBuiltins(function, call, arguments).lower();
            case MAKE_COMPLEX -> function.complex.make(arguments[0], arguments[1], call.type());
            case ATOMIC_LOAD,
                    ATOMIC_STORE,
                    ATOMIC_EXCHANGE,
                    ATOMIC_COMPARE_AND_SWAP,
                    ATOMIC_COMPARE_EXCHANGE,
                    ATOMIC_FETCH_ADD -> atomic(call, arguments);
            case ATOMIC_FENCE -> {
                function.memory.atomics.fence(arguments[0]);
                yield Expressions.NOTHING;
            }
            case SET_JUMP -> function.longJumps.setThrough(arguments[0]);
            case LONG_JUMP -> function.longJumps.jumpThrough(arguments[0]);
        };
    }

    /// Follows the chain of frame pointers, which is whole only if the callers keep theirs.
    private Value frame(Value level) {
        Value frame = function.code.builder.emit(Op.FRAME_POINTER, Type.PTR).result();
        for (long i = 0; i < ((Constant) level).low(); i++) frame = wordAt(frame, 0);
        return frame;
    }

    private Value wordAt(Value address, int offset) {
        return function.code.builder.load(Type.PTR, address, offset, Access.ANY).result();
    }

    private Value effect(Op op, Value... operands) {
        function.code.builder.emit(op, Type.VOID, operands);
        return Expressions.NOTHING;
    }

    private Value stop(Op terminator) {
        function.code.stop(terminator);
        return Expressions.NOTHING;
    }

    private Value nextArgument(Value list, CType type) {
        Emitter code = function.code;
        if (!IrTypes.isAggregate(type)) {
            return code.resize(
                    code.builder.emit(Op.VA_ARG, IrTypes.passed(type), list).result(), IrTypes.of(type), false);
        }
        Slot result = code.newTemporary(type);
        if (!IrTypes.isEmpty(type))
            code.builder.emit(Op.VA_ARG, Type.VOID, list, result).setDetail(IrTypes.aggregate(type));
        return result;
    }

    private Value atomic(Expr.BuiltinCall call, Value[] arguments) {
        Atomics atomics = function.memory.atomics;
        CType type = requireNonNull(call.arguments().getFirst().type().pointee());
        InMemory object = InMemory.raw(arguments[0], type.qualified(CType.ATOMIC));
        return switch (call.builtin()) {
            case ATOMIC_LOAD -> atomics.load(object);
            case ATOMIC_EXCHANGE -> atomics.exchange(object, arguments[1]);
            case ATOMIC_COMPARE_AND_SWAP -> atomics.compareAndSwap(object, arguments[1], arguments[2]);
            case ATOMIC_COMPARE_EXCHANGE -> atomics.compareExchange(object, arguments[1], arguments[2]);
            case ATOMIC_FETCH_ADD -> atomics.add(object, arguments[1], true);
            default -> {
                atomics.store(object, arguments[1], arguments[2]);
                yield Expressions.NOTHING;
            }
        };
    }
}
