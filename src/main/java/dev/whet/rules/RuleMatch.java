package dev.whet.rules;

import static java.util.Objects.requireNonNull;

import dev.whet.rules.RuleInterpreter.Host;
import dev.whet.rules.Term.Operation;
import dev.whet.rules.Term.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One orientation of one rule, tried at one place. Once it has matched, it makes the terms of the replacement.
public final class RuleMatch<N, V, O, T> {
    private record TypeTest<V>(V value, String type) {}

    private final Vocabulary vocabulary;
    private final Rewriter<N, V, O, T> code;
    private final Host<N, V, O, T> host;
    private final Rule rule;
    private final N root;
    private N last;

    // A rule has few variables, so a search is quicker than a map.
    private final List<String> names = new ArrayList<>();
    private final List<V> values = new ArrayList<>();
    /// Types are tested last, since one may name a variable that this orientation binds later.
    private final List<TypeTest<V>> typeTests = new ArrayList<>();
    /// The flags that some operation was asked to keep, but did not have.
    private int lostFlags;

    RuleMatch(Vocabulary vocabulary, Rewriter<N, V, O, T> code, Host<N, V, O, T> host, Rule rule, N root) {
        this.vocabulary = vocabulary;
        this.code = code;
        this.host = host;
        this.rule = rule;
        this.root = root;
        this.last = root;
    }

    public Rule rule() {
        return rule;
    }

    /// What the last pattern of a sequence matched.
    public N last() {
        return last;
    }

    /// Makes a term of the replacement.
    public V value(Term term) {
        return switch (term) {
            case Variable variable -> valueOf(variable.name());
            case Term.Real real -> code.real(requireNonNull(type(real.type())), real.value());
            case Term.Computed computed -> code.constant(type(computed.type()), evaluate(computed.expression()));
            case Operation operation ->
                host.makeValue(
                        root,
                        host.opcodeNamed(operation.opcode()),
                        requireNonNull(type(operation.type())),
                        bits(operation.flags()) | (bits(operation.keptFlags()) & ~lostFlags),
                        values(operation.operands()));
            case Term.Call _, Term.Whole _ -> throw new IllegalArgumentException("not a value: " + term);
        };
    }

    public List<V> values(List<Term> terms) {
        List<V> made = new ArrayList<>(terms.size());
        for (Term term : terms) made.add(value(term));
        return made;
    }

    /// The type that a term states, if it states one.
    public @Nullable T type(@Nullable String name) {
        if (name == null) return null;
        if (vocabulary.types().contains(name)) return host.typeNamed(name);
        return code.type(name.equals(Term.ROOT_TYPE) ? code.result(root) : valueOf(name));
    }

    boolean succeeds() {
        for (int i = 0; i < rule.patterns().size(); i++) {
            N node = i == 0 ? root : code.next(last);
            if (node == null || !matchOperation(rule.patterns().get(i), node)) return false;
            last = node;
        }
        for (TypeTest<V> test : typeTests) {
            if (!code.type(test.value()).equals(type(test.type()))) return false;
        }
        for (Term guard : rule.guards()) {
            if (evaluate(guard) == 0) return false;
        }
        return true;
    }

    private boolean matchOperation(Operation pattern, N node) {
        if (!host.opcodeNamed(pattern.opcode()).equals(code.opcode(node))) return false;
        for (int i = 0; i < pattern.flags().size(); i++) {
            if (!code.hasFlag(node, bit(pattern.flags().get(i)))) return false;
        }
        for (int i = 0; i < pattern.keptFlags().size(); i++) {
            int bit = bit(pattern.keptFlags().get(i));
            if (!code.hasFlag(node, bit)) lostFlags |= bit;
        }
        if (pattern.once() && !code.isUsedOnce(node)) return false;
        if (pattern.label() != null && !bind(pattern.label(), code.result(node))) return false;
        if (pattern.type() != null) typeTests.add(new TypeTest<>(code.result(node), pattern.type()));
        for (int i = 0; i < pattern.operands().size(); i++) {
            if (!match(pattern.operands().get(i), code.operand(node, i))) return false;
        }
        return true;
    }

    private boolean match(Term pattern, V value) {
        return switch (pattern) {
            case Operation operation -> {
                N definition = code.definition(value);
                yield definition != null && matchOperation(operation, definition);
            }
            case Term.Whole whole -> code.isNumber(value, whole.value());
            case Term.Real real -> code.isReal(value, real.value());
            case Variable variable -> {
                if (variable.isConstant() && !code.isConstant(value)) yield false;
                if (variable.type() != null) typeTests.add(new TypeTest<>(value, variable.type()));
                yield variable.isWildcard() || bind(variable.name(), value);
            }
            case Term.Call _, Term.Computed _ -> throw new IllegalArgumentException("not a pattern: " + pattern);
        };
    }

    private boolean bind(String name, V value) {
        if (names.contains(name)) return code.same(valueOf(name), value);
        names.add(name);
        values.add(value);
        return true;
    }

    V valueOf(String name) {
        return values.get(names.indexOf(name));
    }

    private int bits(List<String> flags) {
        int bits = 0;
        for (String flag : flags) bits |= bit(flag);
        return bits;
    }

    private int bit(String flag) {
        return 1 << vocabulary.flags().indexOf(flag);
    }

    /// The value of an expression; 1 or 0 for a condition.
    private long evaluate(Term term) {
        return switch (term) {
            case Term.Whole whole -> whole.value();
            case Variable variable -> code.number(valueOf(variable.name()));
            case Term.Call call -> call(call.primitive(), call.arguments());
            default -> throw new IllegalArgumentException("not an expression: " + term);
        };
    }

    private long call(Primitive primitive, List<Term> arguments) {
        if (primitive.parameters().getFirst() == Primitive.Sort.VALUE) {
            return host.ask(primitive.name(), values(arguments));
        }
        return Arithmetic.apply(
                primitive.name(),
                evaluate(arguments.getFirst()),
                arguments.size() > 1 ? evaluate(arguments.get(1)) : 0,
                arguments.size() > 2 ? evaluate(arguments.get(2)) : 0);
    }
}
