package dev.whet.target.x64;

import dev.whet.analysis.CostModel;
import dev.whet.ir.Op;
import dev.whet.ir.Type;

/// What operations cost on baseline x86-64: roughly their latency in cycles on processors of the last ten years.
final class X64Costs implements CostModel {
    private static final int CALL = 20;
    /// A mispredicted branch costs some fifteen cycles, in which several independent operations could run in each.
    private static final int SPECULATION_BUDGET = 8;

    @Override
    public boolean supports(Op op, Type type) {
        if (type.isVector()) return supportsOnVector(op, type);
        return switch (op) {
            case SDIV, UDIV, SREM, UREM -> type != Type.I128;
            // Only some floating-point selects do without a branch.
            case SELECT -> type.isIntegerOrPointer();
            case UITOF, CALL, MEMCOPY, MEMMOVE, MEMSET -> false;
            default -> true;
        };
    }

    /// A shift is supported only by a constant that is the same in every lane.
    private static boolean supportsOnVector(Op op, Type type) {
        return switch (op) {
            case COPY, PHI, LOAD, STORE, BITCAST, SPLAT, EXTRACT_LANE, INSERT_LANE, SHUFFLE -> true;
            case MASK_EQ, MASK_GT -> type != Type.I64X2;
            case MIN, MAX -> type == Type.I16X8 || type.lane().isFloat();
            case UMIN, UMAX -> type == Type.I8X16;
            case ADD, SUB, NEG, AND, OR, XOR, NOT -> type.lane().isInteger();
            case MUL, ASHR -> type == Type.I16X8 || type == Type.I32X4;
            case SHL, LSHR -> type.lane().isInteger() && type != Type.I8X16;
            case FADD, FSUB, FMUL, FDIV, FNEG, FABS, FSQRT, MASK_GE, SITOF, FCONVERT ->
                type.lane().isFloat();
            case FTOSI -> type == Type.I32X4;
            default -> false;
        };
    }

    @Override
    public int cost(Op op, Type type) {
        int cost = switch (op) {
            case COPY, PHI, TRUNC, BITCAST, OPAQUE, EXTRA_RESULT, BARRIER -> 0;
            case SELECT, SPLAT, EXTRACT_LANE, THREAD_ADDRESS -> 2;
            case MUL -> type == Type.I32X4 ? 8 : 3;
            case LOAD, FADD, FSUB, FMUL, CLZ, CTZ -> 3;
            case SMULH, UMULH, FCONVERT, SITOF, FTOSI, INSERT_LANE -> 4;
            case UITOF, FTOUI -> 8;
            case POPCOUNT, FDIV -> 12;
            case FSQRT -> 16;
            case SDIV, UDIV, SREM, UREM -> type.bits() > Integer.SIZE ? 30 : 20;
            case CALL, MEMCOPY, MEMMOVE, MEMSET, ATOMIC_ADD, ATOMIC_SWAP, ATOMIC_CAS, FENCE -> CALL;
            default -> 1;
        };
        return type == Type.I128 || type == Type.F80 ? 3 * cost : cost;
    }

    @Override
    public boolean selectsByMask(Type type) {
        return type == Type.F32 || type == Type.F64;
    }

    @Override
    public int speculationBudget() {
        return SPECULATION_BUDGET;
    }

    @Override
    public Type widestMove() {
        return Type.I64X2;
    }

    @Override
    public int registerCount(Type type) {
        return switch (type) {
            case F80 -> 0;
            case I128 -> 7;
            default -> type.isIntegerOrPointer() ? 15 : 16;
        };
    }
}
