package dev.whet.codegen.alloc;

import dev.whet.ir.Type;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// One move of a parallel set: a variable, from wherever it is, to the place `to`.
///
/// @param from a place, or [#NO_PLACE] if `constant` is the source
/// @param fromType how much of `from` is defined
/// @param toType how much of `to` must be
record Move(int from, @Nullable Value constant, Type fromType, int to, Type toType) {
    /// The place of a constant that is in no register.
    static final int NO_PLACE = Interval.UNASSIGNED;

    static Move ofConstant(Value constant, int to, Type toType) {
        return new Move(NO_PLACE, constant, constant.type(), to, toType);
    }

    static Move of(Web web, int from, int to, Type toType) {
        return new Move(from, from == NO_PLACE ? web.constant : null, web.type, to, toType);
    }

    Move readingFrom(int place) {
        return new Move(place, null, fromType, to, toType);
    }
}
