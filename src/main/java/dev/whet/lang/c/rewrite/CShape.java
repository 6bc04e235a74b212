package dev.whet.lang.c.rewrite;

import dev.whet.lang.c.tree.CNode;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;
import dev.whet.tree.TreeShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Shows C's statements and expressions to the pattern library. Children are in the order of each record's components,
/// and include the values in initializers. Only statements can be deleted; outside a list, an empty one stays behind.
///
/// A node's kind is its [BinaryOperator] or [Relation], `"&&"` or `"||"`, or else its class.
public final class CShape implements TreeShape<CNode> {
    public static final CShape INSTANCE = new CShape();

    private CShape() {}

    @Override
    public Class<CNode> nodeType() {
        return CNode.class;
    }

    @Override
    public Object kind(CNode node) {
        if (node instanceof Expr.Binary binary) return binary.operator();
        if (node instanceof Expr.Compare compare) return compare.relation();
        if (node instanceof Expr.Logical logical) return logical.isAnd() ? "&&" : "||";
        return node.getClass();
    }

    @Override
    public List<? extends CNode> children(CNode node) {
        return node instanceof Expr expression ? childrenOf(expression) : childrenOf((Stmt) node);
    }

    private static List<? extends CNode> childrenOf(Expr expression) {
        return switch (expression) {
            case Expr.VariableRef _, Expr.FunctionRef _, Expr.LabelAddress _, Expr.Invalid _ -> List.of();
            case Expr.IntegerConstant _, Expr.FloatingConstant _ -> List.of();
            case Expr.Dereference e -> List.of(e.pointer());
            case Expr.Member e -> List.of(e.base());
            case Expr.ComplexPart e -> List.of(e.base());
            case Expr.Load e -> List.of(e.source());
            case Expr.AddressOf e -> List.of(e.operand());
            case Expr.Convert e -> List.of(e.operand());
            case Expr.Negate e -> List.of(e.operand());
            case Expr.Complement e -> List.of(e.operand());
            case Expr.Not e -> List.of(e.condition());
            case Expr.Binary e -> List.of(e.left(), e.right());
            case Expr.Compare e -> List.of(e.left(), e.right());
            case Expr.Logical e -> List.of(e.left(), e.right());
            case Expr.PointerAdd e -> List.of(e.pointer(), e.index(), e.stride());
            case Expr.PointerDifference e -> List.of(e.left(), e.right(), e.stride());
            case Expr.Assign e -> List.of(e.target(), e.value());
            case Expr.Update e -> List.of(e.target(), e.operand());
            case Expr.Conditional e -> List.of(e.condition(), e.then(), e.otherwise());
            case Expr.Comma e -> List.of(e.left(), e.right());
            case Expr.CompoundLiteral e -> valuesOf(e.initializer());
            case Expr.Call e -> joined(List.of(e.callee()), e.arguments());
            case Expr.BuiltinCall e -> e.arguments();
            case Expr.StatementExpression e -> joined(e.statements(), present(e.result()));
        };
    }

    private static List<? extends CNode> childrenOf(Stmt statement) {
        return switch (statement) {
            case Stmt.LabelMark _, Stmt.Goto _, Stmt.Break _, Stmt.Continue _, Stmt.Unsupported _ -> List.of();
            case Stmt.Evaluate s -> List.of(s.expression());
            case Stmt.DeclareVariableArray s -> List.of(s.byteCount());
            case Stmt.While s -> List.of(s.condition(), s.body());
            case Stmt.DoWhile s -> List.of(s.body(), s.condition());
            case Stmt.Switch s -> List.of(s.value(), s.body());
            case Stmt.ComputedGoto s -> List.of(s.address());
            case Stmt.Block s -> s.statements();
            case Stmt.Declare s -> valuesOf(s.initializer());
            case Stmt.If s -> present(s.condition(), s.then(), s.otherwise());
            case Stmt.For s -> present(s.condition(), s.step(), s.body());
            case Stmt.Return s -> present(s.value());
            case Stmt.Barrier s -> joined(s.inputs(), s.outputs());
            case Stmt.Asm s ->
                joined(s.operands().stream().map(Stmt.AsmOperand::expression).toList(), s.jumps());
        };
    }

