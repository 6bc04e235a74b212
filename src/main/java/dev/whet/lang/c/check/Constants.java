package dev.whet.lang.c.check;

import dev.whet.ir.Constant;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Variable;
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
        if (value instanceof Expr.IntegerConstant literal) return literal;
        Constant constant = wideInteger(value, role);
        if (constant == null) return null;
        if (type.size() <= 8) return new Expr.IntegerConstant(type.wrap(constant.low()), type, position);
        if (constant.high() == 0) return new Expr.IntegerConstant(constant.low(), BasicType.UNSIGNED_LONG, position);
        if (constant.is(constant.low())) return new Expr.IntegerConstant(constant.low(), BasicType.LONG, position);
        checker.error(position, "%s must fit in 64 bits", role);
        return null;
    }

    /// The bits of a constant value of any integer type, or null after an error about `role`.
    @Nullable
    Constant wideInteger(Expr value, String role) {
        if (!value.type().isInteger()) {
            checker.reject(value, value.position(), "%s must be an integer, not '%s'", role, value.type());
            return null;
        }
        Constant constant = ConstantEvaluator.scalar(value);
        if (constant == null) checker.error(value.position(), "%s must be a constant", role);
        return constant;
    }

    /// Notes the value of an automatic `const` variable, which GNU C lets static initializers use.
    void remember(Variable variable, Initializer initializer) {
        if (!variable.type().isScalar()
                || variable.type().has(CType.VOLATILE)
                || initializer.entries().size() != 1) return;
        if (initializer.entries().getFirst() instanceof Initializer.Store store) {
            variable.setKnownValue(ConstantEvaluator.initialValue(store.value()));
        }
    }

    /// Checks that a `constexpr` object's part holds just the value that it is given (C23 6.7.2p5).
    void requireExact(Expr given, Expr converted) {
        CType from = given.type();
        CType to = converted.type();
        if (!to.isReal() && !to.isPointer()) return;
        Constant before = ConstantEvaluator.scalar(given);
        Constant after = ConstantEvaluator.scalar(converted);
        if (before == null || after == null || (to.isPointer() && !after.isZero())) {
            checker.error(given.position(), "a 'constexpr' object needs a constant number or a null pointer");
        } else if ((from.isFloating() && to.isInteger())
                || !Arithmetic.convert(after, to, from).equals(before)
                || Arithmetic.isNegative(before, from) != Arithmetic.isNegative(after, to)) {
            checker.error(given.position(), "'%s' cannot hold this '%s' exactly, as 'constexpr' demands", to, from);
        }
    }
}
