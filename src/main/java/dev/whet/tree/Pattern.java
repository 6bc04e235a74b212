package dev.whet.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Describes nodes, or values of attributes, of type `T`. A pattern is immutable: each method that constrains it makes
/// a new one, and constraints are tested in the order they were added.
///
///     Capture<Number> left = Capture.named("left"), right = Capture.named("right");
///     Pattern<Binary> sum = Pattern.of(Binary.class)
///             .with("operator", Binary::operator, Pattern.equalTo("+"))
///             .children(Pattern.of(Number.class).as(left), Pattern.of(Number.class).as(right));
///     TreeRule<Node> fold =
///             sum.rewrite("fold", m -> new Number(m.get(left).value() + m.get(right).value()));
///
/// What a pattern does not mention is unconstrained. No pattern matches null.
public final class Pattern<T> {
    /// The first test of a pattern, which makes the match that its constraints then fill in.
    private interface Start<T> {
        @Nullable
        Match<? extends T> match(Object value, Attempt<?> attempt);
    }

    private interface Constraint<T> {
        boolean holds(Match<T> match, Attempt<?> attempt);
    }

    /// The part of a pattern that depends on a node's class and kind alone.
    private interface Gate {
        boolean admits(Class<?> type, Object kind);
    }

    /// Whatever matches is an instance of this, which turns most children away before anything is allocated.
    private final Class<?> bound;

    private final Start<T> start;
    private final List<Constraint<T>> constraints;
    private final Gate gate;
    private final String text;

    private Pattern(Class<?> bound, Start<T> start, List<Constraint<T>> constraints, Gate gate, String text) {
        this.bound = bound;
        this.start = start;
        this.constraints = constraints;
        this.gate = gate;
        this.text = text;
    }

    /// Anything.
    public static Pattern<Object> any() {
        return of(Object.class);
    }

    /// Any instance of `type`.
    public static <T> Pattern<T> of(Class<T> type) {
        return new Pattern<T>(
                type,
                (value, attempt) -> type.isInstance(value) ? new Match<>(type.cast(value), attempt) : null,
                List.of(),
                (actual, _) -> type.isAssignableFrom(actual),
                type.getSimpleName());
    }

    /// A value that equals `constant`.
    public static <T> Pattern<T> equalTo(T constant) {
        @SuppressWarnings("unchecked") // What equals a T is one.
        Start<T> start = (value, attempt) -> constant.equals(value) ? new Match<>((T) value, attempt) : null;
        return new Pattern<>(Object.class, start, List.of(), (_, _) -> true, constant.toString());
    }

    /// A string that `expression` matches as a whole. The match has its [Match#groups].
    public static Pattern<String> regex(String expression) {
        java.util.regex.Pattern compiled = java.util.regex.Pattern.compile(expression);
        return of(String.class).and(" /" + expression + "/", (match, _) -> {
            Matcher matcher = compiled.matcher(match.node());
            if (!matcher.matches()) return false;
            match.setGroups(matcher.toMatchResult());
            return true;
        });
    }

    /// The first of `choices` that lets the whole pattern fit; nothing if there are none.
    @SafeVarargs
    public static <T> Pattern<T> anyOf(Pattern<? extends T>... choices) {
        List<Pattern<? extends T>> all = new ArrayList<>();
        for (Pattern<? extends T> choice : choices) all.add(choice);
        Start<T> start = (value, attempt) ->
                all.isEmpty() ? null : all.get(attempt.choose(all.size())).match(value, attempt);
        Gate gate = (type, kind) -> all.stream().anyMatch(choice -> choice.admits(type, kind));
        return new Pattern<>(Object.class, start, List.of(), gate, join(all, "(", " | ", ")"));
    }

    /// Only nodes of this [TreeShape#kind]. A [Transform] never tries the pattern on any other.
    public Pattern<T> ofKind(Object kind) {
        Pattern<T> tested = and(" " + kind, (match, attempt) -> attempt.hasKind(match.node(), kind));
        Gate narrower = (type, actual) -> kind.equals(actual) && gate.admits(type, actual);
        return new Pattern<>(bound, start, tested.constraints, narrower, tested.text);
    }

    /// Only what `test` accepts.
    public Pattern<T> where(Predicate<? super T> test) {
        return and("?", (match, _) -> test.test(match.node()));
    }

    /// Only where `test` accepts the match so far, with its captures.
    public Pattern<T> when(Predicate<? super Match<T>> test) {
        return and("?", (match, _) -> test.test(match));
    }

    /// Only nodes whose attribute fits `value`; [Match#attribute] gives its match under `name`.
    public <V> Pattern<T> with(String name, Function<? super T, @Nullable V> attribute, Pattern<? extends V> value) {
        return and(" " + name + "=" + value, (match, attempt) -> {
            Match<?> inner = value.match(attribute.apply(match.node()), attempt);
            if (inner != null) match.addAttribute(name, inner);
            return inner != null;
        });
    }

    /// Only nodes with exactly these children; given none, only leaves.
    public Pattern<T> children(Pattern<?>... patterns) {
        List<Pattern<?>> all = List.of(patterns);
        return and(join(all, "(", ", ", ")"), (match, attempt) -> {
            List<?> children = attempt.children(match.node());
            return children.size() == all.size() && matchInOrder(all, children, match, attempt);
        });
    }

