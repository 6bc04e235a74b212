package dev.whet.rules;

import static java.util.Objects.requireNonNull;

import dev.whet.rules.Term.Operation;
import dev.whet.tree.Transform;
import dev.whet.tree.TreeRule;
import dev.whet.tree.TreeShape;
import dev.whet.tree.UnsettledRulesException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Applies rules to a syntax tree, innermost expressions first, until none matches.
///
/// A rule speaks of values, while a subtree may also have effects. So a rule that drops, repeats or reorders its
/// operands, or changes whether they are evaluated, passes over any expression that has effects.
public final class TreeRewriter<N, T> extends Rewriter<N, N, Object, T>
        implements RuleInterpreter.Host<N, N, Object, T> {
    private final TreeVocabulary<N, T> language;
    private final TreeShape<N> shape;
    private final IdentityHashMap<N, Boolean> effects = new IdentityHashMap<>();
    /// The node being replaced, whose position new constants take.
    private N place;

    private TreeRewriter(TreeVocabulary<N, T> language, N root) {
        this.language = language;
        this.shape = language.treeShape();
        this.place = root;
    }

    /// The tree once no rule matches anywhere in it.
    ///
    /// @throws CompileException at the rule, if one makes an ill-typed tree or some never settle
    public static <N, T> N rewrite(
            TreeVocabulary<N, T> language, List<Rule> rules, N root, Transform.Listener<N> listener) {
        var rewriter = new TreeRewriter<>(language, root);
        var orientations = new Orientations(language);
        List<TreeRule<N>> oriented = new ArrayList<>();
        for (Rule rule : rules) {
            for (Rule orientation : orientations.of(rule)) oriented.add(rewriter.new Oriented(orientation));
        }
        try {
            return Transform.of(rewriter.shape, oriented)
                    .toFixedPoint()
                    .onRewrite(listener)
                    .apply(root);
        } catch (UnsettledRulesException unsettled) {
            throw RecentRules.unsettled(rules.stream()
                    .filter(rule -> unsettled.rules().contains(rule.name()))
                    .toList());
        }
    }

    private final class Oriented implements TreeRule<N> {
        private final Rule rule;
        private final Operation pattern;
        private final List<String> operands = new ArrayList<>();
        private final boolean keepsEffects;

        Oriented(Rule rule) {
            this.rule = rule;
            this.pattern = rule.patterns().getFirst();
            List<String> after = new ArrayList<>();
            this.keepsEffects = listEvaluations(pattern, operands)
                    && listEvaluations(rule.replacements().getFirst(), after)
                    && operands.equals(after)
                    && Set.copyOf(operands).size() == operands.size();
        }

        @Override
        public String name() {
            return rule.name();
        }

        @Override
        public boolean appliesTo(Class<?> type, Object kind) {
            return kind.equals(opcodeNamed(pattern.opcode()));
        }

        @Override
        public N apply(TreeShape<N> sameShape, N node) {
            if (!constantsFit(node)) return node;
            var match = new RuleMatch<>(language, TreeRewriter.this, TreeRewriter.this, rule, node);
            if (!match.succeeds() || (!keepsOrder(match) && hasEffects(node))) return node;
            place = node;
            try {
                N replacement = match.value(rule.replacements().getFirst());
                if (type(replacement).equals(type(node))) return replacement;
                throw new IllTyped(
                        "it puts a value of type " + type(replacement) + " in place of one of type " + type(node));
            } catch (IllTyped mistake) {
                throw rule.error("makes an ill-typed tree: " + mistake.getMessage());
            }
        }

        private boolean keepsOrder(RuleMatch<N, N, Object, T> match) {
            if (!keepsEffects) return false;
            return operands.size() < 2
                    || operands.stream().map(match::valueOf).noneMatch(language::isEvaluatedOutOfTurn);
        }

        /// Turns most nodes away before anything is allocated.
        private boolean constantsFit(N node) {
            for (int i = 0; i < pattern.operands().size(); i++) {
                if (pattern.operands().get(i) instanceof Term.Whole whole
                        && !isNumber(operand(node, i), whole.value())) {
                    return false;
                }
            }
            return true;
        }
    }

    private static final class IllTyped extends RuntimeException {
        private static final long serialVersionUID = 1;

        IllTyped(String problem) {
            super(problem);
        }
    }

    /// Lists the variables that a term evaluates, in order, and tells whether it always evaluates them all.
    private boolean listEvaluations(Term term, List<String> variables) {
        if (term instanceof Term.Variable variable && !variable.isConstant()) variables.add(variable.name());
        if (!(term instanceof Operation operation)) return true;
        for (Term operand : operation.operands()) {
            if (!listEvaluations(operand, variables)) return false;
        }
        return !language.isLazy(operation.opcode());
    }

    /// Answers are kept, so that asking at each level of a tree takes linear time in all.
    private boolean hasEffects(N tree) {
        Deque<N> pending = new ArrayDeque<>(List.of(tree));
        while (!pending.isEmpty()) {
            N node = pending.element();
            boolean found = language.hasOwnEffect(node);
            int before = pending.size();
            for (N child : shape.children(node)) {
                Boolean known = effects.get(child);
                if (known == null) pending.push(child);
                else found |= known;
            }
            if (pending.size() == before) effects.put(pending.pop(), found);
        }
        return requireNonNull(effects.get(tree));
    }

    @Override
    public Object opcodeNamed(String name) {
        return language.kindOf(name);
    }

    @Override
    public T typeNamed(String name) {
        return language.typeNamed(name);
    }

    @Override
    public long ask(String primitive, List<N> arguments) {
        return language.ask(primitive, arguments.getFirst());
    }

    @Override
    public N makeValue(N root, Object opcode, T type, int flags, List<N> operands) {
        return checked(language.make(root, opcode, type, operands));
    }

    private N checked(N made) {
        String problem = language.problemWith(made);
        if (problem != null) throw new IllTyped(problem);
        return made;
    }

    @Override
    protected @Nullable Object opcode(N node) {
        return language.isVisible(node) ? shape.kind(node) : null;
    }

    @Override
    protected N operand(N node, int index) {
        return shape.children(node).get(index);
    }

    @Override
    protected N result(N node) {
        return node;
    }

    @Override
    protected N definition(N value) {
        return value;
    }

    @Override
    protected @Nullable N next(N node) {
        return null;
    }

    @Override
    protected boolean hasFlag(N node, int bit) {
        return false;
    }

    @Override
    protected boolean isUsedOnce(N node) {
        return true;
    }

    @Override
    protected T type(N value) {
        return language.typeOf(value);
    }

    @Override
    protected boolean same(N left, N right) {
        return shape.areSame(left, right);
    }

    @Override
    protected boolean isConstant(N value) {
        return language.integerValue(value) != null;
    }

    @Override
    protected long number(N constant) {
        return requireNonNull(language.integerValue(constant));
    }

    @Override
    protected boolean isNumber(N value, long number) {
        Long actual = language.integerValue(value);
        return actual != null && actual == number;
    }

    @Override
    protected boolean isReal(N value, double real) {
        return language.isReal(value, real);
    }

    @Override
    protected N constant(@Nullable T type, long number) {
        return checked(language.constant(place, requireNonNull(type), number));
    }

    @Override
    protected N real(T type, double real) {
        return checked(language.real(place, type, real));
    }
}
