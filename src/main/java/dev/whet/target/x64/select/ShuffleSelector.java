package dev.whet.target.x64.select;

import static dev.whet.target.x64.select.Input.immediate;

import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.ir.Shuffles;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.eval.Lanes;
import dev.whet.target.x64.isa.X64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Selects a `shuffle`: one of SSE2's fixed patterns where the order fits it, and else byte moves through memory.
final class ShuffleSelector {
    private static final Type BYTES = Type.I8X16;
    private static final List<X64> INTERLEAVE_LOW =
            List.of(X64.PUNPCKLBW, X64.PUNPCKLWD, X64.PUNPCKLDQ, X64.PUNPCKLQDQ);
    private static final List<X64> INTERLEAVE_HIGH =
            List.of(X64.PUNPCKHBW, X64.PUNPCKHWD, X64.PUNPCKHDQ, X64.PUNPCKHQDQ);

    private final Selection code;

    ShuffleSelector(Selection code) {
        this.code = code;
    }

    Register select(Instruction shuffle) {
        Type type = shuffle.type();
        Constant order = (Constant) shuffle.operand(2);
        Input first = code.register(shuffle.operand(0));
        boolean unary = shuffle.operand(0).equals(shuffle.operand(1));
        Input second = unary ? first : code.register(shuffle.operand(1));
        Register result = unary ? ofWords(order, first, first, type) : null;
        if (result == null) result = interleaving(order, first, second, type);
        if (result == null) result = ofWords(order, first, second, type);
        if (result == null) result = packing(order, first, second, type);
        return result != null ? result : throughMemory(order, first, second, type);
    }

    private @Nullable Register interleaving(Constant order, Input first, Input second, Type type) {
        for (int size = 0; size < INTERLEAVE_LOW.size(); size++) {
            for (int half = 0; half < 2; half++) {
                if (order.equals(Shuffles.interleave(1 << size, half))) {
                    return code.compute((half == 0 ? INTERLEAVE_LOW : INTERLEAVE_HIGH).get(size), type, first, second);
                }
            }
        }
        return null;
    }

    /// Moves of whole 32-bit words, where each half of the result comes from one operand.
    private @Nullable Register ofWords(Constant order, Input first, Input second, Type type) {
        if (!order.equals(Shuffles.of(Integer.BYTES, word -> wordAt(order, word)))) return null;
        int control = 0;
        Input[] sources = new Input[4];
        for (int word = 0; word < 4; word++) {
            control |= wordAt(order, word) % 4 << (2 * word);
            sources[word] = wordAt(order, word) < 4 ? first : second;
        }
        if (!sources[0].equals(sources[1]) || !sources[2].equals(sources[3])) return null;
        return sources[0].equals(sources[2])
                ? code.compute(X64.PSHUFD, type, sources[0], immediate(control))
                : code.compute(X64.SHUFPS, type, sources[0], sources[2], immediate(control));
    }

    private static int wordAt(Constant order, int word) {
        return Shuffles.source(order, word * Integer.BYTES) / Integer.BYTES;
    }

    /// The packing instructions saturate, so the lanes are first brought into range.
    private @Nullable Register packing(Constant order, Input first, Input second, Type type) {
        if (order.equals(Shuffles.evenLanes(Byte.BYTES))) {
            return code.compute(X64.PACKUSWB, type, lowBytes(first), lowBytes(second));
        }
        return order.equals(Shuffles.evenLanes(Short.BYTES))
                ? code.compute(X64.PACKSSDW, type, lowHalves(first), lowHalves(second))
                : null;
    }

    private Input lowBytes(Input vector) {
        Constant mask = Lanes.splat(Type.I16X8, Constant.of(Type.I16, 0xFF));
        return Input.of(code.compute(X64.PAND, BYTES, vector, Input.of(mask)));
    }

    private Input lowHalves(Input vector) {
        Input raised = Input.of(code.compute(X64.PSLLD, BYTES, vector, immediate(Short.SIZE)));
        return Input.of(code.compute(X64.PSRAD, BYTES, raised, immediate(Short.SIZE)));
    }

    private Register throughMemory(Constant order, Input first, Input second, Type type) {
        int size = BYTES.bytes();
        Slot slot = code.function().newSlot(3 * size, size, "shuffle");
        code.perform(X64.MOVUPS, BYTES, Input.memory(slot, 0), first);
        code.perform(X64.MOVUPS, BYTES, Input.memory(slot, size), second);
        for (int i = 0; i < size; i++) {
            Register moved = code.compute(X64.MOVZB, Type.I32, Input.memory(slot, Shuffles.source(order, i)));
            code.perform(X64.MOV, Type.I8, Input.memory(slot, 2 * size + i), Input.of(moved));
        }
        return code.compute(X64.MOVUPS, type, Input.memory(slot, 2 * size));
    }
}
