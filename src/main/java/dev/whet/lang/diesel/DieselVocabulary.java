package dev.whet.lang.diesel;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.diesel.tree.DieselKind;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.Literal;
import dev.whet.lang.diesel.tree.DieselShape;
import dev.whet.lang.diesel.tree.DieselType;
import dev.whet.lang.diesel.tree.Operations;
import dev.whet.rules.Arithmetic;
import dev.whet.rules.Primitive;
import dev.whet.rules.Primitive.Sort;
import dev.whet.rules.TreeVocabulary;
import dev.whet.rules.Vocabulary.Shape;
import dev.whet.tree.TreeShape;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What rules `for diesel` may mention: the language's operators. A named constant counts as its value.
public final class DieselVocabulary implements TreeVocabulary<DieselNode, DieselType> {
    private static final String INTEGER = "integer";
    private static final String REAL = "real";

    private record Operator(DieselKind kind, Shape shape) {}

    private final Map<String, Operator> operators = new HashMap<>();
    private final Map<DieselKind, String> namesByKind = new EnumMap<>(DieselKind.class);

    public DieselVocabulary() {
        binary("add", DieselKind.ADD, "T", "T", "add");
        binary("sub", DieselKind.SUB, "T", "T", null);
        binary("mul", DieselKind.MULT, "T", "T", "mul");
        binary("divide", DieselKind.DIVIDE, REAL, REAL, null);
        binary("div", DieselKind.IDIV, INTEGER, INTEGER, null);
        binary("mod", DieselKind.MOD, INTEGER, INTEGER, null);
        binary("and", DieselKind.AND, INTEGER, INTEGER, "and");
        binary("or", DieselKind.OR, INTEGER, INTEGER, "or");
        binary("eq", DieselKind.EQUAL, "T", INTEGER, "eq");
        binary("ne", DieselKind.NOT_EQUAL, "T", INTEGER, "ne");
        binary("lt", DieselKind.LESS, "T", INTEGER, "gt");
        binary("gt", DieselKind.GREATER, "T", INTEGER, "lt");
        unary("neg", DieselKind.NEGATE, "T", "T");
        unary("not", DieselKind.NOT, INTEGER, INTEGER);
        unary("cast", DieselKind.CAST, INTEGER, REAL);
        operators.forEach((name, operator) -> namesByKind.put(operator.kind(), name));
    }

    private void binary(String name, DieselKind kind, String operands, String result, @Nullable String mirror) {
        operators.put(name, new Operator(kind, new Shape(List.of(operands, operands), result, mirror)));
    }

    private void unary(String name, DieselKind kind, String operand, String result) {
        operators.put(name, new Operator(kind, new Shape(List.of(operand), result, null)));
    }

    @Override
    public String name() {
        return "diesel";
    }

    @Override
    public @Nullable Shape shape(String opcode) {
        Operator operator = operators.get(opcode);
        return operator == null ? null : operator.shape();
    }

    @Override
    public List<String> types() {
        return List.of(INTEGER, REAL);
    }

    @Override
    public List<Primitive> primitives() {
        return List.of(Primitive.of("is-integer", "isInteger", Sort.TRUTH, Sort.VALUE));
    }

    @Override
    public long ask(String primitive, DieselNode expression) {
        return Arithmetic.truth(expression.type() == DieselType.INTEGER);
    }

    @Override
    public TreeShape<DieselNode> treeShape() {
        return DieselShape.INSTANCE;
    }

    @Override
    public int positionOf(DieselNode node) {
        return node.position();
    }

    @Override
    public Object kindOf(String opcode) {
        return requireNonNull(operators.get(opcode)).kind();
    }

    @Override
    public DieselType typeNamed(String name) {
        return name.equals(REAL) ? DieselType.REAL : DieselType.INTEGER;
    }

    @Override
    public DieselType typeOf(DieselNode expression) {
        return expression.type();
    }

    @Override
    public @Nullable Long integerValue(DieselNode expression) {
        Literal value = constantValue(expression);
        return value != null && value.type() == DieselType.INTEGER ? value.bits() : null;
    }

    @Override
    public boolean isReal(DieselNode expression, double real) {
        Literal value = constantValue(expression);
        return value != null && value.type() == DieselType.REAL && value.bits() == Double.doubleToRawLongBits(real);
    }

    /// DIESEL has no negative literals, so a rule's `-1` must match a minus and a 1.
    private static @Nullable Literal constantValue(DieselNode expression) {
        if (expression.kind() != DieselKind.NEGATE) return expression.constantValue();
        Literal operand = expression.child(0).constantValue();
        return operand == null ? null : Operations.evaluate(DieselKind.NEGATE, operand, operand, expression.position());
    }

    /// A division that may fail counts, as does an index that the interpreter may find out of range.
    @Override
    public boolean hasOwnEffect(DieselNode node) {
        return switch (node.kind()) {
            case FUNCTION_CALL, INDEXED -> true;
            case IDIV, MOD -> {
                Long divisor = integerValue(node.child(1));
                yield divisor == null || divisor == 0 || divisor == -1;
            }
            default -> false;
        };
    }

    @Override
    public boolean isEvaluatedOutOfTurn(DieselNode operand) {
        return operand.isReadLate();
    }

    @Override
    public DieselNode constant(DieselNode place, DieselType type, long number) {
        return type == DieselType.REAL ? real(place, type, (double) number) : Literal.integer(number, place.position());
    }

    @Override
    public DieselNode real(DieselNode place, DieselType type, double value) {
        return Literal.real(value, place.position());
    }

    @Override
    public DieselNode make(DieselNode place, Object kind, DieselType type, List<DieselNode> operands) {
        return DieselNode.typed((DieselKind) kind, type, place.position(), operands.toArray(new DieselNode[0]));
    }

    /// Only operators are checked here; [DieselTreeChecker] knows the other nodes.
    @Override
    public @Nullable String problemWith(DieselNode node) {
        String name = namesByKind.get(node.kind());
        return name == null ? null : problemWith(node, name, requireNonNull(shape(name)));
    }

    private @Nullable String problemWith(DieselNode operation, String name, Shape shape) {
        if (operation.children().size() != shape.operands().size())
            return "'" + name + "' has too many or too few operands";
        DieselType first = operation.child(0).type();
        for (int i = 0; i <= shape.operands().size(); i++) {
            boolean isResult = i == shape.operands().size();
            String place = isResult ? shape.result() : shape.operands().get(i);
            DieselType wanted = types().contains(place) ? typeNamed(place) : first;
            DieselType found = isResult ? operation.type() : operation.child(i).type();
            if (found != wanted || found == DieselType.VOID) {
                return (isResult ? "the result" : "an operand") + " of '" + name + "' is " + found.spelling()
                        + " instead of " + wanted.spelling();
            }
        }
        return null;
    }
}
