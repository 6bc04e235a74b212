package dev.whet.lang.c.type;

/// GNU C's `vector_size`: a power of two of `lanes`, each an integer or a real floating number.
public record VectorType(BasicType lane, int lanes) implements CType {
    /// The bytes in an SSE register.
    public static final int REGISTER_SIZE = 16;

    @Override
    public long size() {
        return lane.size() * lanes;
    }

    @Override
    public int alignment() {
        return (int) size();
    }

    /// Whether a value of this type is one of the IR's vectors. Any other lives in memory, as a structure does.
    public boolean fillsRegister() {
        return size() == REGISTER_SIZE && lanes > 1;
    }

    /// The type that a comparison gives.
    public VectorType mask() {
        return new VectorType(BasicType.integer(lane.size(), true), lanes);
    }

    @Override
    public String toString() {
        return "__vector(" + lanes + ") " + lane;
    }
}
