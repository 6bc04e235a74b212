package dev.whet.lang.c.mini;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.Procedure;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.ArrayType;
import dev.whet.lang.c.type.BasicType;
import dev.whet.source.CompileException;
import java.util.HashMap;
import java.util.Map;

/// Translates the expressions of Mini C. A variable `x` is `_x`, each operator writes a new temporary `tN`, and every
/// condition goes through the one register `p0`.
final class MiniExpressions {
    private static final String PREDICATE = "p0";

    /// An array and an index.
    private record Element(Slot array, Value index) {}

    private final Procedure code;
    private final Map<Variable, Local> variables = new HashMap<>();
    private final Register predicate;
    private int temporaries;
    private int labels;

    MiniExpressions(Procedure code) {
        this.code = code;
        predicate = code.function().newRegister(Type.I32, PREDICATE);
    }

    void declare(Variable variable) {
        String name = "_" + variable.name();
        while (code.variables().containsKey(name)) name += "_";
        if (variable.type() == BasicType.INT) {
            variables.put(variable, code.addScalar(name));
        } else if (variable.type() instanceof ArrayType array && array.element() == BasicType.INT) {
            variables.put(variable, code.addArray(name, array.length(), variable.position()));
        } else {
            throw MiniC.outside(variable.position(), "the type '" + variable.type() + "'");
        }
    }

    void finish() {
        if (predicate.isUsed()) code.variables().put(PREDICATE, predicate);
    }

    void label(Block block) {
        block.setName("L" + labels++);
    }

    Local variable(Variable variable, int position) {
        Local local = variables.get(variable);
        if (local == null)
            throw MiniC.outside(
                    position, variable.storage() == Variable.Storage.STRING_LITERAL ? "a string" : "a static variable");
        return local;
    }

    /// Evaluates an expression for its effects.
    void perform(Expr expression) {
        if (!(expression instanceof Expr.Call call)) {
            value(expression);
            return;
        }
        String callee = call.callee() instanceof Expr.AddressOf(Expr.FunctionRef named, var _, var _)
                ? named.function().name()
                : "";
        if (!callee.equals("read") && !callee.equals("print")) throw unsupported(call);
        Expr argument = call.arguments().getFirst();
        Expr.Lvalue place = argument instanceof Expr.Load load ? load.source() : null;
        int position = call.position();
        if (callee.equals("print")) {
            Value printed = place instanceof Expr.Dereference access
                    ? load(element(access), code.newTemporary(), access.position())
                    : value(argument);
            code.emit(position, Op.PRINT, null, printed);
        } else if (place instanceof Expr.Dereference access) {
            Element element = element(access);
            code.emit(
                    access.position(),
                    Op.STORE_ELEMENT,
                    null,
                    element.array,
                    element.index,
                    code.compute(position, Op.READ));
        } else if (place != null) {
            code.emit(position, Op.READ, scalar(place));
        } else {
            throw new CompileException(argument.position(), "'read' needs a variable or an element of an array");
        }
    }

    Value value(Expr expression) {
        int position = expression.position();
        if (expression instanceof Expr.Convert convert) value(convert.operand());
        Value value = switch (expression) {
            case Expr.IntegerConstant constant ->
                constant.value() < 0
                        ? operate(position, Op.SUB, Constant.i32(0), Constant.i32((int) -constant.value()))
                        : Constant.i32((int) constant.value());
            case Expr.Load(Expr.Dereference access, var _, var _) -> {
                Element element = element(access);
                yield load(element, temporary(), access.position());
            }
            case Expr.Load load -> scalar(load.source());
            case Expr.Negate negate -> operate(position, Op.SUB, Constant.i32(0), value(negate.operand()));
            case Expr.Not not -> operate(position, Op.LOGICAL_NOT, value(not.condition()));
            case Expr.Binary binary -> operate(position, opOf(binary), value(binary.left()), value(binary.right()));
            case Expr.Compare compare ->
                operate(position, opOf(compare), value(compare.left()), value(compare.right()));
            case Expr.Logical logical -> logical(logical);
            case Expr.Assign assign -> assign(assign);
            default -> throw unsupported(expression);
        };
        if (expression.type() != BasicType.INT) throw MiniC.outside(position, "the type '" + expression.type() + "'");
        return value;
    }

    private Register temporary() {
        return code.addScalar("t" + temporaries++);
    }

    private Register operate(int position, Op op, Value... operands) {
        return code.emit(position, op, temporary(), operands).result();
    }

    private Register load(Element element, Register result, int position) {
        return code.emit(position, Op.LOAD_ELEMENT, result, element.array, element.index)
                .result();
    }

    private Register scalar(Expr.Lvalue place) {
        if (place instanceof Expr.VariableRef named
                && variable(named.variable(), place.position()) instanceof Register register) return register;
        throw unsupported(place);
    }

