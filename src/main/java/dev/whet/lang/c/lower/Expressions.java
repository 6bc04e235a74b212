package dev.whet.lang.c.lower;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Value;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.VectorType;

/// Lowers expressions to values.
///
/// Reading a variable that lives in a register yields the register itself, not a copy. That is safe because C leaves a
/// read undefined if an assignment to the variable can come between it and its use (C17 6.5p2). Where the language does
/// order them, as in `i++`, a [snapshot][Emitter#snapshot] is taken.
final class Expressions {
    /// The value of a `void` expression, which nothing uses.
    static final Value NOTHING = Constant.i32(0);

    private final FunctionLowering function;

    Expressions(FunctionLowering function) {
        this.function = function;
    }

    Value value(Expr expression) {
        return switch (expression) {
            case Expr.Load load -> load(load);
            case Expr.IntegerConstant constant -> integer(constant);
            case Expr.Convert conversion -> convert(conversion);
            case Expr.Binary binary -> binary(binary);
            case Expr.AddressOf address -> function.places.addressOf(address.operand());
            case Expr.Assign assignment -> detached(function.assignments.assign(assignment), assignment.type());
            case Expr.Call call -> function.calls.call(call, null);
            case Expr.Compare comparison -> compare(comparison);
            case Expr.Update update -> detached(function.assignments.update(update, true), update.type());
            case Expr.PointerAdd sum -> function.arithmetic.movePointer(value(sum.pointer()), byteDistance(sum));
            case Expr.Conditional conditional -> function.conditions.choose(conditional);
            case Expr.Logical logical -> function.conditions.truthValue(logical);
            case Expr.Not not -> not(not);
            case Expr.Comma comma -> {
                discard(comma.left());
                yield value(comma.right());
            }
            case Expr.Negate negation -> negate(negation);
            case Expr.Complement complement -> complement(complement);
            case Expr.FloatingConstant constant -> constant.value();
            case Expr.PointerDifference difference -> pointerDifference(difference);
            case Expr.BuiltinCall call -> function.builtins.call(call);
            case Expr.StatementExpression block -> function.statements.valueOf(block);
            case Expr.LabelAddress address -> function.symbols.addressOf(address.label());
            case Expr.Lvalue _, Expr.Invalid _ -> throw new IllegalArgumentException("not a value: " + expression);
        };
    }

    /// Evaluates an expression for its effects alone.
    void discard(Expr expression) {
        if (expression instanceof Expr.Update update) {
            function.assignments.update(update, false);
        } else if (expression instanceof Expr.Assign assignment) {
            function.assignments.assign(assignment);
        } else if (expression instanceof Expr.Comma comma) {
            discard(comma.left());
            discard(comma.right());
        } else if (!(expression instanceof Expr.Call call && PrintCall.simplify(function, call))) {
            value(expression);
        }
    }

    /// Evaluates an aggregate into memory that the expression cannot see.
    void evaluateInto(Value destination, Expr expression) {
        Value value = expression instanceof Expr.Call call ? function.calls.call(call, destination) : value(expression);
        function.code.copy(destination, value, expression.type());
    }

    /// How far `sum` moves its pointer.
    Value byteDistance(Expr.PointerAdd sum) {
        Value index = value(sum.index());
        Value stride = value(sum.stride());
        function.code.at(sum.position());
        return function.arithmetic.scale(index, stride);
    }

    /// Converts between any two scalar types.
    Value convert(Value value, CType from, CType to) {
        if (from.isVector() || to.isVector()) return function.vectorValues.reinterpret(value, from, to);
        return from.isComplex() || to.isComplex()
                ? function.complex.convert(value, from, to)
                : function.arithmetic.convert(value, from, to);
    }

    Value apply(BinaryOperator operator, Value left, CType leftType, Value right, CType rightType) {
        if (leftType instanceof VectorType vector) return function.vectors.binary(operator, left, right, vector);
        return leftType.isComplex() || rightType.isComplex()
                ? function.complex.binary(operator, left, leftType, right, rightType)
                : function.arithmetic.binary(operator, left, right, leftType);
    }

    /// The value of an assignment, safe from a call that changes the target before the value is used.
    private Value detached(Value stored, CType type) {
        return IrTypes.isAggregate(type) ? function.code.copyToTemporary(stored, type) : stored;
    }

    private static Value integer(Expr.IntegerConstant constant) {
        return Constant.of(IrTypes.of(constant.type()), constant.value());
    }

    private Value load(Expr.Load load) {
        Place place = function.places.of(load.source());
        function.code.at(load.position());
        return function.memory.load(place);
    }

    private Value convert(Expr.Convert conversion) {
        if (conversion.type().isVoid()) {
            discard(conversion.operand());
            return NOTHING;
        }
        return convert(
                operand(conversion.operand(), conversion), conversion.operand().type(), conversion.type());
    }

    private Value binary(Expr.Binary binary) {
        Value left = value(binary.left());
        Value right = operand(binary.right(), binary);
        return apply(
                binary.operator(),
                left,
                binary.left().type(),
                right,
                binary.right().type());
    }

    private Value compare(Expr.Compare comparison) {
        CType type = comparison.left().type();
        Value left = value(comparison.left());
        Value right = operand(comparison.right(), comparison);
        if (type instanceof VectorType vector)
            return function.vectors.compare(comparison.relation(), left, right, vector);
        return type.isComplex()
                ? function.complex.compare(
                        comparison.relation(),
                        left,
                        type,
                        right,
                        comparison.right().type())
                : function.arithmetic.compare(comparison.relation(), left, right, type);
    }

    private Value not(Expr.Not not) {
        return function.arithmetic.compareWithZero(
                Relation.EQUAL, operand(not.condition(), not), not.condition().type());
    }

    private Value negate(Expr.Negate negation) {
        Value value = operand(negation.operand(), negation);
        CType type = negation.type();
        if (type instanceof VectorType vector) return function.vectors.negate(value, vector);
        return type.isComplex() ? function.complex.negate(value, type) : function.arithmetic.negate(value, type);
    }

    private Value complement(Expr.Complement complement) {
        Value value = operand(complement.operand(), complement);
        CType type = complement.type();
        if (type instanceof VectorType vector) return function.vectors.complement(value, vector);
        return type.isComplex() ? function.complex.conjugate(value, type) : function.code.unary(Op.NOT, value);
    }

    private Value pointerDifference(Expr.PointerDifference difference) {
        Value left = value(difference.left());
        Value right = value(difference.right());
        return function.arithmetic.pointerDifference(left, right, operand(difference.stride(), difference));
    }

    /// Evaluates the last operand of `operation`, and moves the source position back to the operator.
    private Value operand(Expr operand, Expr operation) {
        Value value = value(operand);
        function.code.at(operation.position());
        return value;
    }
}
