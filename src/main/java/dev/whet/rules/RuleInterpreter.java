package dev.whet.rules;

import dev.whet.rules.Term.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Applies rules that are read at run time, with the meaning that generated code gives the built-in ones: the same
/// orientations in the same order, over the same [Rewriter]. It is immutable, so all threads can share one.
public final class RuleInterpreter<N, V, O, T> {
    /// A [Rewriter]'s part in interpreting: what generated code would call by its Java name.
    public interface Host<N, V, O, T> {
        O opcodeNamed(String name);

        T typeNamed(String name);

        /// The answer to one of the vocabulary's [Primitive]s; 1 or 0 for a condition.
        long ask(String primitive, List<V> arguments);

        /// Makes an operation of the replacement of `root`.
        V makeValue(N root, O opcode, T type, int flags, List<V> operands);
    }

    private final Vocabulary vocabulary;
    private final Map<String, List<Rule>> byOpcode = new HashMap<>();

    public RuleInterpreter(Vocabulary vocabulary, List<Rule> rules) {
        this.vocabulary = vocabulary;
        Orientations orientations = new Orientations(vocabulary);
        for (Rule rule : rules) {
            for (Rule oriented : orientations.of(rule)) {
                Operation first = oriented.patterns().getFirst();
                byOpcode.computeIfAbsent(first.opcode(), _ -> new ArrayList<>()).add(oriented);
            }
        }
    }

    /// The first rule whose patterns match at `root` and whose guards hold.
    ///
    /// @param opcode the name that rules know the root's opcode by
    public <R extends Rewriter<N, V, O, T> & Host<N, V, O, T>> @Nullable RuleMatch<N, V, O, T> match(
            R code, N root, String opcode) {
        for (Rule rule : byOpcode.getOrDefault(opcode, List.of())) {
            RuleMatch<N, V, O, T> match = new RuleMatch<>(vocabulary, code, code, rule, root);
            if (match.succeeds()) return match;
        }
        return null;
    }
}
