package dev.whet.lang.c.check;

import dev.whet.ir.Constant;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import org.jspecify.annotations.Nullable;

/// Demands integer constants where C does.
public final class Constants {
    private final Checker checker;

    Constants(Checker checker) {
        this.checker = checker;
    }

    /// The value of an integer constant expression, or `fallback` after an error about `role`.
    public long integer(Expr expression, String role, long fallback) {
        Expr.IntegerConstant constant = integer(expression, role);
        return constant == null ? fallback : constant.value();
    }

    /// The value and type of an integer constant expression, or null after an error about `role`.
    Expr.@Nullable IntegerConstant integer(Expr expression, String role) {
        Expr value = checker.conversions.value(expression);
        CType type = value.type();
        int position = value.position();
        if (!type.isInteger()) {
            checker.reject(value, position, "%s must be an integer, not '%s'", role, type);
            return null;
        }
        if (value instanceof Expr.IntegerConstant literal) return literal;
        Constant constant = ConstantEvaluator.scalar(value);
        if (constant == null) {
            checker.error(position, "%s must be a constant", role);
            return null;
        }
        if (type.size() <= 8) return new Expr.IntegerConstant(Arithmetic.wrap(constant.low(), type), type, position);
        if (constant.high() == 0) return new Expr.IntegerConstant(constant.low(), BasicType.UNSIGNED_LONG, position);
        if (constant.is(constant.low())) return new Expr.IntegerConstant(constant.low(), BasicType.LONG, position);
        checker.error(position, "%s must fit in 64 bits", role);
        return null;
    }
}
