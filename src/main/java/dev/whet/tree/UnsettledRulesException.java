package dev.whet.tree;

import java.util.List;

/// Rules went on rewriting each other's results, or their own, until they were stopped.
public final class UnsettledRulesException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String[] rules;

    /// @param rules the names of those that were still firing
    public UnsettledRulesException(List<String> rules) {
        super(describe(rules));
        this.rules = rules.toArray(String[]::new);
    }

    public List<String> rules() {
        return List.of(rules);
    }

    private static String describe(List<String> rules) {
        String names = "'" + String.join("', '", rules) + "'";
        return rules.size() == 1 ? "rule " + names + " never settles" : "rules " + names + " never settle";
    }
}
