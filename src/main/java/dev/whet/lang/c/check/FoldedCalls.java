package dev.whet.lang.c.check;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.lang.c.tree.ConstantValue;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.type.CType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Evaluates the calls of the C library that GNU C counts as constants, and whose results are exact.
final class FoldedCalls {
    private FoldedCalls() {}

    /// The result in the real `type`, or null if the call is none of these or must be left to run time.
    static @Nullable Constant evaluate(String name, List<ConstantValue> arguments, CType type) {
        if (arguments.isEmpty() || arguments.size() > 2) return null;
        Type result = Arithmetic.irType(type);
        if (arguments.getFirst() instanceof ConstantValue.Scalar(Constant x)
                && arguments.getLast() instanceof ConstantValue.Scalar(Constant y)) {
            if (x.type() != result || y.type() != result) return null;
            if (type.isFloating()) return ofFloating(name, arguments.size(), x, y, type);
            boolean isAbsolute =
                    arguments.size() == 1 && List.of("abs", "labs", "llabs").contains(name);
            return !isAbsolute ? null : x.low() < 0 ? Arithmetic.negate(x) : x;
        }
        byte[] first = string(arguments.getFirst());
        byte[] last = string(arguments.getLast());
        if (first == null || last == null || !type.isInteger()) return null;
        if (name.equals("strlen") && arguments.size() == 1) return Constant.of(result, first.length);
        return name.equals("strcmp") && arguments.size() == 2
                ? Constant.of(result, Integer.signum(Arrays.compareUnsigned(first, last)))
                : null;
    }

    private static @Nullable Constant ofFloating(String name, int count, Constant x, Constant y, CType type) {
        Constant magnitude = Arithmetic.apply(Op.FABS, x.type(), x);
        if (count == 2) {
            if (!isNamed(name, "copysign")) return null;
            return Arithmetic.apply(Op.FABS, y.type(), y).equals(y) ? magnitude : Arithmetic.negate(magnitude);
        }
        if (isNamed(name, "fabs")) return magnitude;
        // The root of a negative number sets `errno`.
        return isNamed(name, "sqrt") && !Arithmetic.isNegative(x, type)
                ? Arithmetic.apply(Op.FSQRT, x.type(), x)
                : null;
    }

    private static boolean isNamed(String name, String family) {
        return name.equals(family) || name.equals(family + "f") || name.equals(family + "l");
    }

    /// The bytes before the terminator, if `pointer` points into a string literal.
    private static byte @Nullable [] string(ConstantValue pointer) {
        if (!(pointer instanceof ConstantValue.Address(Symbol symbol, long start))) return null;
        byte[] bytes = Strings.bytesOf(Identifiers.reference(symbol, symbol.position()));
        if (bytes == null || start < 0 || start >= bytes.length) return null;
        int end = (int) start;
        while (bytes[end] != 0) end++;
        return Arrays.copyOfRange(bytes, (int) start, end);
    }
}
