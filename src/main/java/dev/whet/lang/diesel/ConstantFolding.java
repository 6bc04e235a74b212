package dev.whet.lang.diesel;

import static dev.whet.lang.diesel.tree.DieselShape.node;
import static java.util.Objects.requireNonNull;

import dev.whet.lang.diesel.tree.DieselKind;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.Literal;
import dev.whet.lang.diesel.tree.DieselShape;
import dev.whet.lang.diesel.tree.Operations;
import dev.whet.tree.Capture;
import dev.whet.tree.Match;
import dev.whet.tree.Pattern;
import dev.whet.tree.Transform;
import dev.whet.tree.TreeRule;
import dev.whet.tree.TreeShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// Replaces operators on literals and named constants by their values, from the leaves upwards.
///
///     a := limit * 2 + 3     =>     a := 23
///
/// No result changes, because the values come from the IR's own evaluator: integers wrap and reals round toward
/// zero, as they would at run time. A `div` or `mod` that would trap is left to do so.
public enum ConstantFolding {
    /// The eight binary operations, as the course's traces have it.
    OPERATIONS,
    /// Also casts, relations and unary operators, and the places that the course does not look into.
    ALL;

    /// The folded tree, which shares with the old one all that did not change.
    public DieselNode fold(DieselNode tree) {
        return transform().apply(tree);
    }

    public Transform<DieselNode> transform() {
        Capture<DieselNode> left = Capture.named("left");
        Capture<DieselNode> right = Capture.named("right");
        Pattern<DieselNode> constant = Pattern.of(DieselNode.class).where(node -> node.constantValue() != null);

        List<TreeRule<DieselNode>> rules = new ArrayList<>();
        for (DieselKind kind : DieselKind.values()) {
            String name = "fold-" + kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
            if (kind.isBinaryOperation() || (this == ALL && kind.isRelation())) {
                Pattern<DieselNode> operation = node(kind).children(constant.as(left), constant.as(right));
                rules.add(operation.rewrite(name, match -> valueOf(match, left, right)));
            } else if (this == ALL && kind.isUnary()) {
                rules.add(node(kind).children(constant.as(left)).rewrite(name, match -> valueOf(match, left, left)));
            }
        }
        return Transform.of(this == ALL ? DieselShape.INSTANCE : new CourseView(), rules)
                .bottomUp();
    }

    private static DieselNode valueOf(Match<DieselNode> match, Capture<DieselNode> left, Capture<DieselNode> right) {
        DieselNode operation = match.node();
        Literal value = Operations.evaluate(
                operation.kind(),
                requireNonNull(match.get(left).constantValue()),
                requireNonNull(match.get(right).constantValue()),
                operation.position());
        return value == null ? operation : value;
    }

    /// The tree as the course's folder sees it: a cast is a leaf, and an assignment has only its value.
    private static final class CourseView implements TreeShape<DieselNode> {
        @Override
        public Class<DieselNode> nodeType() {
            return DieselNode.class;
        }

        @Override
        public DieselKind kind(DieselNode node) {
            return node.kind();
        }

        @Override
        public List<DieselNode> children(DieselNode node) {
            return switch (node.kind()) {
                case CAST -> List.of();
                case ASSIGN -> List.of(node.child(1));
                default -> node.children();
            };
        }

        @Override
        public DieselNode withChildren(DieselNode node, List<DieselNode> children) {
            boolean assigns = node.kind() == DieselKind.ASSIGN;
            return node.withChildren(assigns ? List.of(node.child(0), children.getFirst()) : children);
        }
    }
}
