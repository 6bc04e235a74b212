package dev.whet.lang.diesel;

import dev.whet.lang.diesel.tree.DieselKind;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import dev.whet.lang.diesel.tree.DieselShape;
import dev.whet.lang.diesel.tree.DieselType;
import dev.whet.lang.diesel.tree.Entity;
import dev.whet.lang.diesel.tree.Entity.Datum;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Checks a tree that rules or plug-ins have rewritten against the language's rules of form, type and scope, since
/// lowering relies on them. Each method returns the first problem that it finds, or null.
public final class DieselTreeChecker {
    private final DieselVocabulary operators = new DieselVocabulary();
    private final Set<Entity> inScope = new HashSet<>();
    private final Set<Subprogram> defined = new HashSet<>();

    private DieselTreeChecker() {}

    /// Checks a new tree for `program`.
    public static @Nullable String problemWith(Subprogram program, DieselNode tree) {
        boolean isProgram =
                tree instanceof RoutineBlock block && block.routine().equals(program);
        return isProgram ? new DieselTreeChecker().block(tree) : "the root must be the program's block";
    }

    private @Nullable String block(DieselNode node) {
        if (!(node instanceof RoutineBlock block) || !endsWithStatements(block)) return misfit(DieselKind.BLOCK);
        Subprogram routine = block.routine();
        if (!defined.add(routine)) return "'" + routine.spelling() + "' has two blocks";
        inScope.add(routine);
        for (Entity local : routine.locals()) {
            if (local instanceof Datum variable && variable.owner().equals(routine)) inScope.add(local);
        }
        for (DieselNode inner : block.innerBlocks()) {
            String problem = block(inner);
            if (problem != null) return problem;
        }
        for (DieselNode part : DieselShape.INSTANCE.preorder(block.body())) {
            String problem = fits(part, routine) ? names(part) : misfit(part.kind());
            if (problem == null) problem = operators.problemWith(part);
            if (problem != null) return problem;
        }
        routine.locals().forEach(inScope::remove);
        return null;
    }

    private static boolean endsWithStatements(DieselNode block) {
        return !block.children().isEmpty() && block.children().getLast().kind() == DieselKind.STATEMENTS;
    }

    private static String misfit(DieselKind kind) {
        return "the children of '" + kind.label() + "' do not fit it";
    }

    /// Checks the names among the children of `parent`.
    private @Nullable String names(DieselNode parent) {
        boolean namesFirst = switch (parent.kind()) {
            case INDEXED, FUNCTION_CALL, PROCEDURE_CALL -> true;
            default -> false;
        };
        for (int i = 0; i < parent.children().size(); i++) {
            if (!(parent.child(i) instanceof DieselNode.Id id)) continue;
            Entity entity = id.entity();
            if (!(namesFirst && i == 0) && !isVariable(id) && id.constantValue() == null) {
                return "'" + entity.spelling() + "' is " + entity.description() + ", and cannot stand as a value";
            }
            if (!isVisible(entity)) return "'" + entity.spelling() + "' is used outside its scope";
        }
        return null;
    }

    private boolean isVisible(Entity entity) {
        if (entity instanceof Entity.NamedConstant || inScope.contains(entity)) return true;
        return entity instanceof Subprogram routine
                && switch (routine.origin()) {
                    case READ, WRITE, TRUNC -> true;
                    case PROGRAM, PROCEDURE, FUNCTION -> false;
                };
    }

    /// A list of statements can stand for a statement, so that a rewrite can put several in the place of one.
    private static boolean fits(DieselNode node, Subprogram routine) {
        List<DieselNode> children = node.children();
        int count = children.size();
        return switch (node.kind()) {
            case BLOCK -> false;
            case STATEMENTS ->
                children.stream().allMatch(child -> child.kind().isStatement() || has(child, DieselKind.STATEMENTS));
            case ARGUMENTS -> children.stream().allMatch(child -> child.kind().isExpression());
            case ELSIFS -> children.stream().allMatch(child -> has(child, DieselKind.ELSIF));
            case ELSIF, WHILE -> count == 2 && isGuarded(node);
            case IF ->
                count == 4
                        && isGuarded(node)
                        && has(node.child(2), DieselKind.ELSIFS)
                        && has(node.child(3), DieselKind.STATEMENTS);
            case RETURN -> count == 0 ? !routine.isFunction() : count == 1 && returns(routine, node.child(0));
            case ASSIGN ->
                count == 2
                        && (has(node.child(0), DieselKind.INDEXED) || isVariable(node.child(0)))
                        && node.child(0).type() == node.child(1).type();
            case INDEXED -> count == 2 && isElement(node);
            case FUNCTION_CALL, PROCEDURE_CALL -> count == 2 && isCall(node);
            case ID -> node instanceof DieselNode.Id;
            case INTEGER, REAL -> node instanceof DieselNode.Literal;
            default -> children.stream().allMatch(child -> child.kind().isExpression());
        };
    }

    private static boolean has(DieselNode node, DieselKind kind) {
        return node.kind() == kind;
    }

    private static boolean isGuarded(DieselNode node) {
        return node.child(0).type() == DieselType.INTEGER && has(node.child(1), DieselKind.STATEMENTS);
    }

    private static boolean returns(Subprogram routine, DieselNode value) {
        return routine.isFunction() && value.type() == routine.type();
    }

    private static boolean isVariable(DieselNode node) {
        return node instanceof DieselNode.Id id && id.entity() instanceof Datum variable && !variable.isArray();
    }

    private static boolean isElement(DieselNode indexed) {
        return indexed.child(0) instanceof DieselNode.Id id
                && id.entity() instanceof Datum array
                && array.isArray()
                && indexed.type() == array.type()
                && indexed.child(1).type() == DieselType.INTEGER;
    }

    private static boolean isCall(DieselNode call) {
        if (!(call.child(0) instanceof DieselNode.Id id && id.entity() instanceof Subprogram callee)) return false;
        List<DieselType> given =
                call.child(1).children().stream().map(DieselNode::type).toList();
        return callee.isFunction() == has(call, DieselKind.FUNCTION_CALL)
                && call.type() == callee.type()
                && has(call.child(1), DieselKind.ARGUMENTS)
                && callee.parameters().stream().map(Entity::type).toList().equals(given);
    }
}
