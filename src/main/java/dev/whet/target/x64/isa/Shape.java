package dev.whet.target.x64.isa;

/// How values flow through an instruction. With its [Mode], that is all that the register allocator needs to know.
public enum Shape {
    /// The result depends on the operands alone.
    DEFINE,
    /// The result overwrites the first operand. With that operand in memory, there is no result.
    UPDATE,
    /// As `UPDATE`, and the two operands may change places.
    COMMUTE,
    /// The second operand is exchanged with memory, and so becomes the result.
    EXCHANGE,
    /// There is no result.
    CONSUME;

    /// Whether the result is one of the operands, rather than named before them.
    public boolean isTied() {
        return this == UPDATE || this == COMMUTE || this == EXCHANGE;
    }
}
