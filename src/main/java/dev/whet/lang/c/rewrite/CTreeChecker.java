package dev.whet.lang.c.rewrite;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.CNode;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Label;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Checks a tree that rules or plug-ins have rewritten against the invariants that [Expr] and [Stmt] state, since
/// lowering relies on them. Each method returns the first problem that it finds, or null.
public final class CTreeChecker {
    private CTreeChecker() {}

    /// Checks a new body for `function`.
    public static @Nullable String problemWith(FunctionSymbol function, CNode body) {
        if (!(body instanceof Stmt.Block)) return "a function's body must be a block";
        FunctionSymbol.Definition definition = requireNonNull(function.definition());
        Set<Label> marked = new HashSet<>();
        Set<Label> wanted = new LinkedHashSet<>();
        for (CNode node : CShape.INSTANCE.preorder(body)) {
            String problem = problemWith(node);
            if (problem == null) problem = problemInContext(node, function, definition);
            if (problem != null) return problem;
            if (node instanceof Stmt.LabelMark mark && !marked.add(mark.label())) {
                return "the label '" + mark.label().name() + "' is placed twice";
            }
            addTargets(node, wanted);
        }
        wanted.removeAll(marked);
        return wanted.isEmpty()
                ? null
                : "the label '" + wanted.iterator().next().name() + "' is used but not placed";
    }

    private static void addTargets(CNode node, Set<Label> targets) {
        if (node instanceof Stmt.Goto jump) targets.add(jump.label());
        if (node instanceof Expr.LabelAddress address) targets.add(address.label());
        if (node instanceof Stmt.Switch choice) {
            choice.cases().forEach(each -> targets.add(each.label()));
            if (choice.defaultLabel() != null) targets.add(choice.defaultLabel());
        }
    }

    private static @Nullable String problemInContext(
            CNode node, FunctionSymbol function, FunctionSymbol.Definition definition) {
        if (node instanceof Stmt.Return exit && exit.value() != null) {
            return expect(exit.value(), function.signature().result(), "the returned value");
        }
        if (node instanceof Expr.VariableRef reference && reference.variable().isAutomatic()) {
            int index = reference.variable().index();
            List<Variable> locals = definition.locals();
            if (index < 0 || index >= locals.size() || !locals.get(index).equals(reference.variable())) {
                return "'" + reference.variable().name() + "' is not a variable of this function";
            }
        }
        return null;
    }

    /// Checks one node against its children.
    static @Nullable String problemWith(CNode node) {
        List<? extends CNode> children = CShape.INSTANCE.children(node);
        for (int i = 0; i < children.size(); i++) {
            if (children.get(i) instanceof Expr.Lvalue && !takesPlace(node, i)) {
                return "an lvalue stands where a value is needed; a Load would read it";
            }
        }
        return node instanceof Expr expression ? problemWithExpression(expression) : problemWithStatement((Stmt) node);
    }

    private static boolean takesPlace(CNode parent, int index) {
        return switch (parent) {
            case Expr.Member _, Expr.ComplexPart _, Expr.Load _, Expr.AddressOf _, Expr.Assign _, Expr.Update _ ->
                index == 0;
            case Stmt.Barrier barrier -> index >= barrier.inputs().size();
            case Stmt.Asm asm -> asm.operands().get(index).isOutput();
            default -> false;
        };
    }

    private static @Nullable String problemWithStatement(Stmt statement) {
        return switch (statement) {
            case Stmt.If s -> condition(s.condition());
            case Stmt.While s -> condition(s.condition());
            case Stmt.DoWhile s -> condition(s.condition());
            case Stmt.For s -> s.condition() == null ? null : condition(s.condition());
            case Stmt.Switch s ->
                isPromoted(s.value().type()) && s.value().type().isInteger()
                        ? null
                        : "a switch needs a promoted integer";
            case Stmt.ComputedGoto s -> pointer(s.address());
            case Stmt.DeclareVariableArray s -> expect(s.byteCount(), BasicType.UNSIGNED_LONG, "an array's size");
            default -> null;
        };
    }

