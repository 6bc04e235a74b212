package dev.whet.lang.c.lower;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.CType;

/// Lowers conditions straight to branches, so that `&&`, `||` and `!` compute no truth values on the way.
final class Conditions {
    private final FunctionLowering function;

    Conditions(FunctionLowering function) {
        this.function = function;
    }

    /// Ends the current block by going to one of two others.
    void branch(Expr condition, Block ifTrue, Block ifFalse) {
        switch (condition) {
            case Expr.Compare comparison
            when isZeroTest(comparison) -> {
                boolean onZero = comparison.relation() == Relation.EQUAL;
                branch(comparison.left(), onZero ? ifFalse : ifTrue, onZero ? ifTrue : ifFalse);
            }
            case Expr.Not not -> branch(not.condition(), ifFalse, ifTrue);
            case Expr.Logical logical -> {
                Block right = function.code.newBlock();
                branch(logical.left(), logical.isAnd() ? right : ifTrue, logical.isAnd() ? ifFalse : right);
                function.code.enter(right);
                branch(logical.right(), ifTrue, ifFalse);
            }
            case Expr.Convert conversion when keepsTruth(conversion) -> branch(conversion.operand(), ifTrue, ifFalse);
            case Expr.Comma comma -> {
                function.expressions.discard(comma.left());
                branch(comma.right(), ifTrue, ifFalse);
            }
            case Expr.Conditional conditional -> branchOnChoice(conditional, ifTrue, ifFalse);
            case Expr.BuiltinCall call when call.builtin() == Builtin.EXPECT -> branchAsExpected(call, ifTrue, ifFalse);
            default -> branchOnValue(condition, ifTrue, ifFalse);
        }
    }

    /// The `int`, 0 or 1, that `&&` or `||` yields.
    Value truthValue(Expr.Logical logical) {
        Emitter code = function.code;
        Register result = code.newRegister(Type.I32);
        Block right = code.newBlock();
        Block decided = code.newBlock();
        Block join = code.newBlock();
        branch(logical.left(), logical.isAnd() ? right : decided, logical.isAnd() ? decided : right);
        code.enter(right);
        code.assign(result, truthOf(logical.right()));
        code.jump(join);
        code.enter(decided);
        code.assign(result, Constant.i32(logical.isAnd() ? 0 : 1));
        code.enter(join);
        return result;
    }

    /// The value of `?:`.
    Value choose(Expr.Conditional conditional) {
        Emitter code = function.code;
        CType type = conditional.type();
        Value result = type.isVoid()
                ? Expressions.NOTHING
                : IrTypes.isAggregate(type) ? code.newTemporary(type) : code.newRegister(IrTypes.of(type));
        Block then = code.newBlock();
        Block otherwise = code.newBlock();
        Block join = code.newBlock();
        branch(conditional.condition(), then, otherwise);
        code.enter(then);
        evaluateArm(result, conditional.then());
        code.jump(join);
        code.enter(otherwise);
        evaluateArm(result, conditional.otherwise());
        code.enter(join);
        return result;
    }

    private void evaluateArm(Value result, Expr arm) {
        switch (result) {
            case Register register -> function.code.assign(register, function.expressions.value(arm));
            case Slot slot -> function.expressions.evaluateInto(slot, arm);
            default -> function.expressions.discard(arm);
        }
    }

    private Value truthOf(Expr condition) {
        Value value = function.expressions.value(condition);
        boolean isTruth =
                condition instanceof Expr.Compare || condition instanceof Expr.Not || condition instanceof Expr.Logical;
        return isTruth ? value : function.arithmetic.compareWithZero(Relation.NOT_EQUAL, value, condition.type());
    }

    private void branchOnValue(Expr condition, Block ifTrue, Block ifFalse) {
        function.code.branch(truthOf(condition), ifTrue, ifFalse);
    }

    private void branchOnChoice(Expr.Conditional conditional, Block ifTrue, Block ifFalse) {
        Block then = function.code.newBlock();
        Block otherwise = function.code.newBlock();
        branch(conditional.condition(), then, otherwise);
        function.code.enter(then);
        branch(conditional.then(), ifTrue, ifFalse);
        function.code.enter(otherwise);
        branch(conditional.otherwise(), ifTrue, ifFalse);
    }

    /// `__builtin_expect`: marks each edge by which the condition takes the unexpected way.
    private void branchAsExpected(Expr.BuiltinCall call, Block ifTrue, Block ifFalse) {
        Block unexpected = ((Expr.IntegerConstant) call.arguments().get(1)).value() == 0 ? ifTrue : ifFalse;
        int earlierEdges = unexpected.predecessorCount();
        branch(call.arguments().getFirst(), ifTrue, ifFalse);
        for (int i = earlierEdges; i < unexpected.predecessorCount(); i++) {
            Edge edge = unexpected.inEdge(i);
            edge.setUnlikely(edge.source().successorCount() > 1);
        }
    }

    private static boolean isZeroTest(Expr.Compare comparison) {
        return comparison.relation().isEquality()
                && isZero(comparison.right())
                && comparison.left().type().isInteger();
    }

    private static boolean isZero(Expr expression) {
        return expression instanceof Expr.Convert conversion
                ? isZero(conversion.operand())
                : expression instanceof Expr.IntegerConstant constant && constant.value() == 0;
    }

    /// Whether the result of a conversion is zero exactly when its operand is.
    private static boolean keepsTruth(Expr.Convert conversion) {
        CType from = conversion.operand().type();
        CType to = conversion.type();
        return to.isBool() ? !from.isComplex() : from.isInteger() && to.isInteger() && to.size() >= from.size();
    }
}
