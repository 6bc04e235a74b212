package dev.whet.target.x64.select;

import static dev.whet.target.x64.select.Input.immediate;

import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.ir.Shuffles;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Lanes;
import dev.whet.target.x64.isa.X64;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Selects a `shuffle`: one of SSE2's fixed patterns where the order fits it, and else byte moves through memory.
final class ShuffleSelector {
    private static final Type BYTES = Type.I8X16;
    private static final int SIZE = BYTES.bytes();
    /// The control that leaves four lanes where they are.
    private static final int UNCHANGED = 0xE4;
    /// The control that takes words 0 and 2 of each operand.
    private static final int EVEN_WORDS = 0x88;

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
        Value a = shuffle.operand(0);
        Value b = shuffle.operand(1);
        Constant swapped = Shuffles.of(1, i -> Shuffles.source(order, i) ^ SIZE);
        Register result = b.isZero() ? withZeros(order, a, type) : a.isZero() ? withZeros(swapped, b, type) : null;
        if (result != null) return result;
        if (a.equals(b) || matches(order, i -> Shuffles.source(order, i) % SIZE)) return permute(order, a, type);
        if (matches(swapped, i -> Shuffles.source(swapped, i) % SIZE)) return permute(order, b, type);
        Input first = code.register(a);
        Input second = code.register(b);
        result = ofTwo(order, first, second, type);
        if (result == null) result = ofTwo(swapped, second, first, type);
        if (result == null) result = ofWords(order, first, second, type);
        return result != null ? result : throughMemory(order, first, second, type);
    }

    /// Whether each byte `i` of the result is the byte `source(i)` of the operands.
    private static boolean matches(Constant order, IntUnaryOperator source) {
        for (int i = 0; i < SIZE; i++) {
            if (Shuffles.source(order, i) != source.applyAsInt(i)) return false;
        }
        return true;
    }

    /// Shifts by whole bytes, and the lower half alone, where the second operand is all zeros.
    private @Nullable Register withZeros(Constant given, Value vector, Type type) {
        Constant order = Shuffles.of(1, i -> Math.min(Shuffles.source(given, i), SIZE));
        if (matches(order, i -> i < Long.BYTES ? i : SIZE))
            return code.compute(X64.MOVQ_LOW, type, code.register(vector));
        for (int count = 1; count < SIZE; count++) {
            int places = count;
            boolean down = matches(order, i -> Math.min(i + places, SIZE));
            if (down || matches(order, i -> i < places ? SIZE : i - places)) {
                return code.compute(down ? X64.PSRLDQ : X64.PSLLDQ, type, code.register(vector), immediate(places));
            }
        }
        return null;
    }

    private Register permute(Constant given, Value vector, Type type) {
        Constant order = Shuffles.of(1, i -> Shuffles.source(given, i) % SIZE);
        Input source = code.register(vector);
        Register result = ofWords(order, source, source, type);
        if (result == null) result = withinHalves(order, source, type);
        if (result == null) result = ofTwo(order, source, source, type);
        return result != null ? result : throughMemory(order, source, source, type);
    }

    /// Moves of 16-bit lanes that stay in their half.
    private @Nullable Register withinHalves(Constant order, Input vector, Type type) {
        IntUnaryOperator lane = i -> Shuffles.source(order, Short.BYTES * i) / Short.BYTES % 4;
        if (!order.equals(Shuffles.of(Short.BYTES, i -> (i & 4) + lane.applyAsInt(i)))) return null;
        Register result = null;
        for (int half = 0; half < 2; half++) {
            int control = 0;
            for (int i = 0; i < 4; i++) control |= lane.applyAsInt(4 * half + i) << (2 * i);
            if (control == UNCHANGED) continue;
            Input source = result == null ? vector : Input.of(result);
            result = code.compute(half == 0 ? X64.PSHUFLW : X64.PSHUFHW, type, source, immediate(control));
        }
        return result;
    }

    private @Nullable Register ofTwo(Constant order, Input first, Input second, Type type) {
        // With one vector as both operands, it makes no difference which of them a byte comes from.
        int period = first.equals(second) ? SIZE : 2 * SIZE;
        Predicate<Constant> is = pattern -> matches(order, i -> Shuffles.source(pattern, i) % period);
        if (is.test(Shuffles.of(Integer.BYTES, i -> i == 0 ? 4 : i)))
            return code.compute(X64.MOVSS_MERGE, type, first, second);
        if (is.test(Shuffles.of(Long.BYTES, i -> i == 0 ? 2 : i)))
            return code.compute(X64.MOVSD_MERGE, type, first, second);
        if (is.test(Shuffles.of(Long.BYTES, i -> i == 0 ? 3 : i)))
            return code.compute(X64.MOVHLPS, type, first, second);
        Register result = interleaving(is, first, second, type);
        if (result == null) result = packing(is, first, second, type);
        int start = Shuffles.source(order, 0);
        if (result != null || start % Integer.BYTES == 0 || start > SIZE || !is.test(Shuffles.of(1, i -> start + i)))
            return result;
        Register low = code.compute(X64.PSRLDQ, type, first, immediate(start));
        Register high = code.compute(X64.PSLLDQ, type, second, immediate(SIZE - start));
        return code.compute(X64.POR, type, Input.of(low), Input.of(high));
    }

    private @Nullable Register interleaving(Predicate<Constant> is, Input first, Input second, Type type) {
        for (int size = 0; size < INTERLEAVE_LOW.size(); size++) {
            for (int half = 0; half < 2; half++) {
                if (is.test(Shuffles.interleave(1 << size, half))) {
                    if (type == Type.F32X4 && 1 << size == Float.BYTES)
                        return code.compute(half == 0 ? X64.UNPCKLPS : X64.UNPCKHPS, type, first, second);
                    return code.compute((half == 0 ? INTERLEAVE_LOW : INTERLEAVE_HIGH).get(size), type, first, second);
                }
            }
        }
        return null;
    }

    /// Moves of whole 32-bit words: one instruction if each half of the result comes from one operand, and else three.
    private @Nullable Register ofWords(Constant order, Input first, Input second, Type type) {
        if (!order.equals(Shuffles.of(Integer.BYTES, word -> wordAt(order, word)))) return null;
        int control = 0;
        Input[] sources = new Input[4];
        for (int word = 0; word < 4; word++) {
            control |= wordAt(order, word) % 4 << (2 * word);
            sources[word] = wordAt(order, word) < 4 ? first : second;
        }
        if (!sources[0].equals(sources[1]) || !sources[2].equals(sources[3])) {
            Register low = code.compute(
                    X64.SHUFPS, type, sources[0], sources[1], immediate((control & 3) | (control & 0xC) << 2));
            Register high = code.compute(
                    X64.SHUFPS, type, sources[2], sources[3], immediate((control >> 4 & 3) | (control & 0xC0) >> 2));
            return code.compute(X64.SHUFPS, type, Input.of(low), Input.of(high), immediate(EVEN_WORDS));
        }
        return sources[0].equals(sources[2])
                ? code.compute(X64.PSHUFD, type, sources[0], immediate(control))
                : code.compute(X64.SHUFPS, type, sources[0], sources[2], immediate(control));
    }

    private static int wordAt(Constant order, int word) {
        return Shuffles.source(order, word * Integer.BYTES) / Integer.BYTES;
    }

    /// The packing instructions saturate, so the lanes are first brought into range.
    private @Nullable Register packing(Predicate<Constant> is, Input first, Input second, Type type) {
        if (is.test(Shuffles.evenLanes(Byte.BYTES))) {
            return code.compute(X64.PACKUSWB, type, lowBytes(first), lowBytes(second));
        }
        return is.test(Shuffles.evenLanes(Short.BYTES))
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

        Slot slot = code.function().newSlot(3 * SIZE, SIZE, "shuffle");
        code.perform(X64.MOVUPS, BYTES, Input.memory(slot, 0), first);
        code.perform(X64.MOVUPS, BYTES, Input.memory(slot, SIZE), second);
        for (int i = 0; i < SIZE; i++) {
            Register moved = code.compute(X64.MOVZB, Type.I32, Input.memory(slot, Shuffles.source(order, i)));
            code.perform(X64.MOV, Type.I8, Input.memory(slot, 2 * SIZE + i), Input.of(moved));
        }
        return code.compute(X64.MOVUPS, type, Input.memory(slot, 2 * SIZE));
    }
}
