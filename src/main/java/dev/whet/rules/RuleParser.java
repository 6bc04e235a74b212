package dev.whet.rules;

import static java.util.Objects.requireNonNull;

import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// Reads `.rules` files. Later files may use the tables and definitions that earlier ones made for the same vocabulary.
///
///     whet-rules 1
///     name: pattern => replacement
///     name: pattern => replacement if guard...
///     for c
///     name: pattern => replacement
public final class RuleParser {
    private static final String HEADER = "whet-rules";
    private static final String VERSION = "1";

    private final List<Vocabulary> vocabularies;
    private final Diagnostics diagnostics;
    private final Map<String, Primitive> primitives = new HashMap<>();
    private final Map<String, Abbreviations> abbreviationsByVocabulary = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final Map<String, List<Rule>> rulesByVocabulary = new HashMap<>();
    private Vocabulary vocabulary;

    public RuleParser(Vocabulary vocabulary, Diagnostics diagnostics) {
        this(List.of(vocabulary), diagnostics);
    }

    /// @param vocabularies those that a `for` line can choose; each file starts in the first
    public RuleParser(List<Vocabulary> vocabularies, Diagnostics diagnostics) {
        this.vocabularies = vocabularies;
        this.diagnostics = diagnostics;
        this.vocabulary = vocabularies.getFirst();
    }

    /// The rules in one vocabulary, from all the files so far.
    public List<Rule> rulesFor(Vocabulary wanted) {
        return List.copyOf(rulesByVocabulary.getOrDefault(wanted.name(), List.of()));
    }

    /// The file's rules, in order.
    ///
    /// @throws CompileException if the file has mistakes, after reporting the first in each entry
    public List<Rule> parse(SourceFile file) {
        use(vocabularies.getFirst());
        int base = diagnostics.sources().add(file);
        SyntaxReader reader = new SyntaxReader(file, base);
        List<Rule> rules = new ArrayList<>();
        attempt(() -> checkVersion(reader, base + file.textStart()));
        diagnostics.stopIfErrors();
        while (reader.findEntry()) {
            attempt(() -> parseEntry(reader.readEntry(), rules));
        }
        diagnostics.stopIfErrors();
        return rules;
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (CompileException mistake) {
            diagnostics
                    .error(mistake.position(), requireNonNull(mistake.getMessage()))
                    .report();
        }
    }

    private static void checkVersion(SyntaxReader reader, int start) {
        List<Syntax> entry = reader.findFirstEntry() ? reader.readEntry() : List.of();
        if (entry.size() != 2 || !entry.getFirst().is(HEADER)) {
            throw new CompileException(
                    entry.isEmpty() ? start : entry.getFirst().position(),
                    "a rules file starts with the line '" + HEADER + " " + VERSION + "'");
        }
        if (!entry.getLast().is(VERSION)) {
            throw entry.getLast().error("this Whet reads only version " + VERSION + " of the rule language");
        }
    }

    private void parseEntry(List<Syntax> entry, List<Rule> rules) {
        Abbreviations abbreviations =
                abbreviationsByVocabulary.computeIfAbsent(vocabulary.name(), _ -> new Abbreviations());
        Syntax first = entry.getFirst();
        if (first.is("define")) {
            abbreviations.define(entry, name -> primitives.containsKey(name) || vocabulary.shape(name) != null);
        } else if (first.is("table")) {
            abbreviations.table(entry);
        } else if (first.is("for")) {
            use(vocabularyNamed(entry));
        } else {
            String name = ruleName(first);
            for (List<Syntax> plain : abbreviations.expand(entry)) {
                rules.add(parseRule(name, plain));
                rulesByVocabulary
                        .computeIfAbsent(vocabulary.name(), _ -> new ArrayList<>())
                        .add(rules.getLast());
            }
        }
    }

    private Vocabulary vocabularyNamed(List<Syntax> entry) {
        for (Vocabulary candidate : vocabularies) {
            if (entry.size() == 2 && entry.getLast().is(candidate.name())) return candidate;
        }
        List<String> known = vocabularies.stream().map(Vocabulary::name).toList();
        throw entry.getLast().error("expected 'for' and then one of " + String.join(", ", known));
    }

    private void use(Vocabulary chosen) {
        vocabulary = chosen;
        primitives.clear();
        Stream.concat(Primitive.COMMON.stream(), chosen.primitives().stream())
                .forEach(primitive -> primitives.put(primitive.name(), primitive));
    }

    private String ruleName(Syntax first) {
        if (!(first instanceof Syntax.Word word) || !word.text().matches("\\p{L}[\\p{L}0-9_-]*:")) {
            throw first.error("a rule starts with a name and a colon, as in 'add-zero:'");
        }
        String name = word.text().substring(0, word.text().length() - 1);
        if (!names.add(vocabulary.name() + " " + name)) {
            throw first.error("there is already a rule named '" + name + "'");
        }
        return name;
    }

    private Rule parseRule(String name, List<Syntax> entry) {
        int arrow = indexOf("=>", entry);
        int condition = indexOf("if", entry);
        if (arrow == 1 || arrow >= condition) {
            throw entry.getFirst().error("expected 'pattern => replacement' after the name, and then any 'if'");
        }
        if (condition == entry.size() - 1) {
            throw entry.getLast().error("expected a guard after 'if'");
        }
        if (!vocabulary.rewritesSequences() && (arrow != 2 || condition != 4)) {
            throw entry.get(arrow).error("expected one term on each side of '=>'");
        }
        TermParser terms = new TermParser(vocabulary, primitives);
        List<Term.Operation> patterns =
                entry.subList(1, arrow).stream().map(terms::pattern).toList();
        if (!vocabulary.rewritesSequences())
            terms.setRootLabel(patterns.getFirst().label());
        List<Term> replacements = entry.subList(arrow + 1, condition).stream()
                .map(terms::replacement)
                .toList();
        List<Term> guards =
                entry.stream().skip(condition + 1L).map(terms::guard).toList();
        return new Rule(name, entry.getFirst().position(), patterns, guards, replacements);
    }

    private static int indexOf(String word, List<Syntax> entry) {
        int index = 0;
        while (index < entry.size() && !entry.get(index).is(word)) {
            index++;
        }
        return index;
    }
}
