package dev.whet.ir.eval;

import dev.whet.ir.Constant;
import dev.whet.ir.Module.Rounding;
import dev.whet.ir.Type;

/// Makes `f80` constants, for which Java has no type. [Evaluator] computes with them, compares them and converts them,
/// as it does for every type.
public final class Float80 {
    private Float80() {}

    /// See [FloatLiterals#parse].
    public static Constant parse(String text) {
        return FloatLiterals.parse(Type.F80, text);
    }

    /// The same number: every `double` is an `f80`.
    public static Constant of(double value) {
        return FloatFormat.EXTENDED.encode(SoftFloat.decode(Constant.f64(value)), Rounding.NEAREST);
    }
}
