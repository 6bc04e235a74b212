package dev.whet.opt.local;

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
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Merges stores to adjacent bytes, when they store constants or the pieces of one value.
///
///     p[0] = x >> 8; p[1] = x     =>     store p, (bswap (trunc i16 x))
///
/// The stores of a run are disjoint and nothing else touches memory between them, so they can all wait for the last.
public final class CombineStores implements Pass {
    private static final int LONGEST_RUN = 64;

    private record Piece(Instruction store, MemoryLocation location) {
        long start() {
            return location.offset();
        }

        long end() {
            return location.offset() + location.size();
        }

        Value value() {
            return store.operand(1);
        }
    }

    @Override
    public void run(Function function, PassContext context) {
        if (!context.costs().supports(Op.BSWAP, Type.I32)) {
            return;
        }
        List<Piece> run = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.op().isPure()) {
                    continue;
                }
                Piece piece =
                        isNarrowStore(instruction) ? new Piece(instruction, MemoryLocation.of(instruction)) : null;
                if (piece != null && join(run, piece)) {
                    continue;
                }
                mergeRun(run, instruction, context);
                run.clear();
                if (piece != null) {
                    run.add(piece);
                }
            }
        }
    }

    private static boolean isNarrowStore(Instruction instruction) {
        return instruction.op() == Op.STORE
                && !instruction.isOrdered()
                && instruction.operand(1).type().isInteger()
                && instruction.operand(1).type().bits() < Long.SIZE;
    }

    /// Adds a piece to a run, which is sorted by offset, if it has the same base and overlaps nothing there.
    private static boolean join(List<Piece> run, Piece piece) {
        if (run.isEmpty()
                || run.size() == LONGEST_RUN
                || !run.getFirst().location().root().equals(piece.location().root())) {
            return false;
        }
        int place = run.size();
        while (place > 0 && run.get(place - 1).start() >= piece.end()) {
            place--;
        }
        if (place > 0 && run.get(place - 1).end() > piece.start()) {
            return false;
        }
        run.add(place, piece);
        return true;
    }

    private static void mergeRun(List<Piece> run, Instruction following, PassContext context) {
        int from = 0;
        while (from + 1 < run.size()) {
            int merged = 0;
            for (int size = Long.BYTES; size > 1 && merged == 0; size /= 2) {
                List<Piece> pieces = covering(run, from, size);
                merged = pieces.size() > 1 && merge(pieces, size, following, context) ? pieces.size() : 0;
            }
            from += Math.max(merged, 1);
        }
    }

    /// The pieces from one onward that fill exactly `size` bytes, or none.
    private static List<Piece> covering(List<Piece> run, int from, int size) {
        long end = run.get(from).start();
        for (int i = from; i < run.size() && run.get(i).start() == end; i++) {
            end = run.get(i).end();
            if (end == run.get(from).start() + size) {
                return run.subList(from, i + 1);
            }
        }
        return List.of();
    }

    private static boolean merge(List<Piece> pieces, int size, Instruction following, PassContext context) {
        Instruction lowest = pieces.getFirst().store();
        Builder builder = Builder.before(following);
        builder.setPosition(lowest.position());
        Value value = pieces.getFirst().value() instanceof Constant
                ? joinConstants(pieces, size)
                : joinBytes(builder, pieces, size);
        if (value == null) {
            return false;
        }
        builder.store(lowest.operand(0), lowest.immediate(), value, Access.ANY);
        context.remarks().applied(lowest, "merged %d stores", pieces.size());
        for (Piece piece : pieces) {
            piece.store().remove();
        }
        return true;
    }

    private static @Nullable Value joinConstants(List<Piece> pieces, int size) {
        long bits = 0;
        for (Piece piece : pieces.reversed()) {
            if (!(piece.value() instanceof Constant constant)) {
                return null;
            }
            bits = bits << constant.type().bits() | constant.unsigned();
        }
        return Constant.of(Type.integer(size), bits);
    }

    private static @Nullable Value joinBytes(Builder builder, List<Piece> pieces, int size) {
        @Nullable Origin[] bytes = new Origin[size];
        for (Piece piece : pieces) {
            @Nullable Origin[] part = ByteOrigins.of(piece.value());
            System.arraycopy(
                    part, 0, bytes, (int) (piece.start() - pieces.getFirst().start()), part.length);
        }
        return ByteOrigins.gather(builder, bytes);
    }
}
