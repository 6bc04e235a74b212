package dev.whet.opt.global;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How one stack slot is used, and the scalar pieces into which it can be cut.
///
/// Every store writes whole pieces, so that none has to be merged into an old value. A load may read part of a piece,
/// or several. The exception is a piece that the program uses as an aligned vector, whose lanes are written one by one.
final class SlotPieces {
    private static final int MAX_SLOT_SIZE = 1024;
    /// A block copy becomes a load or store per piece.
    private static final int MAX_PIECES_PER_COPY = 16;

    /// A load, store or block operation on bytes `start` up to `end`, through its operand `addressIndex`.
    record Touch(Instruction instruction, int addressIndex, int start, int end) {
        boolean isScalar() {
            return instruction.op() == Op.LOAD || instruction.op() == Op.STORE;
        }

        Type type() {
            return instruction.op() == Op.LOAD
                    ? instruction.type()
                    : instruction.operand(1).type();
        }
    }

    /// The variable that stands for the bytes from `start`.
    record Piece(int start, Register variable) {
        Type type() {
            return variable.type();
        }

        int end() {
            return start + type().bytes();
        }
    }

    private final Slot slot;
    private final List<Touch> touches = new ArrayList<>();
    private final List<Instruction> offsets = new ArrayList<>();
    private final List<Piece> pieces = new ArrayList<>();
    /// The offsets of the pieces that are vectors with lanes of their own.
    private final BitSet vectors = new BitSet();

    private SlotPieces(Slot slot) {
        this.slot = slot;
    }

    /// The uses of a slot, or null unless all are plain accesses at constant offsets inside it.
    static @Nullable SlotPieces of(Slot slot) {
        SlotPieces result = new SlotPieces(slot);
        return slot.size() <= MAX_SLOT_SIZE && result.collect(slot, 0) ? result : null;
    }

    List<Touch> touches() {
        return touches;
    }

    /// The `ptradd`s that lead to the accesses.
    List<Instruction> offsets() {
        return offsets;
    }

    boolean hasScalarAccess() {
        for (Touch touch : touches) {
            if (touch.isScalar()) {
                return true;
            }
        }
        return false;
    }

    /// The pieces that share a byte with the access, in order.
    List<Piece> under(Touch touch) {
        int from = 0;
        while (pieces.get(from).end() <= touch.start) {
            from++;
        }
        int to = from;
        while (to < pieces.size() && pieces.get(to).start < touch.end) {
            to++;
        }
        return pieces.subList(from, to);
    }

    private boolean collect(Local pointer, long offset) {
        for (Use use = pointer.firstUse(); use != null; use = use.next()) {
            Instruction user = use.user();
            if (user.op() == Op.PTRADD && user.operand(1) instanceof Constant step) {
                offsets.add(user);
                if (!collect(user.result(), offset + step.low())) {
                    return false;
                }
            } else if (!AliasOracle.isAccess(use) || !addTouch(use, offset)) {
                return false;
            }
        }
        return true;
    }

    private boolean addTouch(Use use, long offset) {
        Instruction user = use.user();
        long start = offset + user.immediate();
        long size = MemoryLocation.of(user).size();
        boolean understood = switch (user.op()) {
            case MEMSET -> user.operand(1) instanceof Constant;
            case MEMCOPY, MEMMOVE ->
                !MemoryLocation.of(user)
                        .object()
                        .equals(MemoryLocation.sourceOf(user).object());
            default -> true;
        };
        if (!understood || start < 0 || size == 0 || start > slot.size() - size) {
            return false;
        }
        return touches.add(new Touch(user, use.index(), (int) start, (int) (start + size)));
    }

    /// Chooses the pieces, and says whether the slot is worth replacing by them.
    boolean cut(Function function) {
        boolean[] cuts = findCuts();
        boolean[] touched = new boolean[slot.size()];
        @Nullable Type[] preferred = new Type[slot.size()];
        for (Touch touch : touches) {
            Arrays.fill(touched, touch.start, touch.end, true);
            if (touch.isScalar() && nextCut(cuts, touch.start) == touch.end) {
                preferred[touch.start] = prefer(preferred[touch.start], touch.type());
            }
        }
        for (int start = 0; start < slot.size(); ) {
            if (touched[start]) {
                Type type = preferred[start];
                if (type == null || !cuts[start]) {
                    type = Type.integer(Integer.highestOneBit(Math.min(Long.BYTES, nextCut(cuts, start) - start)));
                }
                pieces.add(new Piece(start, function.newRegister(type, slot.name())));
                start += type.bytes();
            } else {
                start++;
            }
        }
        for (Touch touch : touches) {
            if (!canRewrite(touch)) {
                return false;
            }
        }
        return true;
    }

    /// Integers are how other types get copied, so any other type says more about how the bytes are used.
    private static Type prefer(@Nullable Type known, Type candidate) {
        return known == null || known.isInteger() ? candidate : known;
    }

    private boolean[] findCuts() {
        boolean[] cuts = new boolean[slot.size() + 1];
        boolean[] insideStore = new boolean[slot.size() + 1];
        for (Touch touch : touches) {
            if (touch.instruction.op() == Op.STORE) {
                Arrays.fill(insideStore, touch.start + 1, touch.end, true);
            }
        }
        for (Touch touch : touches) {
            boolean isLoad = touch.instruction.op() == Op.LOAD;
            cuts[touch.start] |= !isLoad || !insideStore[touch.start];
            cuts[touch.end] |= !isLoad || !insideStore[touch.end];
        }
        for (Touch touch : touches) {
            if (!isAlignedVector(touch) || vectors.get(touch.start) || !isUsedInLanes(touch)) continue;
            vectors.set(touch.start);
            Arrays.fill(cuts, touch.start + 1, touch.end, false);
            cuts[touch.start] = true;
            cuts[touch.end] = true;
        }
        cuts[slot.size()] = true;
        return cuts;
    }

    /// Copies of other data are made of vectors too, but promise no alignment.
    private static boolean isAlignedVector(Touch touch) {
        return touch.isScalar()
                && touch.type().isVector()
                && !touch.type().isWide()
                && touch.instruction.access().alignment() >= touch.type().bytes()
                && touch.start % touch.type().bytes() == 0;
    }

    /// Whether each access to the bytes of a vector covers all of them, or else one lane of some size.
    private boolean isUsedInLanes(Touch vector) {
        for (Touch touch : touches) {
            if (touch.end <= vector.start || touch.start >= vector.end) continue;
            int size = touch.end - touch.start;
            boolean fits = touch.isScalar()
                    ? (size <= Long.BYTES
                                    || (touch.type().isVector() && !touch.type().isWide()))
                            && touch.start % size == 0
                    : touch.start <= vector.start && touch.end >= vector.end;
            if (!fits) return false;
        }
        return true;
    }

    private static int nextCut(boolean[] cuts, int after) {
        int cut = after + 1;
        while (!cuts[cut]) {
            cut++;
        }
        return cut;
    }

    private boolean canRewrite(Touch touch) {
        List<Piece> under = under(touch);
        if (!touch.isScalar()) {
            return under.size() <= MAX_PIECES_PER_COPY;
        }
        for (Piece piece : under) {
            boolean wide = piece.type().bytes() > Long.BYTES || touch.type().bytes() > Long.BYTES;
            if (wide && !vectors.get(piece.start) && (piece.type() != touch.type() || piece.start != touch.start)) {
                return false;
            }
        }
        return true;
    }
}
