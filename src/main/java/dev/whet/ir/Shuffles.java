package dev.whet.ir;

import java.util.function.IntUnaryOperator;

/// Common orders for [Op#SHUFFLE]. An order is an `i8x16` whose lanes each name one of the two operands' 32 bytes.
public final class Shuffles {
    private static final int BYTES = Type.I8X16.lanes();

    private Shuffles() {}

    /// The order whose lane `i`, of `laneBytes` bytes, is lane `source(i)` of the two operands taken as one.
    public static Constant of(int laneBytes, IntUnaryOperator source) {
        long[] halves = new long[2];
        for (int i = 0; i < BYTES; i++) {
            long index = (long) source.applyAsInt(i / laneBytes) * laneBytes + i % laneBytes;
            halves[i / Long.BYTES] |= index << (i % Long.BYTES * Byte.SIZE);
        }
        return Constant.ofBits(Type.I8X16, halves[0], halves[1]);
    }

    /// Alternates the lanes of the two operands' lower halves (`half` 0) or upper halves (1).
    public static Constant interleave(int laneBytes, int half) {
        int lanes = BYTES / laneBytes;
        return of(laneBytes, lane -> half * lanes / 2 + lane / 2 + lane % 2 * lanes);
    }

    /// Keeps every other lane, which truncates lanes of twice the size.
    public static Constant evenLanes(int laneBytes) {
        return of(laneBytes, lane -> 2 * lane);
    }

    /// Which of the 32 bytes goes to the result's byte `index`.
    public static int source(Constant order, int index) {
        long half = index < Long.BYTES ? order.low() : order.high();
        return (int) (half >>> (index % Long.BYTES * Byte.SIZE)) & (2 * BYTES - 1);
    }
}
