package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.ConstantValue;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;

/// `__builtin_constant_p`. What is not constant as written may become so after inlining, so the optimizer is asked
/// about it, if it can be evaluated without any effect.
final class ConstantTests {
    private ConstantTests() {}

    static Expr expand(BuiltinUse call) {
        Expr value = call.value(0);
        if (isConstant(value)) return call.integer(1);
        if (!call.checker.isInFunction()
                || !value.type().isInteger()
                || value.type().size() > Long.BYTES
                || !isHarmless(value)) return call.integer(0);
        Expr answer = call.primitive(Builtin.IS_CONSTANT, BasicType.LONG, Conversions.convert(value, BasicType.LONG));
        return Conversions.convert(answer, BasicType.INT);
    }

    private static boolean isConstant(Expr value) {
        ConstantValue constant = ConstantEvaluator.initialValue(value);
        if (constant instanceof ConstantValue.Address(Symbol symbol, long _)) {
            return symbol instanceof Variable variable && variable.storage() == Variable.Storage.STRING_LITERAL;
        }
        return constant != null;
    }

    private static boolean isHarmless(Expr value) {
        return switch (value) {
            case Expr.IntegerConstant _ -> true;
            case Expr.Load load ->
                load.source() instanceof Expr.VariableRef reference
                        && reference.variable().isAutomatic()
                        && !reference.type().has(CType.VOLATILE | CType.ATOMIC);
            case Expr.Convert convert -> isHarmless(convert.operand());
            case Expr.Negate negate -> isHarmless(negate.operand());
            case Expr.Complement complement -> isHarmless(complement.operand());
            case Expr.Not not -> isHarmless(not.condition());
            case Expr.Compare compare -> isHarmless(compare.left()) && isHarmless(compare.right());
            case Expr.Logical logical -> isHarmless(logical.left()) && isHarmless(logical.right());
            case Expr.Binary binary ->
                binary.operator() != BinaryOperator.DIVIDE
                        && binary.operator() != BinaryOperator.REMAINDER
                        && isHarmless(binary.left())
                        && isHarmless(binary.right());
            default -> false;
        };
    }
}