    /// Only nodes whose first children are these.
    public Pattern<T> childrenStartingWith(Pattern<?>... patterns) {
        List<Pattern<?>> all = List.of(patterns);
        return and(join(all, "(", ", ", ", ...)"), (match, attempt) -> {
            List<?> children = attempt.children(match.node());
            return children.size() >= all.size() && matchInOrder(all, children, match, attempt);
        });
    }

    /// Only nodes with exactly these two children, either way round.
    public Pattern<T> childrenInEitherOrder(Pattern<?> first, Pattern<?> second) {
        List<Pattern<?>> all = List.of(first, second);
        return and(join(all, "{", ", ", "}"), (match, attempt) -> {
            List<?> children = attempt.children(match.node());
            if (children.size() != 2) return false;
            List<?> swapped = List.of(children.get(1), children.get(0));
            boolean swaps =
                    !areWithinBounds(all, children) || (areWithinBounds(all, swapped) && attempt.choose(2) == 1);
            return matchInOrder(all, swaps ? swapped : children, match, attempt);
        });
    }

    /// Names what this pattern matches.
    public Pattern<T> as(Capture<? super T> capture) {
        return and(" as " + capture, (match, attempt) -> attempt.bind(capture, match.node()));
    }

    /// The match at `node` itself.
    public <N> Optional<Match<T>> exact(TreeShape<N> shape, N node) {
        return Optional.ofNullable(search(shape, node));
    }

    /// The first match in the tree: parents before children, left to right.
    public <N> Optional<Match<T>> first(TreeShape<N> shape, N root) {
        for (N node : shape.preorder(root)) {
            Optional<Match<T>> match = exact(shape, node);
            if (match.isPresent()) return match;
        }
        return Optional.empty();
    }

    /// Every match in the order of [#first], nested ones included.
    public <N> List<Match<T>> all(TreeShape<N> shape, N root) {
        List<Match<T>> matches = new ArrayList<>();
        for (N node : shape.preorder(root)) exact(shape, node).ifPresent(matches::add);
        return matches;
    }

    /// A rule that puts the result of `replacement` in the place of each match. That may be [Match#node], to decline,
    /// or null, to delete the node.
    public <N> TreeRule<N> rewrite(String name, Function<Match<T>, @Nullable N> replacement) {
        return new TreeRule<>() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public boolean appliesTo(Class<?> type, Object kind) {
                return admits(type, kind);
            }

            @Override
            public @Nullable N apply(TreeShape<N> shape, N node) {
                Match<T> match = search(shape, node);
                return match == null ? node : replacement.apply(match);
            }
        };
    }

    /// A rule that deletes each match.
    public <N> TreeRule<N> delete(String name) {
        return this.<N>rewrite(name, _ -> null);
    }

    /// Rewrites a tree by this pattern alone, in one top-down walk. [Transform] has the other orders, and limits.
    public <N> N transform(TreeShape<N> shape, N root, Function<Match<T>, @Nullable N> replacement) {
        return Transform.of(shape, this.<N>rewrite(text, replacement)).apply(root);
    }

    @Override
    public String toString() {
        return text;
    }

    private boolean admits(Class<?> type, Object kind) {
        return gate.admits(type, kind);
    }

    private <N> @Nullable Match<T> search(TreeShape<N> shape, N node) {
        var attempt = new Attempt<>(shape);
        do {
            Match<T> match = match(node, attempt);
            if (match != null) return match;
        } while (attempt.nextChoices());
        return null;
    }

    private @Nullable Match<T> match(@Nullable Object value, Attempt<?> attempt) {
        if (value == null) return null;
        @SuppressWarnings("unchecked") // A match only gives its node out.
        Match<T> match = (Match<T>) start.match(value, attempt);
        if (match == null) return null;
        for (int i = 0; i < constraints.size(); i++) {
            if (!constraints.get(i).holds(match, attempt)) return null;
        }
        return match;
    }

    private static boolean matchInOrder(
            List<Pattern<?>> patterns, List<?> children, Match<?> parent, Attempt<?> attempt) {
        if (!areWithinBounds(patterns, children)) return false;
        Match<?>[] matches = new Match<?>[patterns.size()];
        for (int i = 0; i < matches.length; i++) {
            Match<?> match = patterns.get(i).match(children.get(i), attempt);
            if (match == null) return false;
            matches[i] = match;
        }
        parent.setChildren(List.of(matches));
        return true;
    }

    private static boolean areWithinBounds(List<Pattern<?>> patterns, List<?> children) {
        for (int i = 0; i < patterns.size(); i++) {
            if (!patterns.get(i).bound.isInstance(children.get(i))) return false;
        }
        return true;
    }

    private Pattern<T> and(String description, Constraint<T> constraint) {
        List<Constraint<T>> extended = new ArrayList<>(constraints);
        extended.add(constraint);
        return new Pattern<>(bound, start, extended, gate, text + description);
    }

    private static String join(List<? extends Pattern<?>> patterns, String open, String separator, String close) {
        return patterns.stream().map(Pattern::toString).collect(Collectors.joining(separator, open, close));
    }
}
