package dev.whet.rules;

import static java.util.Objects.requireNonNull;

import dev.whet.source.CompileException;
import dev.whet.tree.UnsettledRulesException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Stops users' rules that keep rewriting one piece of code, and names them.
public final class RecentRules {
    /// How many rewrites one original instruction may set off.
    private static final int LIMIT = 2_000;

    /// Those that have fired in the second half of the allowance, by name.
    private final Map<String, Rule> suspects = new LinkedHashMap<>();

    private int count;

    public RecentRules() {}

    /// Notes that the walk has reached code that no rule made.
    public void progressed() {
        count = 0;
        suspects.clear();
    }

    /// Counts one rewrite.
    ///
    /// @throws CompileException if there have been too many since [#progressed]
    public void fired(Rule rule) {
        if (++count > LIMIT / 2) suspects.putIfAbsent(rule.name(), rule);
        if (count == LIMIT) throw unsettled(List.copyOf(suspects.values()));
    }

    /// The error for rules that never settle. It points at the first in the file.
    public static CompileException unsettled(List<Rule> rules) {
        List<Rule> inOrder =
                rules.stream().sorted(Comparator.comparingInt(Rule::position)).toList();
        List<String> names = inOrder.stream().map(Rule::name).distinct().toList();
        return new CompileException(
                inOrder.getFirst().position(), requireNonNull(new UnsettledRulesException(names).getMessage()));
    }
}
