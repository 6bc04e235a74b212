package dev.whet.ir;

import org.jspecify.annotations.Nullable;

/// A constant of any type, held as up to 128 bits.
///
/// Integers and pointers are sign-extended to all 128 bits. `f32` and `f64` keep their IEEE bits, zero-extended. `f80`
/// has its significand in the low half and its sign and exponent in the high half. A vector has lane 0 lowest.
public final class Constant extends Value {
    private final long low;
    private final long high;

    private Constant(Type type, long low, long high) {
        super(type);
        this.low = low;
        this.high = high;
    }

    /// An integer or pointer, wrapped to the type's width.
    public static Constant of(Type type, long value) {
        int unused = Math.max(0, Long.SIZE - type.bits());
        long extended = value << unused >> unused;
        return new Constant(type, extended, extended >> 63);
    }

    /// A constant of any type from its bytes in memory; bits beyond the type's width are ignored.
    public static Constant ofBits(Type type, long low, long high) {
        return switch (type) {
            case I8, I16, I32, I64, PTR -> of(type, low);
            case F32, F64 -> new Constant(type, low & type.mask(), 0);
            case F80 -> new Constant(type, low, high & 0xFFFF);
            default -> new Constant(type, low, high);
        };
    }

    public static Constant i32(int value) {
        return of(Type.I32, value);
    }

    public static Constant i64(long value) {
        return of(Type.I64, value);
    }

    public static Constant f32(float value) {
        return ofBits(Type.F32, Float.floatToRawIntBits(value), 0);
    }

    public static Constant f64(double value) {
        return ofBits(Type.F64, Double.doubleToRawLongBits(value), 0);
    }

    /// All bits clear: 0, +0.0 or the null pointer.
    public static Constant zero(Type type) {
        return new Constant(type, 0, 0);
    }

    /// The low 64 bits; for an integer of up to 64 bits, its signed value.
    public long low() {
        return low;
    }

    public long high() {
        return high;
    }

    /// The low 64 bits, zero-extended from the type's width.
    public long unsigned() {
        return low & type().mask();
    }

    /// The value of an `f32` or `f64`.
    public double toDouble() {
        return type() == Type.F32 ? Float.intBitsToFloat((int) low) : Double.longBitsToDouble(low);
    }

    @Override
    public boolean isZero() {
        return (low | high) == 0;
    }

    /// Whether this is an integer or pointer whose signed value is `value`.
    public boolean is(long value) {
        return low == value && high == value >> 63 && type().isIntegerOrPointer();
    }

    /// Whether this is an integer or pointer whose signed value fits in 32 bits.
    public boolean fitsInt() {
        return low == (int) low && is(low);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Constant that && type() == that.type() && low == that.low && high == that.high;
    }

    @Override
    public int hashCode() {
        return (Long.hashCode(low) * 31 + Long.hashCode(high)) * 31 + type().ordinal();
    }

    @Override
    public String toString() {
        return type() + " " + (is(low) ? Long.toString(low) : Long.toHexString(high) + ":" + Long.toHexString(low));
    }
}
