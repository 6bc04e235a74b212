package dev.whet.lang.diesel.tree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A node of a DIESEL tree. Nodes never change: a rewrite makes new ones, and shares the rest.
///
/// Lists are flat, although the course's trace shows them leaning left.
public abstract sealed class DieselNode {
    private final DieselKind kind;
    private final DieselType type;
    private final List<DieselNode> children;
    private final int position;
    private final int height;
    private final boolean hasCall;

    private DieselNode(DieselKind kind, DieselType type, List<DieselNode> children, int position) {
        this.kind = kind;
        this.type = type;
        this.children = List.copyOf(children);
        this.position = position;
        int tallest = 0;
        boolean calls = kind == DieselKind.FUNCTION_CALL;
        for (DieselNode child : this.children) {
            tallest = Math.max(tallest, child.height);
            calls |= child.hasCall;
        }
        this.height = tallest + 1;
        this.hasCall = calls;
    }

    /// A statement, a list, or an expression that has yet to be checked.
    public static DieselNode of(DieselKind kind, int position, List<DieselNode> children) {
        return new Composite(kind, typeFromShape(kind, children), children, position);
    }

    public static DieselNode of(DieselKind kind, int position, DieselNode... children) {
        return of(kind, position, List.of(children));
    }

    /// An expression whose type is known.
    public static DieselNode typed(DieselKind kind, DieselType type, int position, DieselNode... children) {
        return new Composite(kind, type, List.of(children), position);
    }

    private static DieselType typeFromShape(DieselKind kind, List<DieselNode> children) {
        return switch (kind) {
            case EQUAL, NOT_EQUAL, LESS, GREATER, NOT -> DieselType.INTEGER;
            case CAST -> DieselType.REAL;
            case NEGATE, FUNCTION_CALL, INDEXED -> children.isEmpty() ? DieselType.VOID : children.getFirst().type;
            default -> DieselType.VOID;
        };
    }

    public final DieselKind kind() {
        return kind;
    }

    public final DieselType type() {
        return type;
    }

    public final List<DieselNode> children() {
        return children;
    }

    public final DieselNode child(int index) {
        return children.get(index);
    }

    public final int position() {
        return position;
    }

    /// Where the node's text starts, parentheses apart. The [#position] of an operation is that of its operator.
    public final int start() {
        DieselNode first = this;
        while (first.kind.isBinaryOperation() || first.kind.isRelation()) first = first.child(0);
        return first.position;
    }

    /// The number of nodes on the longest path from here to a leaf.
    public final int height() {
        return height;
    }

    /// Whether there is a function call at or below this node.
    public final boolean hasCall() {
        return hasCall;
    }

    /// Whether this is a bare variable, which is read only once the other operand of its operator has been evaluated.
    public boolean isReadLate() {
        return false;
    }

    /// The same node over other children.
    public DieselNode withChildren(List<DieselNode> replacements) {
        return this;
    }

    /// The value of a literal or a named constant.
    public @Nullable Literal constantValue() {
        return null;
    }

    /// A node that is wholly described by its kind, type and children.
    public static final class Composite extends DieselNode {
        private Composite(DieselKind kind, DieselType type, List<DieselNode> children, int position) {
            super(kind, type, children, position);
        }

        @Override
        public DieselNode withChildren(List<DieselNode> replacements) {
            return new Composite(kind(), type(), keepingOrder(replacements), position());
        }

        /// When `v * 1 + f()` is rewritten to `v + f()`, `v` must still be read before the call.
        private List<DieselNode> keepingOrder(List<DieselNode> replacements) {
            int early = kind() == DieselKind.ASSIGN ? 1 : 0;
            boolean hasOrder = kind() == DieselKind.ASSIGN || kind().isBinaryOperation() || kind().isRelation();
            if (!hasOrder || replacements.size() != 2 || child(early).isReadLate()) return replacements;
            if (!(replacements.get(early) instanceof Id id && id.isReadLate())) return replacements;
            if (!replacements.get(1 - early).hasCall()) return replacements;
            List<DieselNode> ordered = new ArrayList<>(replacements);
            ordered.set(early, new Id(id.entity(), id.position(), false));
            return ordered;
        }
    }

    /// The code of a routine or of the program, and of the routines inside it. Its position is that of its `begin`.
    public static final class RoutineBlock extends DieselNode {
        private final Entity.Subprogram routine;

        public RoutineBlock(Entity.Subprogram routine, List<DieselNode> innerThenBody, int position) {
            super(DieselKind.BLOCK, DieselType.VOID, innerThenBody, position);
            this.routine = routine;
        }

        public Entity.Subprogram routine() {
            return routine;
        }

        public List<DieselNode> innerBlocks() {
            return children().subList(0, children().size() - 1);
        }

        public DieselNode body() {
            return children().getLast();
        }

        public RoutineBlock withBody(DieselNode body) {
            List<DieselNode> replacements = new ArrayList<>(innerBlocks());
            replacements.add(body);
            return withChildren(replacements);
        }

        @Override
        public RoutineBlock withChildren(List<DieselNode> replacements) {
            return new RoutineBlock(routine, replacements, position());
        }
    }

    /// A use of a name.
    public static final class Id extends DieselNode {
        private final Entity entity;
        private final boolean isReadLate;

        public Id(Entity entity, int position) {
            this(entity, position, entity instanceof Entity.Datum);
        }

        private Id(Entity entity, int position, boolean isReadLate) {
            super(DieselKind.ID, entity.type(), List.of(), position);
            this.entity = entity;
            this.isReadLate = isReadLate;
        }

        @Override
        public boolean isReadLate() {
            return isReadLate;
        }

        public Entity entity() {
            return entity;
        }

        @Override
        public @Nullable Literal constantValue() {
            return entity instanceof Entity.NamedConstant constant ? constant.value() : null;
        }
    }

    /// An integer or a real.
    public static final class Literal extends DieselNode {
        private final long bits;

        /// @param bits an integer's value, or a real's IEEE form
        public Literal(DieselType type, long bits, int position) {
            super(type == DieselType.REAL ? DieselKind.REAL : DieselKind.INTEGER, type, List.of(), position);
            this.bits = bits;
        }

        public static Literal integer(long value, int position) {
            return new Literal(DieselType.INTEGER, value, position);
        }

        public static Literal real(double value, int position) {
            return new Literal(DieselType.REAL, Double.doubleToRawLongBits(value), position);
        }

        public long bits() {
            return bits;
        }

        public Number value() {
            if (type() == DieselType.REAL) return Double.longBitsToDouble(bits);
            return bits;
        }

        @Override
        public Literal constantValue() {
            return this;
        }
    }
}
