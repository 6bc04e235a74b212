package dev.whet.lang.c.rewrite;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.CNode;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.rules.Arithmetic;
import dev.whet.rules.Primitive;
import dev.whet.rules.Primitive.Sort;
import dev.whet.rules.TreeVocabulary;
import dev.whet.rules.Vocabulary.Shape;
import dev.whet.tree.TreeShape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What rules `for c` may mention: C's operators, with C's meaning, on integers of up to 64 bits, `float` and `double`.
/// Integer types of one size and signedness count as one.
public final class CVocabulary implements TreeVocabulary<CNode, CType> {
    private record Operator(Object kind, Shape shape) {}

    private static final Map<String, CType> TYPES = Map.of(
            "char", BasicType.SIGNED_CHAR,
            "uchar", BasicType.UNSIGNED_CHAR,
            "short", BasicType.SHORT,
            "ushort", BasicType.UNSIGNED_SHORT,
            "int", BasicType.INT,
            "uint", BasicType.UNSIGNED_INT,
            "long", BasicType.LONG,
            "ulong", BasicType.UNSIGNED_LONG,
            "float", BasicType.FLOAT,
            "double", BasicType.DOUBLE);
    private static final List<String> TYPE_NAMES = List.copyOf(TYPES.keySet());

    private final Map<String, Operator> operators = new HashMap<>();

    public CVocabulary() {
        arithmetic("add", BinaryOperator.ADD, "add");
        arithmetic("sub", BinaryOperator.SUBTRACT, null);
        arithmetic("mul", BinaryOperator.MULTIPLY, "mul");
        arithmetic("div", BinaryOperator.DIVIDE, null);
        arithmetic("rem", BinaryOperator.REMAINDER, null);
        arithmetic("and", BinaryOperator.AND, "and");
        arithmetic("or", BinaryOperator.OR, "or");
        arithmetic("xor", BinaryOperator.XOR, "xor");
        arithmetic("shl", BinaryOperator.SHIFT_LEFT, null);
        arithmetic("shr", BinaryOperator.SHIFT_RIGHT, null);
        comparison("eq", Relation.EQUAL, "eq");
        comparison("ne", Relation.NOT_EQUAL, "ne");
        comparison("lt", Relation.LESS, "gt");
        comparison("le", Relation.LESS_OR_EQUAL, "ge");
        comparison("gt", Relation.GREATER, "lt");
        comparison("ge", Relation.GREATER_OR_EQUAL, "le");
        other("neg", Expr.Negate.class, "T", "T");
        other("not", Expr.Complement.class, "T", "T");
        other("convert", Expr.Convert.class, "To", "From");
        other("select", Expr.Conditional.class, "T", "Condition", "T", "T");
        other("logical-not", Expr.Not.class, "int", "Condition");
        other("logical-and", "&&", "int", "Left", "Right");
        other("logical-or", "||", "int", "Left", "Right");
    }

    private void arithmetic(String name, BinaryOperator operator, @Nullable String mirror) {
        operators.put(name, new Operator(operator, new Shape(List.of("T", "T"), "T", mirror)));
    }

    private void comparison(String name, Relation relation, String mirror) {
        operators.put(name, new Operator(relation, new Shape(List.of("T", "T"), "int", mirror)));
    }

    private void other(String name, Object kind, String result, String... operands) {
        operators.put(name, new Operator(kind, new Shape(List.of(operands), result, null)));
    }

    @Override
    public String name() {
        return "c";
    }

    @Override
    public @Nullable Shape shape(String opcode) {
        Operator operator = operators.get(opcode);
        return operator == null ? null : operator.shape();
    }

    @Override
    public List<String> types() {
        return TYPE_NAMES;
    }

    @Override
    public List<Primitive> primitives() {
        return List.of(
                Primitive.of("width", "width", Sort.NUMBER, Sort.VALUE),
                Primitive.of("is-integer", "isInteger", Sort.TRUTH, Sort.VALUE),
                Primitive.of("is-signed", "isSigned", Sort.TRUTH, Sort.VALUE));
    }

