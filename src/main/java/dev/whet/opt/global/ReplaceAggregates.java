package dev.whet.opt.global;

import dev.whet.ir.Access;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.SsaRepair;
import dev.whet.opt.global.SlotPieces.Piece;
import dev.whet.opt.global.SlotPieces.Touch;
import java.util.List;

/// Scalar replacement: keeps the parts of a stack slot in registers.
///
///     store $p, a; store $p+4, b; x = load $p+4     =>     x = b
///
/// Safe when every use of the slot is a plain access at a known offset, since then nothing else can see its bytes
/// (Muchnick, "Advanced Compiler Design and Implementation", section 12.2). A function that calls `setjmp` keeps its
/// slots, because registers do not survive a `longjmp`.
public final class ReplaceAggregates implements Pass {
    /// A replaced slot may have held the address of another, which can then be replaced in turn.
    private static final int MAX_ROUNDS = 4;

    @Override
    public void run(Function function, PassContext context) {
        if (function.slots().isEmpty() || function.callsReturnsTwice()) {
            return;
        }
        SlotChoices.expand(function);
        for (int round = 0; round < MAX_ROUNDS && replaceSlots(function); round++) {
            SsaRepair.run(function);
        }
    }

    private static boolean replaceSlots(Function function) {
        function.slots().removeIf(slot -> !slot.isUsed());
        // A slot that is only copied whole goes last, when its neighbours' pieces have shown how to cut it.
        boolean changed = function.slots().removeIf(slot -> replace(function, slot, true));
        return function.slots().removeIf(slot -> replace(function, slot, false)) || changed;
    }

    private static boolean replace(Function function, Slot slot, boolean needsScalarAccess) {
        SlotPieces pieces = SlotPieces.of(slot);
        if (pieces == null || (needsScalarAccess && !pieces.hasScalarAccess()) || !pieces.cut(function)) {
            return false;
        }
        for (Touch touch : pieces.touches()) {
            Instruction instruction = touch.instruction();
            Builder builder = Builder.before(instruction);
            if (instruction.op() == Op.LOAD) {
                instruction.become(Op.COPY, assemble(builder, touch, pieces.under(touch)));
            } else {
                for (Piece piece : pieces.under(touch)) {
                    transfer(builder, touch, piece);
                }
                instruction.remove();
            }
        }
        for (Instruction offset : pieces.offsets()) {
            offset.remove();
        }
        return true;
    }

    /// Does for one piece what the store or block operation did.
    private static void transfer(Builder builder, Touch touch, Piece piece) {
        Instruction instruction = touch.instruction();
        int offset = piece.start() - touch.start();
        if (touch.addressIndex() == 1) {
            builder.store(instruction.operand(0), offset, piece.variable(), Access.ANY);
            return;
        }
        Value source = instruction.operand(1);
        Value value = switch (instruction.op()) {
            case STORE ->
                source.type().bytes() < piece.type().bytes()
                        ? Bytes.insert(builder, piece.variable(), -offset, source)
                        : Bytes.extract(builder, source, offset, piece.type());
            case MEMSET -> Bytes.repeat((Constant) source, piece.type());
            default -> builder.load(piece.type(), source, offset, Access.ANY).result();
        };
        builder.assign(piece.variable(), value);
    }

    private static Value assemble(Builder builder, Touch load, List<Piece> pieces) {
        Piece first = pieces.getFirst();
        if (pieces.size() == 1) {
            return Bytes.extract(builder, first.variable(), load.start() - first.start(), load.type());
        }
        Value bits = placed(builder, load, first);
        for (Piece piece : pieces.subList(1, pieces.size())) {
            bits = builder.binary(Op.OR, bits, placed(builder, load, piece));
        }
        return builder.bitcast(bits, load.type());
    }

    /// The piece's bits where they belong in the loaded integer, with zeros around them.
    private static Value placed(Builder builder, Touch load, Piece piece) {
        long shift = 8L * (piece.start() - load.start());
        Value bits = Bytes.toInteger(builder, piece.variable());
        if (shift < 0) {
            bits = builder.binary(Op.LSHR, bits, -shift);
        }
        bits = builder.resize(bits, Type.integer(load.type().bytes()), false);
        return shift > 0 ? builder.binary(Op.SHL, bits, shift) : bits;
    }
}
