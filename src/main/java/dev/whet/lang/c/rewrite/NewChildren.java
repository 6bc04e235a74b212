package dev.whet.lang.c.rewrite;

import dev.whet.lang.c.tree.CNode;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Stmt;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Deals out the children of a node that is being rebuilt, and refuses any that cannot stand in its place.
final class NewChildren {
    private final CNode parent;
    private final Iterator<@Nullable CNode> children;

    NewChildren(CNode parent, List<@Nullable CNode> children) {
        this.parent = parent;
        this.children = children.iterator();
    }

    Expr value() {
        return as(Expr.class, children.next(), "an expression");
    }

    /// The next value, if the old node had one in this place.
    @Nullable
    Expr valueLike(@Nullable Expr old) {
        return old == null ? null : value();
    }

    Expr.Lvalue place() {
        return as(Expr.Lvalue.class, children.next(), "an lvalue");
    }

    List<Expr> expressions(int count) {
        List<Expr> expressions = new ArrayList<>(count);
        for (int i = 0; i < count; i++) expressions.add(value());
        return expressions;
    }

    List<Stmt.AsmOperand> operands(List<Stmt.AsmOperand> old) {
        List<Stmt.AsmOperand> operands = new ArrayList<>(old);
        operands.replaceAll(each ->
                new Stmt.AsmOperand(each.constraint(), each.isOutput() ? place() : value(), each.isReadWrite()));
        return operands;
    }

    Stmt statement() {
        CNode child = children.next();
        return child == null ? new Stmt.Block(List.of(), parent.position()) : as(Stmt.class, child, "a statement");
    }

    List<Stmt> statements(int count) {
        List<Stmt> statements = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            CNode child = children.next();
            if (child != null) statements.add(as(Stmt.class, child, "a statement"));
        }
        return statements;
    }

    Initializer initializer(Initializer old) {
        List<Initializer.Entry> entries = new ArrayList<>(old.entries());
        entries.replaceAll(entry -> entry instanceof Initializer.Store store ? storeLike(store) : entry);
        return new Initializer(entries, old.size(), old.zeroFill());
    }

    /// Only the old value records how many bytes the store may write.
    private Initializer.Store storeLike(Initializer.Store old) {
        Expr value = value();
        if (!CTreeChecker.agree(value.type(), old.value().type())) {
            throw new IllegalArgumentException(
                    "an initializer of type '" + old.value().type() + "' cannot become a '" + value.type() + "'");
        }
        return new Initializer.Store(old.offset(), old.bitField(), value);
    }

    private <T> T as(Class<T> type, @Nullable CNode child, String description) {
        if (type.isInstance(child)) return type.cast(child);
        String found = child == null ? "nothing" : child.getClass().getSimpleName();
        throw new IllegalArgumentException(
                parent.getClass().getSimpleName() + " needs " + description + ", but was given " + found);
    }
}
