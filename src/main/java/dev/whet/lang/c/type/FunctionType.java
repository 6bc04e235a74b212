package dev.whet.lang.c.type;

import java.util.List;

/// A function's signature. The result and the parameters are unqualified, and never arrays or functions.
///
/// @param prototyped false for `int f()`, which says nothing about its parameters and lists none
public record FunctionType(CType result, List<CType> parameters, boolean variadic, boolean prototyped)
        implements CType {
    @Override
    public long size() {
        return 1;
    }

    @Override
    public int alignment() {
        return 1;
    }

    @Override
    public CType qualified(int added) {
        return this;
    }

    @Override
    public String toString() {
        return TypeNames.of(this);
    }
}
