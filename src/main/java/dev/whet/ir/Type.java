package dev.whet.ir;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The type of a value. Integers have no sign: the operation decides how to read them.
public enum Type {
    VOID(0),
    I8(8),
    I16(16),
    I32(32),
    I64(64),
    I128(128),
    PTR(64),
    F32(32),
    F64(64),
    /// The x87 extended format. Loads and stores touch ten bytes.
    F80(80),
    I8X16(I8, 16),
    I16X8(I16, 8),
    I32X4(I32, 4),
    I64X2(I64, 2),
    F32X4(F32, 4),
    F64X2(F64, 2),
    /// The wide vectors, which only a target that has them asks for. They have lane-wise operations alone, and
    /// their constants are the same in both halves.
    I8X32(I8, 32),
    I16X16(I16, 16),
    I32X8(I32, 8),
    I64X4(I64, 4),
    F32X8(F32, 8),
    F64X4(F64, 4);

    private final int bits;
    private final @Nullable Type lane;
    private final String spelling = name().toLowerCase(Locale.ROOT);

    Type(int bits) {
        this.bits = bits;
        this.lane = null;
    }

    Type(Type lane, int lanes) {
        this.bits = lane.bits * lanes;
        this.lane = lane;
    }

    /// The integer type that occupies `bytes` bytes, which is 1, 2, 4, 8 or 16.
    public static Type integer(int bytes) {
        return switch (bytes) {
            case 1 -> I8;
            case 2 -> I16;
            case 4 -> I32;
            case 8 -> I64;
            case 16 -> I128;
            default -> throw new IllegalArgumentException("no integer type has " + bytes + " bytes");
        };
    }

    public int bits() {
        return bits;
    }

    /// The number of bytes that a load or store of this type touches.
    public int bytes() {
        return bits >> 3;
    }

    /// The natural alignment, which is also the room that a value takes in a frame.
    public int alignment() {
        return this == F80 ? 16 : bytes();
    }

    public boolean isInteger() {
        return ordinal() >= I8.ordinal() && ordinal() <= I128.ordinal();
    }

    public boolean isIntegerOrPointer() {
        return ordinal() >= I8.ordinal() && ordinal() <= PTR.ordinal();
    }

    public boolean isFloat() {
        return this == F32 || this == F64 || this == F80;
    }

    public boolean isVector() {
        return lane != null;
    }

    /// The type of one lane; a scalar is its own only lane.
    public Type lane() {
        return lane == null ? this : lane;
    }

    /// The vector that has this type as its lane, if there is one.
    public @Nullable Type vector() {
        for (Type candidate : values()) {
            if (candidate.lane == this) {
                return candidate;
            }
        }
        return null;
    }

    public boolean isWide() {
        return ordinal() >= I8X32.ordinal();
    }

    /// A wide vector's half; any other type itself.
    public Type half() {
        return isWide() ? requireNonNull(lane().vector()) : this;
    }

    /// The wide vector that has the same lane as this vector.
    public Type doubled() {
        return values()[half().ordinal() + I8X32.ordinal() - I8X16.ordinal()];
    }

    public int lanes() {
        return lane == null ? 1 : bits / lane.bits;
    }

    /// All ones in the low bits that this type has, up to 64.
    public long mask() {
        return bits >= Long.SIZE ? -1L : (1L << bits) - 1;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
