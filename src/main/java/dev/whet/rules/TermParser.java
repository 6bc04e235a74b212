package dev.whet.rules;

import dev.whet.rules.Primitive.Sort;
import dev.whet.rules.Syntax.Group;
import dev.whet.rules.Syntax.Word;
import dev.whet.rules.Vocabulary.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Checks the terms of one rule, patterns first, and infers the type of all that its replacement makes.
final class TermParser {
    private static final String ONCE = "once";
    /// Each doubles the number of [Orientations].
    private static final int COMMUTATIVE_LIMIT = 10;

    private final Vocabulary vocabulary;
    private final Map<String, Primitive> primitives;
    private final Set<String> bound = new HashSet<>();
    private final Set<String> watchedFlags = new HashSet<>();
    private int commutativeCount;
    private @Nullable String rootLabel;

    TermParser(Vocabulary vocabulary, Map<String, Primitive> primitives) {
        this.vocabulary = vocabulary;
        this.primitives = primitives;
    }

    Term.Operation pattern(Syntax syntax) {
        Group group = asOperation(syntax);
        Spelling head = head(group);
        Shape shape = shape(group);
        if (shape.mirror() != null && ++commutativeCount > COMMUTATIVE_LIMIT) {
            throw group.error("a pattern may have at most " + COMMUTATIVE_LIMIT + " commutative operations");
        }
        if (group.label() != null) {
            bind(group.label(), group);
        }
        List<Term> operands = new ArrayList<>();
        for (int i = 0; i < shape.operands().size(); i++) {
            operands.add(operandPattern(group.items().get(i + 1)));
        }
        String type = head.type() == null ? null : type(head.type(), group);
        Term.Operation operation = operation(group, operands, type);
        watchedFlags.addAll(operation.keptFlags());
        return operation;
    }

    /// Names the value that is being replaced, which its replacement therefore cannot use.
    void setRootLabel(@Nullable String label) {
        rootLabel = label;
    }

    private void checkIsOperandOfInstruction(Syntax syntax) {
        boolean fits = syntax instanceof Group
                ? primitives.containsKey(head(syntax).name())
                : !(Spelling.isNumber(head(syntax).name())
                        && head(syntax).name().contains("."));
        if (vocabulary.rewritesSequences() && !fits) {
            throw syntax.error("an instruction's operand is a variable or an integer");
        }
    }

    private Term operandPattern(Syntax syntax) {
        checkIsOperandOfInstruction(syntax);
        if (!(syntax instanceof Word word)) {
            return pattern(syntax);
        }
        if (Spelling.isNumber(word.text())) {
            return number(word.text(), word);
        }
        Spelling spelling = Spelling.of(word.text());
        if (!spelling.flags().isEmpty()) {
            throw word.error("only an operation can have flags");
        }
        String type = spelling.type() == null ? null : type(spelling.type(), word);
        if (!spelling.name().equals("_")) {
            bind(spelling.name(), word);
        }
        return new Term.Variable(spelling.name(), type);
    }

    private void bind(String name, Syntax place) {
        if (!name.matches("#?\\p{L}[\\p{L}0-9_-]*") || vocabulary.types().contains(name)) {
            throw place.error("'" + name + "' cannot be the name of a variable");
        }
        bound.add(name);
    }

    Term guard(Syntax syntax) {
        return expression(syntax, Sort.TRUTH);
    }

    Term replacement(Syntax syntax) {
        if (!vocabulary.rewritesSequences()) {
            return value(syntax, Term.ROOT_TYPE);
        }
        shape(asOperation(syntax));
        return value(syntax, Vocabulary.UNTYPED);
    }

    /// A term of the replacement, where its place calls for the type `expected`, if for any.
    private Term value(Syntax syntax, @Nullable String expected) {
        if (syntax instanceof Word word && !Spelling.isNumber(word.text())) {
            if (word.text().equals(rootLabel)) {
                throw word.error("'" + rootLabel + "' is the value being replaced, so its replacement cannot use it");
            }
            return variable(word);
        }
        String own = ownType(syntax);
        String type = own == null ? expected : own;
        if (type == null) {
            throw syntax.error("the type of this is not clear; add one, as in ':i32', or ':x' for the type of x");
        }
        String stated = type.equals(Vocabulary.UNTYPED) ? null : type;
        if (syntax instanceof Group group && !primitives.containsKey(head(group).name())) {
            return madeOperation(group, type, stated);
        }
        if (syntax instanceof Word word && number(head(word).name(), word) instanceof Term.Real real) {
            return new Term.Real(real.value(), stated);
        }
        return new Term.Computed(expression(syntax, Sort.NUMBER), stated);
    }

    private Term madeOperation(Group group, String type, @Nullable String stated) {
        Shape shape = shape(group);
        List<Term> operands = new ArrayList<>();
        for (int i = 0; i < shape.operands().size(); i++) {
            String place = shape.operands().get(i);
            checkIsOperandOfInstruction(group.items().get(i + 1));
            operands.add(value(group.items().get(i + 1), place.equals(shape.result()) ? type : resolve(place, group)));
        }
        Term.Operation operation = operation(group, operands, stated);
        if (operation.once() || operation.label() != null) {
            throw group.error("a label or '." + ONCE + "' belongs in the pattern");
        }
        if (!watchedFlags.containsAll(operation.keptFlags())) {
            throw group.error("a flag with '?' must also have one in the pattern");
        }
        return operation;
    }

