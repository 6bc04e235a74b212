package dev.whet.opt.local;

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
import java.util.ArrayList;
import java.util.List;

/// Turns `memcopy`, `memmove` and `memset` of a small constant size into loads and stores.
///
///     memcopy to, from, 7     =>     store to, (load i32 from); store to+3, (load i32 from+3)
///
/// The last move may overlap the one before it. That is harmless: a byte is written twice with the same value, since
/// `memcopy`'s ranges are disjoint or the same, and `memmove` loads everything before it stores.
public final class ExpandMemory implements Pass {
    private static final int MOST_MOVES = 16;
    private static final long EVERY_BYTE = 0x0101_0101_0101_0101L;

    private record Move(Type type, int offset) {}

    @Override
    public void run(Function function, PassContext context) {
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                Op op = instruction.op();
                if ((op == Op.MEMCOPY || op == Op.MEMMOVE || op == Op.MEMSET)
                        && !instruction.isOrdered()
                        && instruction.operand(2) instanceof Constant size) {
                    expand(instruction, size.low(), context);
                }
            }
        }
    }

    private static void expand(Instruction operation, long size, PassContext context) {
        Type widest = context.costs().widestMove();
        int limit = operation.op() == Op.MEMMOVE ? context.costs().registerCount(widest) / 2 : MOST_MOVES;
        if (size < 0 || size > (long) limit * widest.bytes()) {
            return;
        }
        List<Move> moves = plan((int) size, widest);
        Builder builder = Builder.before(operation);
        if (operation.op() == Op.MEMSET) {
            fill(builder, operation, moves);
        } else if (operation.op() == Op.MEMMOVE) {
            copy(builder, operation, moves);
        } else {
            for (int from = 0; from < moves.size(); from++) {
                copy(builder, operation, moves.subList(from, from + 1));
            }
        }
        context.remarks()
                .applied(operation, "expanded a %s of %d bytes", operation.op().mnemonic(), size);
        operation.remove();
    }

    private static List<Move> plan(int size, Type widest) {
        List<Move> moves = new ArrayList<>();
        int width = Math.min(widest.bytes(), Integer.highestOneBit(size));
        for (int done = 0; done < size; done += width) {
            while (width / 2 >= size - done) {
                width /= 2;
            }
            moves.add(new Move(width == widest.bytes() ? widest : Type.integer(width), Math.min(done, size - width)));
        }
        return moves;
    }

    private static void copy(Builder builder, Instruction operation, List<Move> moves) {
        List<Value> loaded = new ArrayList<>();
        for (Move move : moves) {
            loaded.add(builder.load(move.type(), operation.operand(1), move.offset(), Access.ANY)
                    .result());
        }
        for (int i = 0; i < moves.size(); i++) {
            builder.store(operation.operand(0), moves.get(i).offset(), loaded.get(i), Access.ANY);
        }
    }

    private static void fill(Builder builder, Instruction operation, List<Move> moves) {
        Value pattern = null;
        for (Move move : moves) {
            if (pattern == null || pattern.type() != move.type()) {
                pattern = repeat(builder, operation.operand(1), move.type());
            }
            builder.store(operation.operand(0), move.offset(), pattern, Access.ANY);
        }
    }

    private static Value repeat(Builder builder, Value fill, Type type) {
        if (fill instanceof Constant constant) {
            return Constant.ofBits(type, constant.unsigned() * EVERY_BYTE, constant.unsigned() * EVERY_BYTE);
        }
        Value word = builder.binary(Op.MUL, builder.resize(fill, Type.I64, false), EVERY_BYTE);
        return type.isVector()
                ? builder.bitcast(builder.convert(Op.SPLAT, Type.I64X2, word), type)
                : builder.resize(word, type, false);
    }
}
