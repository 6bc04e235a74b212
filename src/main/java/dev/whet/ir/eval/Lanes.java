package dev.whet.ir.eval;

import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Shuffles;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// Takes vector constants apart and puts them together.
public final class Lanes {
    private Lanes() {}

    public static Constant get(Constant vector, int index) {
        Type lane = vector.type().lane();
        int shift = index * lane.bits();
        long half = shift < Long.SIZE ? vector.low() : vector.high();
        return Constant.ofBits(lane, half >>> (shift % Long.SIZE), 0);
    }

    /// The vector with one lane replaced.
    public static Constant with(Constant vector, int index, Constant lane) {
        int shift = index * lane.type().bits();
        long kept = ~(lane.type().mask() << (shift % Long.SIZE));
        long bits = lane.unsigned() << (shift % Long.SIZE);
        return shift < Long.SIZE
                ? Constant.ofBits(vector.type(), (vector.low() & kept) | bits, vector.high())
                : Constant.ofBits(vector.type(), vector.low(), (vector.high() & kept) | bits);
    }

    static Constant shuffle(Constant first, Constant second, Constant order) {
        int size = Type.I8X16.lanes();
        Constant result = Constant.zero(Type.I8X16);
        for (int i = 0; i < size; i++) {
            int source = Shuffles.source(order, i);
            Constant from = source < size ? first : second;
            result = with(result, i, get(Constant.ofBits(Type.I8X16, from.low(), from.high()), source % size));
        }
        return Constant.ofBits(first.type(), result.low(), result.high());
    }

    public static Constant splat(Type type, long integer) {
        return splat(type, Constant.of(type.lane(), integer));
    }

    public static Constant splat(Type type, Constant lane) {
        long half = lane.unsigned() * Long.divideUnsigned(-1L, lane.type().mask());
        return Constant.ofBits(type, half, half);
    }

    /// The scalar that every lane of a vector is known to hold, if there is one.
    public static @Nullable Value uniform(Value vector) {
        Instruction splat = vector.definedBy(Op.SPLAT);
        if (splat != null) return splat.operand(0);
        if (!(vector instanceof Constant all)) return null;
        Constant first = get(all, 0);
        return all.equals(splat(all.type(), first)) ? first : null;
    }
}