    /// The type that a term of the replacement has wherever it is put, or null if that depends on its place.
    private @Nullable String ownType(Syntax syntax) {
        Spelling head = head(syntax);
        if (head.type() != null) {
            return type(head.type(), syntax);
        }
        return switch (syntax) {
            case Word word ->
                Spelling.isNumber(word.text()) ? null : variable(word).name();
            case Group group ->
                primitives.containsKey(head.name())
                        ? null
                        : resolve(shape(group).result(), group);
        };
    }

    /// The type that a place in an operation's shape has, as far as its operands tell.
    private @Nullable String resolve(String place, Group operation) {
        if (place.equals(Vocabulary.UNTYPED) || vocabulary.types().contains(place)) {
            return place;
        }
        List<String> places = shape(operation).operands();
        for (int i = 0; i < places.size(); i++) {
            String type =
                    places.get(i).equals(place) ? ownType(operation.items().get(i + 1)) : null;
            if (type != null) {
                return type;
            }
        }
        return null;
    }

    private Term expression(Syntax syntax, Sort expected) {
        Term term = switch (syntax) {
            case Group group -> call(group);
            case Word word -> Spelling.isNumber(word.text()) ? number(head(word).name(), word) : variable(word);
        };
        boolean fits = switch (term) {
            case Term.Call call -> call.primitive().result() == expected;
            case Term.Variable variable -> expected == Sort.VALUE || (expected == Sort.NUMBER && variable.isConstant());
            default -> term instanceof Term.Whole && expected == Sort.NUMBER;
        };
        if (!fits) {
            throw syntax.error("expected " + expected.description);
        }
        return term;
    }

    private Term call(Group group) {
        String name = head(group).name();
        Primitive primitive = primitives.get(name);
        if (primitive == null) {
            throw group.items().getFirst().error("'" + name + "' is not a function that rules can compute with");
        }
        if (group.label() != null || !head(group).flags().isEmpty()) {
            throw group.error("only an operation can have flags or a label");
        }
        checkArity(group, primitive.parameters().size());
        List<Term> arguments = new ArrayList<>();
        for (Sort parameter : primitive.parameters()) {
            arguments.add(expression(group.items().get(arguments.size() + 1), parameter));
        }
        return new Term.Call(primitive, arguments);
    }

    private Term.Operation operation(Group group, List<Term> operands, @Nullable String type) {
        Spelling head = head(group);
        List<String> flags = new ArrayList<>();
        List<String> keptFlags = new ArrayList<>();
        for (String written : head.flags()) {
            String flag = written.endsWith("?") ? written.substring(0, written.length() - 1) : written;
            if (vocabulary.flags().contains(flag)) {
                (written.equals(flag) ? flags : keptFlags).add(flag);
            } else if (!written.equals(ONCE)) {
                throw group.items().getFirst().error("there is no flag '" + written + "'");
            }
        }
        boolean once = head.flags().contains(ONCE);
        return new Term.Operation(head.name(), operands, type, group.label(), flags, keptFlags, once);
    }

    private Term.Variable variable(Word word) {
        if (!bound.contains(word.text())) {
            throw word.error("the pattern has no variable '" + word.text() + "'");
        }
        return new Term.Variable(word.text(), null);
    }

    private String type(String name, Syntax place) {
        if (!vocabulary.types().contains(name) && !bound.contains(name)) {
            throw place.error("'" + name + "' is neither a type nor an earlier variable");
        }
        return name;
    }

    private Shape shape(Group operation) {
        String opcode = head(operation).name();
        Shape shape = vocabulary.shape(opcode);
        if (shape == null) {
            throw operation.items().getFirst().error("'" + opcode + "' is not an operation that rules can use");
        }
        checkArity(operation, shape.operands().size());
        return shape;
    }

    private static void checkArity(Group group, int arity) {
        if (group.items().size() != arity + 1) {
            throw group.error(Spelling.takes(head(group).name(), arity));
        }
    }

    private static Group asOperation(Syntax syntax) {
        if (syntax instanceof Group group) {
            return group;
        }
        throw syntax.error("expected an operation in parentheses");
    }

    private static Spelling head(Syntax syntax) {
        Syntax first = syntax instanceof Group group && !group.items().isEmpty()
                ? group.items().getFirst()
                : syntax;
        return Spelling.of(first.word("the name of an operation"));
    }

    private static Term number(String text, Word place) {
        try {
            if (text.startsWith("0x")) {
                return new Term.Whole(Long.parseUnsignedLong(text.substring(2), 16));
            }
            return text.matches("-?[0-9]+\\.[0-9]+")
                    ? new Term.Real(Double.parseDouble(text), null)
                    : new Term.Whole(Long.parseLong(text));
        } catch (NumberFormatException _) {
            throw place.error("'" + text + "' is not a number that fits in 64 bits");
        }
    }
}
