package dev.whet.rules;

import static java.util.Objects.requireNonNull;

import dev.whet.rules.Term.Operation;
import dev.whet.rules.Term.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Lists the ways in which a rule's patterns can match, with the operands of commutative operations either way round.
///
/// A constant is looked for only where it is written, if the code keeps its constants on the right.
public final class Orientations {
    private final Vocabulary vocabulary;

    public Orientations(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
    }

    /// The rule as written, then each other orientation that could match where the earlier ones do not.
    public List<Rule> of(Rule rule) {
        Map<String, Rule> distinct = new LinkedHashMap<>();
        for (List<Term> patterns : combinations(rule.patterns())) {
            // Without a guard, patterns that differ only in the names of their variables match the same code.
            String key = describe(patterns, rule.guards().isEmpty() ? new ArrayList<>() : null);
            List<Operation> operations =
                    patterns.stream().map(Operation.class::cast).toList();
            distinct.putIfAbsent(
                    key, new Rule(rule.name(), rule.position(), operations, rule.guards(), rule.replacements()));
        }
        return List.copyOf(distinct.values());
    }

    private List<List<Term>> combinations(List<? extends Term> terms) {
        if (terms.isEmpty()) {
            return List.of(List.of());
        }
        List<List<Term>> tails = combinations(terms.subList(1, terms.size()));
        List<List<Term>> all = new ArrayList<>();
        for (Term first : orientations(terms.getFirst())) {
            for (List<Term> tail : tails) {
                all.add(Stream.concat(Stream.of(first), tail.stream()).toList());
            }
        }
        return List.copyOf(all);
    }

    private List<Term> orientations(Term term) {
        if (!(term instanceof Operation operation)) {
            return List.of(term);
        }
        String mirror = requireNonNull(vocabulary.shape(operation.opcode())).mirror();
        List<Term> all = new ArrayList<>();
        for (List<Term> operands : combinations(operation.operands())) {
            all.add(operation.with(operation.opcode(), operands));
            if (mirror != null && !(vocabulary.keepsConstantsRight() && isConstant(operands.getLast()))) {
                all.add(operation.with(mirror, operands.reversed()));
            }
        }
        return List.copyOf(all);
    }

    private static boolean isConstant(Term term) {
        return term instanceof Variable variable ? variable.isConstant() : !(term instanceof Operation);
    }

    /// Text that is equal for equal patterns. With a list to keep them in, variables go by their order, not by name.
    private static String describe(List<Term> terms, @Nullable List<String> seen) {
        StringJoiner text = new StringJoiner(" ", "(", ")");
        for (Term term : terms) {
            text.add(
                    switch (term) {
                        case Operation operation ->
                            operation.with(operation.opcode(), List.of()) + describe(operation.operands(), seen);
                        case Variable variable
                        when seen != null && !variable.isWildcard() -> {
                            seen.add(variable.name());
                            yield seen.indexOf(variable.name()) + ":" + variable.isConstant() + variable.type();
                        }
                        default -> term.toString();
                    });
        }
        return text.toString();
    }
}
