package dev.whet.target.x64.lower;

import dev.whet.analysis.CostModel;
import dev.whet.ir.Access;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Intrinsic;
import dev.whet.ir.Op;
import dev.whet.ir.Shuffles;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Lanes;
import org.jspecify.annotations.Nullable;

/// Rewrites the operations on 16-byte vectors that the processor lacks: as a few that it has, or else lane by lane.
final class ExpandVectors {
    private final Instruction instruction;
    private final Builder builder;
    private final Type type;

    private ExpandVectors(Instruction instruction) {
        this.instruction = instruction;
        this.builder = Builder.before(instruction);
        this.type = instruction.type();
    }

    static void run(Function function, CostModel costs) {
        for (Block block : function.blocks()) {
            Instruction next;
            for (Instruction instruction = block.first(); instruction != null; instruction = next) {
                next = instruction.next();
                Type type = instruction.type();
                if (!type.isVector() || type.isWide() || !instruction.op().isPure()) continue;
                Value expanded = new ExpandVectors(instruction).expand(costs.supports(instruction.op(), type));
                if (expanded != null) instruction.replaceWith(expanded);
            }
        }
    }

    private @Nullable Value expand(boolean supported) {
        Value first = instruction.operand(0);
        Value last = instruction.operand(instruction.operandCount() - 1);
        return switch (instruction.op()) {
            case SELECT, INTRINSIC, LOW_HALF, HIGH_HALF -> null;
            case BITCAST -> loadDirectly(first);
            case SHUFFLE -> last instanceof Constant ? null : shuffleThroughMemory(last);
            case SHL, LSHR, ASHR -> shift(first, Lanes.uniform(last), supported);
            case MUL -> supported ? null : type == Type.I8X16 ? multiplyBytes(first, last) : multiplyLongs(first, last);
            case MASK_EQ -> supported ? null : equalLongs(first, last);
            case SITOF -> first.type() == Type.I64X2 ? laneByLane() : null;
            default -> supported ? null : laneByLane();
        };
    }

    /// Loads a vector in the type that it is cast to, so that the load can become an operand of the cast's user.
    private @Nullable Value loadDirectly(Value vector) {
        Instruction load = vector.definedBy(Op.LOAD);
        if (load == null
                || !vector.type().isVector()
                || load.isOrdered()
                || !load.result().hasOneUse()) return null;
        return Builder.before(load)
                .load(type, load.operand(0), load.immediate(), load.access())
                .result();
    }

    /// @param count the count of every lane, if they are known to be the same
    private @Nullable Value shift(Value vector, @Nullable Value count, boolean supported) {
        int countMask = Math.max(type.lane().bits(), Integer.SIZE) - 1;
        if (count instanceof Constant known) {
            int places = (int) known.low() & countMask;
            return supported ? null : places < type.lane().bits() ? shiftByConstant(vector, places) : laneByLane();
        }
        if (count == null || !supported) return laneByLane();
        Value places = builder.binary(Op.AND, builder.resize(count, Type.I64, false), countMask);
        Intrinsic intrinsic = switch (instruction.op()) {
            case SHL -> type == Type.I16X8 ? Intrinsic.PSLLW : type == Type.I32X4 ? Intrinsic.PSLLD : Intrinsic.PSLLQ;
            case LSHR -> type == Type.I16X8 ? Intrinsic.PSRLW : type == Type.I32X4 ? Intrinsic.PSRLD : Intrinsic.PSRLQ;
            default -> type == Type.I16X8 ? Intrinsic.PSRAW : Intrinsic.PSRAD;
        };
        return builder.intrinsic(intrinsic, 0, vector, builder.insertLane(Constant.zero(Type.I64X2), places, 0));
    }

    /// Shifts longer lanes and clears what crossed over. Flipping and subtracting the sign bit then extends it.
    private Value shiftByConstant(Value vector, int places) {
        boolean left = instruction.op() == Op.SHL;
        long ones = type.lane().mask();
        Value result =
                builder.bitcast(with(left ? Op.SHL : Op.LSHR, builder.bitcast(vector, Type.I64X2), places), type);
        if (type != Type.I64X2) result = with(Op.AND, result, left ? ones << places : ones >>> places);
        long sign = 1L << (type.lane().bits() - 1 - places);
        return instruction.op() == Op.ASHR ? with(Op.SUB, with(Op.XOR, result, sign), sign) : result;
    }

