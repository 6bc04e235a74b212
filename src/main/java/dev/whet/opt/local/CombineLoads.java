package dev.whet.opt.local;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Access;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.local.ByteOrigins.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds integers that are put together byte by byte, and gets them with one load, one byte swap, or both.
///
///     p[0] << 8 | p[1]     =>     zext (bswap (load i16 p))
///
/// The wide load reads only bytes that the narrow ones read, in one block, with no side effect between them.
public final class CombineLoads implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        if (!context.costs().supports(Op.BSWAP, Type.I32)) {
            return;
        }
        // Loads with the same number see the same memory, and either all run or none does.
        int[] stretches = new int[function.registerCount()];
        int stretch = 0;
        List<Instruction> joins = new ArrayList<>();
        for (Block block : function.reversePostorder()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.hasSideEffects()) {
                    stretch++;
                } else if (instruction.op() == Op.LOAD) {
                    stretches[instruction.result().id()] = stretch + 1;
                } else if (mayJoinBytes(instruction)) {
                    joins.add(instruction);
                }
            }
        }
        // The outermost join goes first, and takes the inner ones with it.
        for (Instruction join : joins.reversed()) {
            if (join.isInBlock() && combine(join, stretches)) {
                context.remarks().applied(join, "moves several bytes at once");
            }
        }
    }

    private static boolean mayJoinBytes(Instruction instruction) {
        Op op = instruction.op();
        if ((op != Op.OR && op != Op.XOR && op != Op.ADD)
                || !ByteOrigins.isTraceable(instruction.type())
                || instruction.operand(1) instanceof Constant) {
            return false;
        }
        return op == Op.OR || isShifted(instruction.operand(0)) || isShifted(instruction.operand(1));
    }

    private static boolean isShifted(Value value) {
        Instruction shift = value.definedBy(Op.SHL);
        return shift != null && shift.operand(1) instanceof Constant count && count.low() % Byte.SIZE == 0;
    }

    private static boolean combine(Instruction join, int[] stretches) {
        @Nullable Origin[] all = ByteOrigins.of(join.result());
        int from = 0;
        int to = all.length;
        while (from < to && all[from] == null) {
            from++;
        }
        while (from < to && all[to - 1] == null) {
            to--;
        }
        if (to - from < 2
                || Integer.bitCount(to - from) != 1
                || requireNonNull(all[from]).source() == join.result()) {
            return false;
        }
        @Nullable Origin[] bytes = Arrays.copyOfRange(all, from, to);
        Builder builder = Builder.before(join);
        Value gathered = ByteOrigins.gather(builder, bytes);
        Value whole = gathered == null ? loadAtOnce(bytes, stretches) : gathered;
        if (whole == null) {
            return false;
        }
        Value wide = builder.resize(whole, join.type(), false);
        join.result().replaceUsesWith(from == 0 ? wide : builder.binary(Op.SHL, wide, (long) Byte.SIZE * from));
        removeIfUnused(join, 0);
        return true;
    }

    private static @Nullable Value loadAtOnce(@Nullable Origin[] bytes, int[] stretches) {
        Instruction[] loads = new Instruction[bytes.length];
        long[] offsets = new long[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            Origin origin = bytes[i];
            Instruction load = origin == null ? null : origin.source().definedBy(Op.LOAD);
            if (origin == null || load == null || stretchOf(load, stretches) == 0) {
                return null;
            }
            loads[i] = load;
            MemoryLocation location = MemoryLocation.of(load);
            offsets[i] = location.offset() + origin.index();
            if (stretchOf(load, stretches) != stretchOf(loads[0], stretches)
                    || !location.root().equals(MemoryLocation.of(loads[0]).root())) {
                return null;
            }
        }
        int direction = ByteOrigins.direction(offsets);
        if (direction == 0) {
            return null;
        }
        int lowest = direction > 0 ? 0 : bytes.length - 1;
        Builder builder = Builder.before(loads[lowest]);
        Value address = builder.offset(
                loads[lowest].operand(0), requireNonNull(bytes[lowest]).index());
        Value loaded = builder.load(Type.integer(bytes.length), address, loads[lowest].immediate(), Access.ANY)
                .result();
        return direction < 0 ? builder.unary(Op.BSWAP, loaded) : loaded;
    }

    /// Zero for a load that must stay as it is, or that this pass made.
    private static int stretchOf(Instruction load, int[] stretches) {
        return load.result().id() < stretches.length ? stretches[load.result().id()] : 0;
    }

    private static void removeIfUnused(@Nullable Instruction instruction, int depth) {
        if (instruction != null
                && instruction.op().isPure()
                && !instruction.result().isUsed()
                && depth < Long.SIZE) {
            Value[] operands = instruction.operands();
            instruction.remove();
            for (Value operand : operands) {
                removeIfUnused(operand.definition(), depth + 1);
            }
        }
    }
}
