package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.VariableArrayType;
import dev.whet.source.Warning;
import java.util.ArrayList;
import java.util.List;

/// The run-time sizes of variable-length arrays.
///
/// Each such array type has a hidden variable for its size in bytes. The assignment to it waits here from the moment
/// that the declarator is read until the enclosing declaration, cast or `sizeof` puts it into the tree.
public final class ArraySizes {
    private static final String HOLDER_NAME = "run.time.size";

    private final Checker checker;
    private final List<Expr> pending = new ArrayList<>();

    ArraySizes(Checker checker) {
        this.checker = checker;
    }

    /// The size of a type as an `unsigned long` value.
    static Expr byteCount(CType type, int position) {
        if (type.sizeHolder() instanceof Variable holder)
            return Synthesis.load(Identifiers.reference(holder, position));
        return new Expr.IntegerConstant(type.size(), BasicType.UNSIGNED_LONG, position);
    }

    VariableArrayType arrayOf(CType element, Expr length) {
        int position = length.position();
        checker.warn(Warning.VLA, position, "this array has a variable length");
        Expr count = Conversions.convert(length, BasicType.UNSIGNED_LONG);
        Expr bytes = Synthesis.binary(BinaryOperator.MULTIPLY, count, byteCount(element, position));
        return new VariableArrayType(element, hold(bytes));
    }

    /// A hidden variable that will be given the value `bytes`.
    Variable hold(Expr bytes) {
        Variable holder = checker.newAutomatic(HOLDER_NAME, BasicType.UNSIGNED_LONG, bytes.position());
        require(Synthesis.assign(Identifiers.reference(holder, bytes.position()), bytes));
        return holder;
    }

    static boolean holdsSize(Variable variable) {
        return variable.name().equals(HOLDER_NAME);
    }

    /// Notes that the type being read is not valid until `value` has been evaluated.
    void require(Expr value) {
        pending.add(value);
    }

    /// Marks the start of a construct, so that it can later claim what has become pending inside it.
    public int mark() {
        return pending.size();
    }

    List<Expr> takeFrom(int mark) {
        if (mark >= pending.size()) return List.of();
        List<Expr> taken = List.copyOf(pending.subList(mark, pending.size()));
        discardFrom(mark);
        return taken;
    }

    void discardFrom(int mark) {
        while (pending.size() > mark) pending.removeLast();
    }

    public void moveTo(List<Stmt> statements, int mark) {
        for (Expr size : takeFrom(mark)) statements.add(new Stmt.Evaluate(size, size.position()));
    }

    /// `expression`, preceded by the sizes that have become pending since `mark`.
    public Expr evaluatedBefore(Expr expression, int mark) {
        if (mark >= pending.size()) return expression;
        if (!(expression instanceof Expr.Lvalue place)) return Synthesis.sequence(takeFrom(mark), expression);
        Expr address = Places.address(place, new PointerType(place.type()), place.position());
        return new Expr.Dereference(Synthesis.sequence(takeFrom(mark), address), place.type(), place.position());
    }
}
