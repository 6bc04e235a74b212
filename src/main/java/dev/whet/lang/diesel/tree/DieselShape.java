package dev.whet.lang.diesel.tree;

import dev.whet.lang.diesel.tree.DieselNode.Literal;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import dev.whet.tree.Pattern;
import dev.whet.tree.TreeShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Shows DIESEL's trees to the pattern library. Kinds are [DieselKind]s, and only the items of lists can be deleted.
public final class DieselShape implements TreeShape<DieselNode> {
    public static final DieselShape INSTANCE = new DieselShape();

    private DieselShape() {}

    /// A pattern for nodes of one kind.
    public static Pattern<DieselNode> node(DieselKind kind) {
        return Pattern.of(DieselNode.class).ofKind(kind);
    }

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
        return node.children();
    }

    @Override
    public DieselNode withChildren(DieselNode node, List<DieselNode> children) {
        return node.withChildren(children);
    }

    @Override
    public DieselNode withDeletions(DieselNode node, List<@Nullable DieselNode> children) {
        if (!node.kind().isList()) {
            throw new IllegalArgumentException("a child of '" + node.kind().label() + "' cannot be deleted");
        }
        return TreeShape.super.withDeletions(node, children);
    }

    @Override
    public boolean haveSameAttributes(DieselNode first, DieselNode second) {
        return first.kind() == second.kind()
                && switch (first) {
                    case DieselNode.Id id -> id.entity().equals(((DieselNode.Id) second).entity());
                    case Literal literal -> literal.bits() == ((Literal) second).bits();
                    case RoutineBlock block -> block.routine().equals(((RoutineBlock) second).routine());
                    case DieselNode.Composite _ -> true;
                };
    }
}
