package dev.whet.rules;

import dev.whet.rules.Syntax.Group;
import dev.whet.rules.Syntax.Word;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Writes out the three ways in which a rule can be abbreviated: definitions, tables and alternatives.
final class Abbreviations {
    /// How many words and groups one rule may grow to, over all its cases.
    static final int SIZE_LIMIT = 100_000;

    private record Definition(List<String> parameters, Syntax body) {}

    private record Table(List<String> columns, List<List<String>> rows) {}

    private final Map<String, Definition> definitions = new HashMap<>();
    private final Map<String, Table> tablesByColumn = new HashMap<>();
    private int budget;

    /// `define (name parameters...) body`
    void define(List<Syntax> entry, Predicate<String> isTaken) {
        String form = "'define (name parameters...) body'";
        if (entry.size() != 3 || entry.get(1).group(form).isEmpty()) {
            throw entry.getFirst().error("expected " + form);
        }
        List<String> names = words(entry.get(1).group(form));
        String name = names.getFirst();
        if (definitions.containsKey(name) || isTaken.test(name)) {
            throw entry.get(1).error("'" + name + "' already has a meaning");
        }
        // Expanding the body now means that a definition sees only earlier ones, and so cannot recur.
        budget = SIZE_LIMIT;
        definitions.put(name, new Definition(names.subList(1, names.size()), expandCalls(entry.get(2))));
    }

    /// `table ($columns...) (row...)...`
    void table(List<Syntax> entry) {
        String form = "'table ($columns...) (row...)...'";
        if (entry.size() < 3) {
            throw entry.getFirst().error("expected " + form);
        }
        Table table = new Table(words(entry.get(1).group(form)), new ArrayList<>());
        for (Syntax row : entry.subList(2, entry.size())) {
            table.rows().add(words(row.group("a row in parentheses")));
            if (table.rows().getLast().size() != table.columns().size()) {
                throw row.error("the table has " + table.columns().size() + " columns, but this row differs");
            }
            if (table.rows().getLast().stream().anyMatch(cell -> cell.contains("$"))) {
                throw row.error("a row cannot mention a column");
            }
        }
        for (String column : table.columns()) {
            if (!column.startsWith("$") || tablesByColumn.putIfAbsent(column, table) != null) {
                throw entry.get(1).error("a column needs a new name that starts with '$', unlike '" + column + "'");
            }
        }
    }

    /// The plain rules that an entry stands for: one for each alternative and each row of the tables that it uses.
    List<List<Syntax>> expand(List<Syntax> entry) {
        budget = SIZE_LIMIT;
        Group whole = new Group(entry.getFirst().position(), null, entry);
        List<Syntax> cases = new ArrayList<>();
        for (Syntax alternative : alternatives(whole)) {
            expandTables(expandCalls(alternative), cases);
        }
        return cases.stream().map(rule -> rule.group("a rule")).toList();
    }

    private Syntax expandCalls(Syntax syntax) {
        if (!(syntax instanceof Group group) || group.items().isEmpty()) {
            return syntax;
        }
        List<Syntax> items = group.items().stream().map(this::expandCalls).toList();
        Definition definition = items.getFirst() instanceof Word head ? definitions.get(head.text()) : null;
        if (definition == null) {
            return new Group(group.position(), group.label(), items);
        }
        List<String> parameters = definition.parameters();
        if (parameters.size() != items.size() - 1) {
            throw group.error(Spelling.takes(items.getFirst().word("a name"), parameters.size()));
        }
        Syntax body = substitute(definition.body(), word -> {
            int index = parameters.indexOf(word.text());
            return index < 0 ? word : items.get(index + 1);
        });
        spend(body, group, 0);
        return body instanceof Group result && group.label() != null
                ? new Group(result.position(), group.label(), result.items())
                : body;
    }

    /// All the alternatives in a rule go in step: the first of each, then the second of each, and so on.
    private List<Syntax> alternatives(Syntax rule) {
        int count = 1;
        for (Word part : parts(rule)) {
            int choices = choices(part.text()).size();
            if (choices > 1 && count > 1 && choices != count) {
                throw part.error("alternatives go in step, so there must be " + count + " here, as before");
            }
            count = Math.max(count, choices);
        }
        List<Syntax> alternatives = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int chosen = i;
            alternatives.add(replaceParts(rule, part -> {
                List<String> choices = choices(part);
                return choices.get(choices.size() == 1 ? 0 : chosen);
            }));
        }
        return alternatives;
    }

    private static List<String> choices(String part) {
        return part.startsWith("|") ? List.of(part) : List.of(part.split("\\|", -1));
    }

    private void expandTables(Syntax rule, List<Syntax> cases) {
        Deque<Syntax> pending = new ArrayDeque<>(List.of(rule));
        while (!pending.isEmpty()) {
            Syntax next = pending.removeFirst();
            Table table = firstTableIn(next);
            if (table == null) {
                cases.add(next);
                continue;
            }
            for (List<String> row : table.rows()) {
                pending.add(replaceParts(next, part -> {
                    int column = table.columns().indexOf(part);
                    return column < 0 ? part : row.get(column);
                }));
            }
        }
    }

    private @Nullable Table firstTableIn(Syntax rule) {
        for (Word part : parts(rule)) {
            if (part.text().startsWith("$")) {
                Table table = tablesByColumn.get(part.text());
                if (table == null) {
                    throw part.error("no table has a column '" + part.text() + "'");
                }
                return table;
            }
        }
        return null;
    }

    private static List<Word> parts(Syntax rule) {
        return switch (rule) {
            case Word word ->
                Spelling.parts(word.text()).stream()
                        .map(part -> new Word(word.position(), part))
                        .toList();
            case Group group ->
                group.items().stream().flatMap(item -> parts(item).stream()).toList();
        };
    }

    private Syntax replaceParts(Syntax rule, UnaryOperator<String> replacement) {
        spend(rule, rule, 0);
        return substitute(rule, word -> {
            Stream<String> parts = Spelling.parts(word.text()).stream();
            return new Word(word.position(), parts.map(replacement).collect(Collectors.joining()));
        });
    }

    private static Syntax substitute(Syntax syntax, java.util.function.Function<Word, Syntax> replacement) {
        return switch (syntax) {
            case Word word -> replacement.apply(word);
            case Group(int position, String label, List<Syntax> items) ->
                new Group(
                        position,
                        label,
                        items.stream()
                                .map(item -> substitute(item, replacement))
                                .toList());
        };
    }

    private void spend(Syntax syntax, Syntax culprit, int depth) {
        if (--budget < 0 || depth > 2 * SyntaxReader.NESTING_LIMIT) {
            throw culprit.error("this is too large once its abbreviations are written out");
        }
        if (syntax instanceof Group group) {
            for (Syntax item : group.items()) {
                spend(item, culprit, depth + 1);
            }
        }
    }

    private static List<String> words(List<Syntax> items) {
        return items.stream().map(item -> item.word("a word")).toList();
    }
}
