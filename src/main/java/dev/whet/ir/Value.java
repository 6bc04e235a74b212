package dev.whet.ir;

import org.jspecify.annotations.Nullable;

/// What an operand can be. Compare values with `equals`: constants and addresses are not interned.
public abstract sealed class Value permits Local, Constant, Address {
    private final Type type;

    Value(Type type) {
        this.type = type;
    }

    public final Type type() {
        return type;
    }

    /// Whether this is a constant whose bits are all clear, so false of -0.0.
    public boolean isZero() {
        return false;
    }

    /// The instruction that defines this value, if it is the result of one. Outside SSA it is only one of the
    /// register's definitions, or none.
    public @Nullable Instruction definition() {
        return null;
    }

    /// The defining instruction if it has the given opcode; for matching patterns in SSA.
    public final @Nullable Instruction definedBy(Op op) {
        Instruction definition = definition();
        return definition != null && definition.op() == op ? definition : null;
    }
}