    private static List<CNode> present(@Nullable CNode... nodes) {
        List<CNode> present = new ArrayList<>(nodes.length);
        for (CNode node : nodes) {
            if (node != null) present.add(node);
        }
        return present;
    }

    private static List<CNode> joined(List<? extends CNode> first, List<? extends CNode> second) {
        List<CNode> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    private static List<CNode> valuesOf(@Nullable Initializer initializer) {
        List<CNode> values = new ArrayList<>();
        if (initializer == null) return values;
        for (Initializer.Entry entry : initializer.entries()) {
            if (entry instanceof Initializer.Store store) values.add(store.value());
        }
        return values;
    }

    @Override
    public CNode withChildren(CNode node, List<CNode> children) {
        return withDeletions(node, Collections.<@Nullable CNode>unmodifiableList(children));
    }

    @Override
    public CNode withDeletions(CNode node, List<@Nullable CNode> children) {
        var next = new NewChildren(node, children);
        return node instanceof Expr expression ? rebuild(expression, next) : rebuild((Stmt) node, next);
    }

    private static Expr rebuild(Expr expression, NewChildren next) {
        CType type = expression.type();
        int at = expression.position();
        return switch (expression) {
            case Expr.VariableRef _, Expr.FunctionRef _, Expr.LabelAddress _, Expr.Invalid _ -> expression;
            case Expr.IntegerConstant _, Expr.FloatingConstant _ -> expression;
            case Expr.Dereference _ -> new Expr.Dereference(next.value(), type, at);
            case Expr.Member e -> new Expr.Member(next.place(), e.field(), type, at);
            case Expr.ComplexPart e -> new Expr.ComplexPart(next.place(), e.imaginary(), type, at);
            case Expr.Load _ -> new Expr.Load(next.place(), type, at);
            case Expr.AddressOf _ -> new Expr.AddressOf(next.place(), type, at);
            case Expr.Convert _ -> new Expr.Convert(next.value(), type, at);
            case Expr.Negate _ -> new Expr.Negate(next.value(), type, at);
            case Expr.Complement _ -> new Expr.Complement(next.value(), type, at);
            case Expr.Not _ -> new Expr.Not(next.value(), type, at);
            case Expr.Binary e -> new Expr.Binary(e.operator(), next.value(), next.value(), type, at);
            case Expr.Compare e -> new Expr.Compare(e.relation(), next.value(), next.value(), type, at);
            case Expr.Logical e -> new Expr.Logical(e.isAnd(), next.value(), next.value(), type, at);
            case Expr.PointerAdd _ -> new Expr.PointerAdd(next.value(), next.value(), next.value(), type, at);
            case Expr.PointerDifference _ ->
                new Expr.PointerDifference(next.value(), next.value(), next.value(), type, at);
            case Expr.Assign _ -> new Expr.Assign(next.place(), next.value(), type, at);
            case Expr.Update e ->
                new Expr.Update(
                        e.operator(),
                        next.place(),
                        next.value(),
                        e.operationType(),
                        e.wrappingWidth(),
                        e.postfix(),
                        type,
                        at);
            case Expr.Conditional _ -> new Expr.Conditional(next.value(), next.value(), next.value(), type, at);
            case Expr.Comma _ -> new Expr.Comma(next.value(), next.value(), type, at);
            case Expr.CompoundLiteral e ->
                new Expr.CompoundLiteral(e.variable(), next.initializer(e.initializer()), type, at);
            case Expr.Call e ->
                new Expr.Call(
                        next.value(),
                        e.signature(),
                        next.expressions(e.arguments().size()),
                        type,
                        at);
            case Expr.BuiltinCall e ->
                new Expr.BuiltinCall(e.builtin(), next.expressions(e.arguments().size()), type, at);
            case Expr.StatementExpression e ->
                new Expr.StatementExpression(
                        next.statements(e.statements().size()), next.valueLike(e.result()), type, at);
        };
    }

    private static Stmt rebuild(Stmt statement, NewChildren next) {
        int at = statement.position();
        return switch (statement) {
            case Stmt.LabelMark _, Stmt.Goto _, Stmt.Break _, Stmt.Continue _, Stmt.Unsupported _ -> statement;
            case Stmt.Evaluate _ -> new Stmt.Evaluate(next.value(), at);
            case Stmt.DeclareVariableArray s -> new Stmt.DeclareVariableArray(s.variable(), next.value(), at);
            case Stmt.While _ -> new Stmt.While(next.value(), next.statement(), at);
            case Stmt.DoWhile _ -> new Stmt.DoWhile(next.statement(), next.value(), at);
            case Stmt.Switch s -> new Stmt.Switch(next.value(), s.cases(), s.defaultLabel(), next.statement(), at);
            case Stmt.ComputedGoto _ -> new Stmt.ComputedGoto(next.value(), at);
            case Stmt.Block s -> new Stmt.Block(next.statements(s.statements().size()), at);
            case Stmt.Declare s ->
                s.initializer() == null ? s : new Stmt.Declare(s.variable(), next.initializer(s.initializer()), at);
            case Stmt.If s ->
                new Stmt.If(next.value(), next.statement(), s.otherwise() == null ? null : next.statement(), at);
            case Stmt.For s ->
                new Stmt.For(next.valueLike(s.condition()), next.valueLike(s.step()), next.statement(), at);
            case Stmt.Return s -> new Stmt.Return(next.valueLike(s.value()), at);
            case Stmt.Barrier s ->
                new Stmt.Barrier(
                        next.expressions(s.inputs().size()),
                        next.expressions(s.outputs().size()),
                        s.clobbersMemory(),
                        at);
            case Stmt.Asm s ->
                new Stmt.Asm(
                        s.text(),
                        next.operands(s.operands()),
                        next.statements(s.jumps().size()),
                        s.isVolatile(),
                        at);
        };
    }

    /// Positions do not count.
    @Override
    public boolean haveSameAttributes(CNode first, CNode second) {
        if (!kind(first).equals(kind(second)) || !Objects.equals(attributes(first), attributes(second))) return false;
        return !(first instanceof Expr expression) || Types.compatible(expression.type(), ((Expr) second).type());
    }

    private static @Nullable Object attributes(CNode node) {
        return switch (node) {
            case Expr.VariableRef e -> e.variable();
            case Expr.FunctionRef e -> e.function();
            case Expr.Member e -> e.field();
            case Expr.ComplexPart e -> e.imaginary();
            case Expr.CompoundLiteral e -> e.variable();
            case Expr.IntegerConstant e -> e.value();
            case Expr.FloatingConstant e -> e.value();
            case Expr.LabelAddress e -> e.label();
            case Expr.Update e -> List.of(e.operator(), e.wrappingWidth(), e.postfix());
            case Expr.BuiltinCall e -> e.builtin();
            case Stmt.Declare s -> s.variable();
            case Stmt.DeclareVariableArray s -> s.variable();
            case Stmt.For s -> s.condition() == null;
            case Stmt.Switch s -> s.cases();
            case Stmt.LabelMark s -> s.label();
            case Stmt.Goto s -> s.label();
            case Stmt.Barrier s -> s.clobbersMemory();
            case Stmt.Asm s ->
                List.of(
                        s.text(),
                        s.operands().stream().map(Stmt.AsmOperand::constraint).toList());
            case Stmt.Unsupported s -> s.feature();
            default -> null;
        };
    }
}
