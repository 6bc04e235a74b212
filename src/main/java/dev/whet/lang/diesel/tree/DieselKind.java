package dev.whet.lang.diesel.tree;

/// What a [DieselNode] is. Each comment names the children, in order.
public enum DieselKind {
    /// The blocks of the routines declared here, then a `STATEMENTS`.
    BLOCK("Block"),
    /// Any number of statements.
    STATEMENTS("Statement list (preceding, last_stmt)"),
    /// Any number of expressions.
    ARGUMENTS("Expression list (preceding, last_expr)"),
    /// Any number of `ELSIF`s.
    ELSIFS("Elsif list (preceding, last_elsif)"),
    /// A condition and a `STATEMENTS`.
    ELSIF("Elsif (condition, body)"),

    /// An `ID` or an `INDEXED`, and a value.
    ASSIGN("Assignment (left, right)"),
    /// A condition, a `STATEMENTS`, an `ELSIFS` and a `STATEMENTS`.
    IF("If (condition, then, elsif, else)"),
    /// A condition and a `STATEMENTS`.
    WHILE("While (condition, body)"),
    /// A value, or nothing.
    RETURN("Return (value)"),
    /// An `ID` and an `ARGUMENTS`, as for a function call.
    PROCEDURE_CALL("Procedure call (procedure, arguments)"),

    ADD("Add (left, right)"),
    SUB("Sub (left, right)"),
    MULT("Mult (left, right)"),
    DIVIDE("Divide (left, right)"),
    IDIV("Idiv (left, right)"),
    MOD("Mod (left, right)"),
    AND("And (left, right)"),
    OR("Or (left, right)"),
    EQUAL("Equal (left, right)"),
    NOT_EQUAL("Not equal (left, right)"),
    LESS("Less than (left, right)"),
    GREATER("Greater than (left, right)"),
    NEGATE("Unary minus (expr)"),
    NOT("Not (expr)"),
    /// An integer, to be made real.
    CAST("Cast"),
    FUNCTION_CALL("Function call (function, arguments)"),
    /// An `ID` and an index.
    INDEXED("Indexed (id, index)"),
    ID("Id"),
    INTEGER("Integer"),
    REAL("Real");

    private final String label;

    DieselKind(String label) {
        this.label = label;
    }

    /// What the course's trace calls it.
    public String label() {
        return label;
    }

    public boolean isList() {
        return isBetween(STATEMENTS, ELSIFS);
    }

    public boolean isStatement() {
        return isBetween(ASSIGN, PROCEDURE_CALL);
    }

    public boolean isExpression() {
        return isBetween(ADD, REAL);
    }

    /// Whether it is one of the eight arithmetic and logical operations, which do not include the relations.
    public boolean isBinaryOperation() {
        return isBetween(ADD, OR);
    }

    public boolean isRelation() {
        return isBetween(EQUAL, GREATER);
    }

    public boolean isUnary() {
        return isBetween(NEGATE, CAST);
    }

    public boolean needsIntegers() {
        return isBetween(IDIV, OR) || this == NOT;
    }

    private boolean isBetween(DieselKind first, DieselKind last) {
        return compareTo(first) >= 0 && compareTo(last) <= 0;
    }
}