    private Value multiplyBytes(Value left, Value right) {
        Value a = builder.bitcast(left, Type.I16X8);
        Value b = builder.bitcast(right, Type.I16X8);
        Value even = with(Op.AND, builder.binary(Op.MUL, a, b), 0x00FF);
        Value odd = builder.binary(Op.MUL, with(Op.LSHR, a, Byte.SIZE), with(Op.AND, b, 0xFF00));
        return builder.bitcast(builder.binary(Op.OR, even, odd), type);
    }

    private Value multiplyLongs(Value a, Value b) {
        Value first = builder.intrinsic(Intrinsic.PMULUDQ, 0, with(Op.LSHR, a, Integer.SIZE), b);
        Value second = builder.intrinsic(Intrinsic.PMULUDQ, 0, a, with(Op.LSHR, b, Integer.SIZE));
        Value upper = with(Op.SHL, builder.binary(Op.ADD, first, second), Integer.SIZE);
        return builder.binary(Op.ADD, builder.intrinsic(Intrinsic.PMULUDQ, 0, a, b), upper);
    }

    private Value equalLongs(Value a, Value b) {
        Value halves = builder.binary(Op.MASK_EQ, builder.bitcast(a, Type.I32X4), builder.bitcast(b, Type.I32X4));
        Constant exchange = Shuffles.of(Integer.BYTES, lane -> lane ^ 1);
        Value others =
                builder.emit(Op.SHUFFLE, Type.I32X4, halves, halves, exchange).result();
        return builder.bitcast(builder.binary(Op.AND, halves, others), type);
    }

    private Value shuffleThroughMemory(Value order) {
        int size = type.bytes();
        Slot slot = builder.function().newSlot(3 * size, size, "shuffle");
        builder.store(slot, 0, instruction.operand(0), Access.ANY);
        builder.store(slot, size, instruction.operand(1), Access.ANY);
        builder.store(slot, 2 * size, with(Op.AND, order, 2L * size - 1), Access.ANY);
        // Each index is replaced by the byte that it picks.
        for (int at = 2 * size; at < 3 * size; at++) {
            Value index =
                    builder.resize(builder.load(Type.I8, slot, at, Access.ANY).result(), Type.I64, false);
            Value picked = builder.load(Type.I8, builder.binary(Op.PTRADD, slot, index), 0, Access.ANY)
                    .result();
            builder.store(slot, at, picked, Access.ANY);
        }
        return builder.load(type, slot, 2 * size, Access.ANY).result();
    }

    private Value with(Op op, Value vector, long everyLane) {
        return builder.binary(op, vector, Lanes.splat(vector.type(), everyLane));
    }

    private Value laneByLane() {
        Value result = Constant.zero(type);
        for (int i = 0; i < Math.min(type.lanes(), instruction.operand(0).type().lanes()); i++) {
            Value[] lanes = instruction.operands();
            for (int j = 0; j < lanes.length; j++) {
                lanes[j] = lanes[j] instanceof Constant known ? Lanes.get(known, i) : builder.extractLane(lanes[j], i);
            }
            result = builder.insertLane(result, scalar(lanes), i);
        }
        return result;
    }

    private Value scalar(Value[] lanes) {
        Value a = lanes[0];
        Value b = lanes[lanes.length - 1];
        return switch (instruction.op()) {
            case MASK_GT -> builder.unary(Op.NEG, builder.resize(builder.binary(Op.SGT, a, b), type.lane(), false));
            case MIN -> builder.select(builder.binary(Op.SLT, a, b), a, b);
            case MAX -> builder.select(builder.binary(Op.SGT, a, b), a, b);
            case UMIN -> builder.select(builder.binary(Op.ULT, a, b), a, b);
            case UMAX -> builder.select(builder.binary(Op.UGT, a, b), a, b);
            default -> builder.emit(instruction.op(), type.lane(), lanes).result();
        };
    }
}
