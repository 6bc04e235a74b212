package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import java.util.ArrayList;
import java.util.List;

/// One call of a built-in function: its arguments, and the steps that must run before its result.
final class BuiltinUse {
    /// Abandons a call about which an error has been reported.
    static final class Rejected extends RuntimeException {
        private static final long serialVersionUID = 1;

        Rejected() {
            super(null, null, false, false);
        }
    }

    final Checker checker;
    final String name;
    final List<Expr> arguments;
    final int position;
    private final List<Expr> steps = new ArrayList<>();

    BuiltinUse(Checker checker, String name, List<Expr> arguments, int position) {
        this.checker = checker;
        this.name = name;
        this.arguments = arguments;
        this.position = position;
    }

    /// Reports that the built-in, as the subject, `predicate`; and returns the exception to throw.
    Rejected reject(String predicate) {
        checker.error(position, "'%s' %s", name, predicate);
        return new Rejected();
    }

    void requireArguments(int count, boolean orMore) {
        if (arguments.size() == count || (orMore && arguments.size() > count)) return;
        throw reject("takes " + (orMore ? "at least " : "") + Calls.arguments(count) + ", not " + arguments.size());
    }

    Expr value(int index) {
        return valid(checker.conversions.value(arguments.get(index)));
    }

    /// An argument converted for a parameter of `type`.
    Expr as(int index, CType type) {
        return valid(checker.calls.argument(arguments.get(index), type));
    }

    long constant(int index) {
        Expr.IntegerConstant constant = checker.constants.integer(arguments.get(index), "this argument");
        if (constant == null) throw new Rejected();
        return constant.value();
    }

    private static Expr valid(Expr value) {
        if (value.type().isInvalid()) throw new Rejected();
        return value;
    }

    /// Evaluates `value` once, ahead of the result, and returns an expression that repeats it.
    Expr save(Expr value) {
        return checker.synthesis.save(value, steps);
    }

    /// Evaluates `step` ahead of the result.
    void run(Expr step) {
        steps.add(step);
    }

    /// Evaluates the arguments from `first` on for their side effects alone.
    void discardFrom(int first) {
        for (int i = first; i < arguments.size(); i++) run(value(i));
    }

    Expr integer(long value) {
        return Synthesis.integer(value, BasicType.INT, position);
    }

    Expr primitive(Builtin builtin, CType type, Expr... operands) {
        return new Expr.BuiltinCall(builtin, List.of(operands), type, position);
    }

    Expr statement(Stmt statement) {
        return new Expr.StatementExpression(List.of(statement), null, BasicType.VOID, position);
    }

    Expr finish(Expr result) {
        return Synthesis.sequence(steps, result);
    }
}
