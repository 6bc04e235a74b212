package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Intrinsic;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.VectorType;
import org.jspecify.annotations.Nullable;

/// The built-in functions on vectors: GNU C's shuffles, and the `__builtin_sse_` family behind `<emmintrin.h>`.
final class VectorBuiltins {
    private static final String SSE = "sse_";

    private final BuiltinUse call;

    VectorBuiltins(BuiltinUse call) {
        this.call = call;
    }

    static boolean isKnown(String stem) {
        return switch (stem) {
            case "shuffle", "shufflevector", "convertvector", "sse_convert_low", "sse_min", "sse_max", "sse_sqrt" ->
                true;
            default -> intrinsicFor(stem) != null;
        };
    }

    private static @Nullable Intrinsic intrinsicFor(String stem) {
        return stem.startsWith(SSE) ? Intrinsic.named(stem.substring(SSE.length())) : null;
    }

    Expr expand(String stem) {
        return switch (stem) {
            case "shuffle" -> shuffle();
            case "shufflevector" -> selectLanes();
            case "sse_min" -> extremum(Builtin.MINIMUM);
            case "sse_max" -> extremum(Builtin.MAXIMUM);
            case "sse_sqrt" -> squareRoot();
            default -> intrinsic(requireNonNull(intrinsicFor(stem)));
        };
    }

    private Expr vector(int index) {
        Expr value = call.value(index);
        if (!value.type().isVector()) throw call.reject("needs a vector, not '" + value.type() + "'");
        return value;
    }

    private Expr register(int index) {
        Expr value = vector(index);
        if (!typeOf(value).fillsRegister()) throw call.reject("needs a vector of 16 bytes, not '" + value.type() + "'");
        return value;
    }

    private static VectorType typeOf(Expr vector) {
        return (VectorType) vector.type();
    }

    private Expr shuffle() {
        call.requireArguments(call.arguments.size() > 2 ? 3 : 2, false);
        Expr first = vector(0);
        Expr indices = vector(call.arguments.size() - 1);
        if (!Vectors.isAssignable(indices, typeOf(first).mask())
                || typeOf(indices).lanes() != typeOf(first).lanes()) {
            throw call.reject("needs integer indices of the same number and size as the lanes");
        }
        return call.arguments.size() == 2
                ? call.primitive(Builtin.PERMUTE, first.type(), first, indices)
                : call.primitive(Builtin.SHUFFLE, first.type(), first, call.as(1, first.type()), indices);
    }

    private Expr selectLanes() {
        call.requireArguments(3, true);
        Expr[] operands = new Expr[call.arguments.size()];
        operands[0] = vector(0);
        operands[1] = vector(1);
        VectorType first = typeOf(operands[0]);
        VectorType second = typeOf(operands[1]);
        if (first.lane() != second.lane()) throw call.reject("needs two vectors with the same type of lane");
        if (Integer.bitCount(operands.length - 2) != 1) throw call.reject("needs a power of two of indices");
        for (int i = 2; i < operands.length; i++) {
            long index = call.constant(i);
            if (index < -1 || index >= first.lanes() + second.lanes()) throw call.reject("has no lane " + index);
            // -1 means that any lane will do.
            operands[i] = call.integer(index < 0 ? (i - 2) % first.lanes() : index);
        }
        return call.primitive(Builtin.SELECT_LANES, new VectorType(first.lane(), operands.length - 2), operands);
    }

    private Expr extremum(Builtin builtin) {
        call.requireArguments(2, false);
        Expr first = register(0);
        return call.primitive(builtin, first.type(), first, call.as(1, first.type()));
    }

    private Expr squareRoot() {
        call.requireArguments(1, false);
        Expr vector = register(0);
        if (Vectors.hasIntegerLanes(vector.type())) throw call.reject("needs floating lanes");
        return call.primitive(Builtin.SQUARE_ROOT, vector.type(), vector);
    }

    /// Any vector of 16 bytes is taken for its bits. An integer vector comes back as two `long long`s, as `__m128i` is.
    private Expr intrinsic(Intrinsic intrinsic) {
        int count = intrinsic.operands().size();
        call.requireArguments(intrinsic.hasControl() ? count + 1 : count, false);
        long control = intrinsic.hasControl() ? call.constant(count) : 0;
        if (!intrinsic.allowsControl(control)) throw call.reject("has no predicate " + control);
        Expr[] operands = new Expr[count + 1];
        operands[0] = call.integer(intrinsic.immediate((int) control));
        for (int i = 0; i < count; i++) operands[i + 1] = register(i);
        CType result = switch (intrinsic.result()) {
            case I32 -> BasicType.INT;
            case I64 -> BasicType.LONG_LONG;
            case F32X4 -> new VectorType(BasicType.FLOAT, 4);
            case F64X2 -> new VectorType(BasicType.DOUBLE, 2);
            default -> new VectorType(BasicType.LONG_LONG, 2);
        };
        return call.primitive(Builtin.INTRINSIC, result, operands);
    }
}
