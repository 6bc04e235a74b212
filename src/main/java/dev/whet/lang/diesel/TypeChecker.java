package dev.whet.lang.diesel;

import dev.whet.lang.diesel.tree.DieselKind;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import dev.whet.lang.diesel.tree.DieselType;
import dev.whet.lang.diesel.tree.Entity.Datum;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import dev.whet.source.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// Gives each expression of a block its type, and puts a cast wherever an integer must become a real.
///
/// An expression that is still `VOID` holds an error that has been reported, and fits anywhere. Checking a checked
/// block changes nothing.
final class TypeChecker {
    private final Subprogram routine;
    private final Mistakes mistakes;
    private boolean returns;

    private TypeChecker(Subprogram routine, Mistakes mistakes) {
        this.routine = routine;
        this.mistakes = mistakes;
    }

    /// Checks the block's own body, and not those of the routines inside it.
    static RoutineBlock check(RoutineBlock block, Mistakes mistakes) {
        var checker = new TypeChecker(block.routine(), mistakes);
        DieselNode body = checker.check(block.body());
        if (block.routine().isFunction() && !checker.returns) {
            mistakes.inMeaning(body.position(), "A function must return a value.")
                    .help("'%s' has no 'return'", block.routine().spelling())
                    .report();
        }
        return block.withBody(body);
    }

    private DieselNode check(DieselNode unchecked) {
        DieselNode node = checkChildren(unchecked);
        DieselKind kind = node.kind();
        if (kind.needsIntegers()) return integerOperation(node);
        if (kind.isBinaryOperation() || kind.isRelation()) return mixedOperation(node);
        switch (kind) {
            case ASSIGN -> {
                return assignment(node);
            }
            case NEGATE -> {
                return DieselNode.of(kind, node.position(), node.children());
            }
            case IF -> requireInteger(node.child(0), "if predicate");
            case ELSIF -> requireInteger(node.child(0), "elsif predicate");
            case WHILE -> requireInteger(node.child(0), "while predicate");
            case INDEXED -> requireInteger(node.child(1), "An array index");
            case CAST -> requireInteger(node.child(0), "The operand of a cast");
            case RETURN -> checkReturn(node);
            case PROCEDURE_CALL, FUNCTION_CALL -> checkCall(node);
            default -> {}
        }
        return node;
    }

    private DieselNode checkChildren(DieselNode node) {
        if (node.children().isEmpty()) return node;
        List<DieselNode> children = new ArrayList<>(node.children().size());
        for (DieselNode child : node.children()) {
            children.add(check(child));
        }
        return node.withChildren(children);
    }

    private DieselNode integerOperation(DieselNode node) {
        String operator =
                node.kind() == DieselKind.IDIV ? "div" : node.kind().name().toLowerCase(Locale.ROOT);
        for (DieselNode operand : node.children()) {
            if (operand.type() == DieselType.REAL) requireInteger(operand, "An operand of '" + operator + "'");
        }
        return DieselNode.typed(
                node.kind(),
                DieselType.INTEGER,
                node.position(),
                node.children().toArray(new DieselNode[0]));
    }

    private static DieselNode mixedOperation(DieselNode node) {
        DieselNode left = node.child(0);
        DieselNode right = node.child(1);
        DieselType type = left.type() == right.type() ? left.type() : DieselType.VOID;
        if (node.kind() == DieselKind.DIVIDE || left.type() == DieselType.REAL || right.type() == DieselType.REAL) {
            type = DieselType.REAL;
            left = toReal(left);
            right = toReal(right);
        }
        return DieselNode.typed(
                node.kind(), node.kind().isRelation() ? DieselType.INTEGER : type, node.position(), left, right);
    }

    private static DieselNode toReal(DieselNode value) {
        return value.type() == DieselType.INTEGER ? DieselNode.of(DieselKind.CAST, value.position(), value) : value;
    }

    private DieselNode assignment(DieselNode node) {
        DieselNode target = node.child(0);
        DieselNode value = node.child(1);
        if (target.type() == DieselType.REAL) return node.withChildren(List.of(target, toReal(value)));
        if (differ(target.type(), value.type())) {
            error(value, "Can't assign a real value to an integer variable.")
                    .help("trunc(...) makes a real an integer")
                    .report();
        }
        return node;
    }

    private void checkReturn(DieselNode node) {
        returns = true;
        if (node.children().isEmpty()) {
            if (routine.isFunction())
                error(node, "Must return a value from a function.").report();
        } else if (!routine.isFunction()) {
            error(node, "Procedures may not return a value.").report();
        } else if (differ(routine.type(), node.child(0).type())) {
            error(node.child(0), "Bad return type from function.")
                    .help("'%s' returns %s", routine.spelling(), mismatch(routine.type(), node.child(0)))
                    .report();
        }
    }

    private void checkCall(DieselNode call) {
        if (!(((DieselNode.Id) call.child(0)).entity() instanceof Subprogram callee)) return;
        List<Datum> formals = callee.parameters();
        List<DieselNode> actuals = call.child(1).children();
        if (actuals.size() != formals.size()) {
            Diagnostic error = actuals.size() > formals.size()
                    ? mistakes.inArgument(actuals, formals.size(), "More actual than formal parameters.")
                    : error(call, "More formal than actual parameters.");
            error.help("'%s' takes %s", callee.spelling(), Wording.count(formals.size(), "argument"))
                    .report();
            return;
        }
        for (int i = 0; i < formals.size(); i++) {
            Datum formal = formals.get(i);
            if (differ(formal.type(), actuals.get(i).type())) {
                mistakes.inArgument(actuals, i, "Type discrepancy between formal and actual parameters.")
                        .help(
                                "argument %d of '%s' is %s",
                                i + 1, callee.spelling(), mismatch(formal.type(), actuals.get(i)))
                        .report();
                return;
            }
        }
    }

    private static String mismatch(DieselType wanted, DieselNode found) {
        return Wording.aValueOf(wanted) + ", but this is " + Wording.aValueOf(found.type());
    }

    private void requireInteger(DieselNode value, String role) {
        if (value.type() == DieselType.REAL)
            error(value, role + " must be of integer type.").report();
    }

    private static boolean differ(DieselType wanted, DieselType found) {
        return wanted != found && wanted != DieselType.VOID && found != DieselType.VOID;
    }

    private Diagnostic error(DieselNode node, String message) {
        return mistakes.inMeaning(node.start(), message);
    }
}
