package dev.whet.ir;

import org.jspecify.annotations.Nullable;

/// The address of a symbol plus a byte offset: a constant that only the linker knows.
///
/// A thread-local variable's address differs by thread, so it may only be the operand of [Op#THREAD_ADDRESS].
public final class Address extends Value {
    private final Symbol symbol;
    private final long offset;

    public Address(Symbol symbol, long offset) {
        super(Type.PTR);
        this.symbol = symbol;
        this.offset = offset;
    }

    public Symbol symbol() {
        return symbol;
    }

    public long offset() {
        return offset;
    }

    public Address plus(long bytes) {
        return new Address(symbol, offset + bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Address that && symbol.equals(that.symbol) && offset == that.offset;
    }

    @Override
    public int hashCode() {
        return symbol.name().hashCode() * 31 + Long.hashCode(offset);
    }

    @Override
    public String toString() {
        return symbol + (offset > 0 ? "+" : "") + (offset == 0 ? "" : offset);
    }
}