    private Element element(Expr.Dereference access) {
        if (access.pointer() instanceof Expr.PointerAdd sum
                && sum.pointer() instanceof Expr.AddressOf(Expr.VariableRef named, var _, var _)
                && variable(named.variable(), access.position()) instanceof Slot array) {
            // The checker has made the index a `long`.
            return new Element(
                    array,
                    switch (sum.index()) {
                        case Expr.Convert widened -> value(widened.operand());
                        case Expr.IntegerConstant index
                        when index.value() == (int) index.value() -> Constant.i32((int) index.value());
                        default -> throw unsupported(access);
                    });
        }
        throw unsupported(access);
    }

    private Value assign(Expr.Assign assign) {
        if (!(assign.target() instanceof Expr.Dereference access)) {
            return code.emit(assign.position(), Op.COPY, scalar(assign.target()), value(assign.value()))
                    .result();
        }
        Element element = element(access);
        Value value = value(assign.value());
        code.emit(access.position(), Op.STORE_ELEMENT, null, element.array, element.index, value);
        return value;
    }

    /// MIL's operators evaluate both sides, which is right only if the second cannot fail or assign.
    private Value logical(Expr.Logical logical) {
        int position = logical.position();
        if (isHarmless(logical.right())) {
            return operate(
                    position,
                    logical.isAnd() ? Op.LOGICAL_AND : Op.LOGICAL_OR,
                    value(logical.left()),
                    value(logical.right()));
        }
        Register result = operate(position, Op.COPY, Constant.i32(0));
        Block end = code.function().newBlock();
        jumpIf(false, logical, end);
        code.emit(position, Op.COPY, result, Constant.i32(1));
        code.open(end);
        label(end);
        return result;
    }

    private static boolean isHarmless(Expr expression) {
        return switch (expression) {
            case Expr.IntegerConstant _ -> true;
            case Expr.Load(Expr.VariableRef _, var _, var _) -> true;
            case Expr.Negate negate -> isHarmless(negate.operand());
            case Expr.Not not -> isHarmless(not.condition());
            case Expr.Binary binary ->
                !opOf(binary).mayTrap() && isHarmless(binary.left()) && isHarmless(binary.right());
            case Expr.Compare compare -> isHarmless(compare.left()) && isHarmless(compare.right());
            case Expr.Logical logical -> isHarmless(logical.left()) && isHarmless(logical.right());
            default -> false;
        };
    }

    /// Goes to `target` if the condition has the given truth, and else on.
    void jumpIf(boolean truth, Expr condition, Block target) {
        switch (condition) {
            case Expr.Not not -> jumpIf(!truth, not.condition(), target);
            case Expr.Logical logical
            when logical.isAnd() != truth -> {
                jumpIf(truth, logical.left(), target);
                jumpIf(truth, logical.right(), target);
            }
            case Expr.Logical logical -> {
                Block decided = code.function().newBlock();
                jumpIf(!truth, logical.left(), decided);
                jumpIf(truth, logical.right(), target);
                code.open(decided);
                label(decided);
            }
            case Expr.Compare compare ->
                test(
                        compare.position(),
                        truth ? opOf(compare) : opOf(compare).negated(),
                        value(compare.left()),
                        value(compare.right()),
                        target);
            default -> test(condition.position(), truth ? Op.NE : Op.EQ, value(condition), Constant.i32(0), target);
        }
    }

    private void test(int position, Op comparison, Value left, Value right, Block target) {
        code.emit(position, comparison, predicate, left, right);
        code.branch(position, predicate, target);
    }

    private static Op opOf(Expr.Binary binary) {
        return switch (binary.operator()) {
            case ADD -> Op.ADD;
            case SUBTRACT -> Op.SUB;
            case MULTIPLY -> Op.MUL;
            case DIVIDE -> Op.CHECKED_DIV;
            case REMAINDER -> Op.CHECKED_REM;
            default -> throw MiniC.outside(binary.position(), "the operator '" + binary.operator() + "'");
        };
    }

    private static Op opOf(Expr.Compare compare) {
        return switch (compare.relation()) {
            case EQUAL -> Op.EQ;
            case NOT_EQUAL -> Op.NE;
            case LESS -> Op.SLT;
            case LESS_OR_EQUAL -> Op.SLE;
            case GREATER -> Op.SGT;
            case GREATER_OR_EQUAL -> Op.SGE;
        };
    }

    private static CompileException unsupported(Expr expression) {
        return MiniC.outside(
                expression.position(),
                switch (expression) {
                    case Expr.Update _ -> "'++', '--' or an assignment such as '+='";
                    case Expr.Conditional _ -> "the operator '?:'";
                    case Expr.Comma _ -> "the comma operator";
                    case Expr.Complement _ -> "the operator '~'";
                    case Expr.Call _, Expr.BuiltinCall _ -> "a call of anything but 'read' and 'print'";
                    case Expr.Convert _ -> "a conversion to '" + expression.type() + "'";
                    case Expr.FloatingConstant _ -> "a floating-point number";
                    case Expr.Member _, Expr.CompoundLiteral _ -> "a structure or a compound literal";
                    case Expr.StatementExpression _ -> "a statement expression";
                    default -> "a pointer";
                });
    }
}