    private static @Nullable String problemWithExpression(Expr expression) {
        CType type = expression.type();
        return switch (expression) {
            case Expr.IntegerConstant e ->
                type.isInteger() && type.size() <= Long.BYTES && e.value() == type.wrap(e.value())
                        ? null
                        : e.value() + " is not a value of type '" + type + "'";
            case Expr.FloatingConstant e ->
                type.isFloating()
                                && (type.size() > Long.BYTES || e.value().type().bits() == type.size() * Byte.SIZE)
                        ? null
                        : "a floating constant cannot have type '" + type + "'";
            case Expr.Binary e -> binary(e);
            case Expr.Negate e -> either(arithmetic("-", type), expect(e.operand(), type, "the operand of '-'"));
            case Expr.Complement e ->
                type.isFloating()
                        ? "'~' needs an integer"
                        : either(arithmetic("~", type), expect(e.operand(), type, "the operand of '~'"));
            case Expr.Compare e -> either(type.isVector() ? null : truth(e), comparison(e));
            case Expr.Not e -> either(truth(e), condition(e.condition()));
            case Expr.Logical e -> either(truth(e), either(condition(e.left()), condition(e.right())));
            case Expr.Conditional e ->
                either(
                        condition(e.condition()),
                        either(
                                expect(e.then(), type, "an arm of '?:'"),
                                expect(e.otherwise(), type, "an arm of '?:'")));
            case Expr.Comma e -> expect(e.right(), type, "the right of ','");
            case Expr.Convert e ->
                isConvertible(e.operand().type(), type)
                        ? null
                        : "'" + e.operand().type() + "' cannot be converted to '" + type + "'";
            case Expr.Assign e -> expect(e.value(), e.target().type(), "the assigned value");
            case Expr.Update e ->
                e.operationType().isComplex()
                        ? null
                        : expect(
                                e.operand(),
                                e.operationType().isPointer() ? BasicType.LONG : e.operationType(),
                                "the operand of a compound assignment");
            case Expr.Dereference e -> pointer(e.pointer());
            case Expr.PointerAdd e ->
                either(
                        pointer(e.pointer()),
                        either(
                                expect(e.index(), BasicType.LONG, "an index"),
                                expect(e.stride(), BasicType.LONG, "a stride")));
            case Expr.PointerDifference e -> either(pointer(e.left()), pointer(e.right()));
            case Expr.Call e -> call(e);
            case Expr.Invalid _ -> "it holds an invalid expression";
            default -> null;
        };
    }

    private static @Nullable String binary(Expr.Binary binary) {
        CType type = binary.type();
        BinaryOperator operator = binary.operator();
        if (type.isComplex()) return null;
        if (type.isFloating() && operator.compareTo(BinaryOperator.DIVIDE) > 0)
            return "'" + operator + "' needs integers";
        return either(
                arithmetic(operator, type),
                either(
                        expect(binary.left(), type, "the left operand of '" + operator + "'"),
                        expect(binary.right(), type, "the right operand of '" + operator + "'")));
    }

    private static @Nullable String comparison(Expr.Compare compare) {
        CType type = compare.left().type();
        String problem = expect(compare.right(), type, "the right operand of '" + compare.relation() + "'");
        return type.isPointer() ? problem : either(arithmetic(compare.relation(), type), problem);
    }

    private static @Nullable String call(Expr.Call call) {
        List<CType> parameters =
                call.signature().prototyped() ? call.signature().parameters() : List.of();
        if (call.arguments().size() < parameters.size()) return "a call has too few arguments";
        String problem = pointer(call.callee());
        for (int i = 0; problem == null && i < parameters.size(); i++) {
            if (parameters.get(i).isScalar())
                problem = expect(call.arguments().get(i), parameters.get(i), "an argument");
        }
        return problem;
    }

    private static boolean isConvertible(CType from, CType to) {
        if (to.isVoid()) return true;
        if (from.isVector() || to.isVector()) return from.size() == to.size();
        if (from.isPointer() || to.isPointer())
            return (from.isPointer() || from.isInteger()) && (to.isPointer() || to.isInteger());
        return from.isArithmetic() && to.isArithmetic();
    }

    private static boolean isPromoted(CType type) {
        return type.isArithmetic() && (!type.isInteger() || type.size() >= Integer.BYTES);
    }

    private static @Nullable String arithmetic(Object operator, CType type) {
        return isPromoted(type) || type.isVector() ? null : "'" + operator + "' cannot work in type '" + type + "'";
    }

    private static @Nullable String truth(Expr test) {
        return expect(test, BasicType.INT, "the result of a test");
    }

    private static @Nullable String condition(Expr value) {
        return value.type().isReal() || value.type().isPointer() ? null : "a '" + value.type() + "' is no condition";
    }

    private static @Nullable String pointer(Expr value) {
        return value.type().isPointer() ? null : "a '" + value.type() + "' stands where a pointer is needed";
    }

    private static @Nullable String expect(Expr value, CType wanted, String role) {
        return agree(value.type(), wanted)
                ? null
                : role + " has type '" + value.type() + "' instead of '" + wanted + "'";
    }

    /// Whether values of the two types are held and computed with alike.
    static boolean agree(CType first, CType second) {
        if (first.isInteger() && second.isInteger()) {
            return first.size() == second.size() && first.isSigned() == second.isSigned();
        }
        return (first.isPointer() && second.isPointer()) || Types.compatibleUnqualified(first, second);
    }

    private static @Nullable String either(@Nullable String first, @Nullable String second) {
        return first == null ? second : first;
    }
}
