package dev.whet.ir.text;

import dev.whet.ir.Address;
import dev.whet.ir.Function;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Says which type a constant has, from its place in an instruction, when none is written.
final class ImpliedTypes {
    private ImpliedTypes() {}

    /// @param stated the type after the opcode, or `void`
    static @Nullable Type ofOperand(Op op, Type stated, int index, Function function) {
        if (op.isConversion()) return null;
        if (op.isHighLevel()) return Type.I32;
        return switch (op) {
            case SELECT -> index == 0 ? Type.I32 : stated;
            case PTRADD -> index == 0 ? Type.PTR : Type.I64;
            case SHUFFLE -> index == 2 ? Type.I8X16 : stated;
            case SPLAT -> stated.lane();
            case INSERT_LANE -> index == 0 ? stated : stated.lane();
            case LOAD, VA_START, VA_ARG, STACK_RESTORE, JUMP_INDIRECT, CALL -> Type.PTR;
            case STORE -> index == 0 ? Type.PTR : null;
            case MEMCOPY, MEMMOVE -> index == 2 ? Type.I64 : Type.PTR;
            case MEMSET -> at(List.of(Type.PTR, Type.I8, Type.I64), index);
            case ATOMIC_ADD, ATOMIC_SWAP, ATOMIC_CAS -> index == 0 ? Type.PTR : stated;
            case PREFETCH -> index == 0 ? Type.PTR : Type.I32;
            case ALLOCA -> Type.I64;
            case BRANCH, SWITCH -> Type.I32;
            case RETURN -> at(function.signature().results(), index);
            case CONCAT -> stated.half();
            case EXTRACT_LANE, LOW_HALF, HIGH_HALF, INTRINSIC, EXTRA_RESULT, ASM, ASM_OUTPUT, MACHINE -> null;
            default -> stated == Type.VOID ? null : stated;
        };
    }

    /// A direct call's arguments take their types from the callee's declaration.
    static @Nullable Type ofArgument(Value callee, int index) {
        if (callee instanceof Address address && address.symbol() instanceof Function function) {
            List<Signature.Parameter> parameters = function.signature().parameters();
            if (index < parameters.size()) return parameters.get(index).type();
        }
        return null;
    }

    private static @Nullable Type at(List<Type> types, int index) {
        return index < types.size() ? types.get(index) : null;
    }
}
