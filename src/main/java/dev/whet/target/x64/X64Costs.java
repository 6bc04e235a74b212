package dev.whet.target.x64;

import dev.whet.analysis.CostModel;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.target.x64.cpu.Feature;
import dev.whet.target.x64.cpu.Processor;

/// What operations cost on x86-64: roughly their latency in cycles on processors of the last ten years.
final class X64Costs implements CostModel {
    private static final int CALL = 20;
    /// A mispredicted branch costs some fifteen cycles, in which several independent operations could run in each.
    private static final int SPECULATION_BUDGET = 8;

    private final Processor processor;

    X64Costs(Processor processor) {
        this.processor = processor;
    }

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
    private boolean supportsOnVector(Op op, Type type) {
        if (type.isWide() && !processor.has(Feature.AVX2)) return false;
        Type lane = type.lane();
        boolean sse4 = processor.has(Feature.SSE4_2);
        return switch (op) {
            case COPY, PHI, LOAD, STORE, BITCAST, SPLAT -> true;
            case EXTRACT_LANE, INSERT_LANE, SHUFFLE -> !type.isWide();
            case LOW_HALF, HIGH_HALF -> processor.has(Feature.AVX2);
            case CONCAT, SEXT, ZEXT -> type.isWide();
            case MASK_EQ, MASK_GT -> lane != Type.I64 || sse4;
            case MIN, MAX -> lane == Type.I16 || lane.isFloat() || (sse4 && lane != Type.I64);
            case UMIN, UMAX -> lane == Type.I8 || (sse4 && (lane == Type.I16 || lane == Type.I32));
            case ADD, SUB, NEG, AND, OR, XOR, NOT -> lane.isInteger();
            case MUL, ASHR -> lane == Type.I16 || lane == Type.I32;
            case SHL, LSHR -> lane.isInteger() && lane != Type.I8;
            case FADD, FSUB, FMUL, FDIV, FNEG, FABS, FSQRT, MASK_GE, SITOF, FCONVERT -> lane.isFloat();
            case FTOSI -> lane == Type.I32;
            default -> false;
        };
    }

    @Override
    public int cost(Op op, Type type) {
        int cost = switch (op) {
            case COPY, PHI, IS_CONSTANT, LOW_HALF, TRUNC, BITCAST, OPAQUE, EXTRA_RESULT, BARRIER -> 0;
            case SELECT, SPLAT, EXTRACT_LANE, THREAD_ADDRESS -> 2;
            case MUL -> type == Type.I32X4 && !processor.has(Feature.SSE4_2) ? 8 : 3;
            case LOAD, INTRINSIC, FADD, FSUB, FMUL, CLZ, CTZ -> 3;
            case SMULH, UMULH, FCONVERT, SITOF, FTOSI, INSERT_LANE -> 4;
            case UITOF, FTOUI -> 8;
            case POPCOUNT -> processor.has(Feature.POPCNT) ? 1 : 12;
            case FDIV -> 12;
            case FSQRT -> 16;
            case SDIV, UDIV, SREM, UREM -> type.bits() > Integer.SIZE ? 30 : 20;
            case CALL, ASM, MEMCOPY, MEMMOVE, MEMSET, ATOMIC_ADD, ATOMIC_SWAP, ATOMIC_CAS, FENCE -> CALL;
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
    public Type widestVector() {
        return processor.has(Feature.AVX2) ? Type.I64X4 : Type.I64X2;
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