    @Override
    public long ask(String primitive, CNode expression) {
        CType type = typeOf(expression);
        return switch (primitive) {
            case "width" -> type.size() * Byte.SIZE;
            case "is-integer" -> Arithmetic.truth(type.isInteger());
            default -> Arithmetic.truth(type.isSigned());
        };
    }

    @Override
    public TreeShape<CNode> treeShape() {
        return CShape.INSTANCE;
    }

    @Override
    public int positionOf(CNode node) {
        return node.position();
    }

    @Override
    public Object kindOf(String opcode) {
        return requireNonNull(operators.get(opcode)).kind();
    }

    @Override
    public boolean isVisible(CNode operation) {
        if (!hasNamedType(operation)) return false;
        for (CNode operand : CShape.INSTANCE.children(operation)) {
            if (!hasNamedType(operand)) return false;
        }
        return true;
    }

    private static boolean hasNamedType(CNode node) {
        return node instanceof Expr value
                && value.type().isReal()
                && value.type().size() <= Long.BYTES;
    }

    @Override
    public CType typeNamed(String name) {
        return requireNonNull(TYPES.get(name));
    }

    @Override
    public CType typeOf(CNode expression) {
        CType type = ((Expr) expression).type().unqualified();
        return type.isInteger() && !type.isBool() ? BasicType.integer(type.size(), type.isSigned()) : type;
    }

    @Override
    public @Nullable Long integerValue(CNode expression) {
        if (!(expression instanceof Expr.IntegerConstant constant)) return null;
        return Arithmetic.wrap(constant.value(), constant.type().size() * Byte.SIZE);
    }

    @Override
    public boolean isReal(CNode expression, double value) {
        return expression instanceof Expr.FloatingConstant constant
                && constant.value().equals(floating(constant.type(), value));
    }

    @Override
    public boolean hasOwnEffect(CNode node) {
        return switch (node) {
            case Expr.Assign _, Expr.Update _, Expr.Call _, Expr.BuiltinCall _ -> true;
            case Expr.StatementExpression _, Expr.CompoundLiteral _ -> true;
            case Expr.Load load -> load.source().type().has(CType.VOLATILE | CType.ATOMIC);
            default -> false;
        };
    }

    @Override
    public boolean isLazy(String opcode) {
        return opcode.equals("select") || kindOf(opcode) instanceof String;
    }

    @Override
    public CNode constant(CNode place, CType type, long number) {
        if (type.isFloating()) return real(place, type, (double) number);
        return new Expr.IntegerConstant(type.wrap(number), type, place.position());
    }

    @Override
    public CNode real(CNode place, CType type, double value) {
        return new Expr.FloatingConstant(floating(type, value), type, place.position());
    }

    private static Constant floating(CType type, double value) {
        return type.basic() == BasicType.FLOAT ? Constant.f32((float) value) : Constant.f64(value);
    }

    @Override
    public CNode make(CNode place, Object kind, CType type, List<CNode> operands) {
        Expr first = (Expr) operands.getFirst();
        Expr last = (Expr) operands.getLast();
        int at = place.position();
        if (kind instanceof BinaryOperator operator) return new Expr.Binary(operator, first, last, type, at);
        if (kind instanceof Relation relation) return new Expr.Compare(relation, first, last, type, at);
        if (kind instanceof String spelling) return new Expr.Logical(spelling.equals("&&"), first, last, type, at);
        if (kind.equals(Expr.Negate.class)) return new Expr.Negate(first, type, at);
        if (kind.equals(Expr.Complement.class)) return new Expr.Complement(first, type, at);
        if (kind.equals(Expr.Not.class)) return new Expr.Not(first, type, at);
        if (kind.equals(Expr.Conditional.class))
            return new Expr.Conditional(first, (Expr) operands.get(1), last, type, at);
        return typeOf(first).equals(type) ? first : new Expr.Convert(first, type, at);
    }

    @Override
    public @Nullable String problemWith(CNode node) {
        return CTreeChecker.problemWith(node);
    }
}
