package dev.whet.ir;

/// A fact about one instruction.
public enum Flag {
    /// On `add`, `sub`, `mul`, `neg` and `shl`: signed overflow yields poison.
    NO_SIGNED_WRAP,
    /// On `sdiv`, `udiv`, `ashr` and `lshr`: the result is poison unless nothing is left over.
    EXACT,
    /// On a memory operation: it happens exactly as written, in order with other volatile ones.
    VOLATILE,
    /// On `load` and `store`: indivisible and sequentially consistent.
    ATOMIC,
    /// On an atomic `store` or a `fence`: an earlier store may become visible after a later load, as with C's
    /// `memory_order_acq_rel`.
    ACQ_REL,
    /// On `call`: it may return again later, as `setjmp` does.
    RETURNS_TWICE,
    /// On `call`: the callee cannot reach this function's frame, so the call may replace it if a return follows.
    TAIL;

    int bit() {
        return 1 << ordinal();
    }
}
