package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.PointerType;
import java.util.List;

/// Builds expressions that the source does not spell out, from values that are already checked.
final class Synthesis {
    private final Checker checker;

    Synthesis(Checker checker) {
        this.checker = checker;
    }

    static Expr integer(long value, CType type, int position) {
        return Conversions.convert(new Expr.IntegerConstant(value, BasicType.LONG, position), type);
    }

    /// Applies `operator` in the type of `left`, which is promoted.
    static Expr binary(BinaryOperator operator, Expr left, Expr right) {
        return new Expr.Binary(operator, left, Conversions.convert(right, left.type()), left.type(), left.position());
    }

    static Expr binary(BinaryOperator operator, Expr left, long right) {
        return binary(operator, left, integer(right, left.type(), left.position()));
    }

    /// Compares in the promoted type of `left`.
    static Expr compare(Relation relation, Expr left, Expr right) {
        Expr promoted = Conversions.promote(left);
        Expr other = Conversions.convert(right, promoted.type());
        return new Expr.Compare(relation, promoted, other, BasicType.INT, left.position());
    }

    static Expr compare(Relation relation, Expr left, long right) {
        return compare(relation, left, integer(right, BasicType.INT, left.position()));
    }

    static Expr choose(Expr condition, Expr then, Expr otherwise) {
        Expr other = Conversions.convert(otherwise, then.type());
        return new Expr.Conditional(condition, then, other, then.type(), condition.position());
    }

    static Expr assign(Expr.Lvalue target, Expr value) {
        CType type = target.type().unqualified();
        return new Expr.Assign(target, Conversions.convert(value, type), type, value.position());
    }

    static Expr load(Expr.Lvalue source) {
        return new Expr.Load(source, source.type().unqualified(), source.position());
    }

    /// The object of `type` at `pointer`, whatever type is really stored there.
    static Expr.Lvalue viewAs(Expr pointer, CType type) {
        CType view = type.qualified(CType.MAY_ALIAS);
        return new Expr.Dereference(Conversions.convert(pointer, new PointerType(view)), view, pointer.position());
    }

    /// Evaluates `steps` in order, then yields `result`.
    static Expr sequence(List<Expr> steps, Expr result) {
        Expr all = result;
        for (int i = steps.size() - 1; i >= 0; i--) {
            all = new Expr.Comma(steps.get(i), all, result.type(), result.position());
        }
        return all;
    }

    Expr.VariableRef temporary(CType type, int position) {
        return new Expr.VariableRef(checker.newAutomatic("temporary", type, position), type, position);
    }

    /// An expression that yields `value` any number of times, once what this adds to `steps` has been evaluated.
    Expr save(Expr value, List<Expr> steps) {
        if (ConstantEvaluator.evaluate(value) != null) return value;
        Expr.VariableRef temporary = temporary(value.type(), value.position());
        steps.add(assign(temporary, value));
        temporary.variable().noteAssignment(value);
        return load(temporary);
    }

    /// A temporary object of `type` that starts with `value`.
    Expr.Lvalue objectHolding(Expr value, CType type) {
        var store = new Initializer.Store(0, null, value);
        var contents = new Initializer(List.of(store), type.size(), value.type().size() < type.size());
        return new Expr.CompoundLiteral(temporary(type, value.position()).variable(), contents, type, value.position());
    }
}
