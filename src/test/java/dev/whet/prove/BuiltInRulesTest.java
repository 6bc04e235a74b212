package dev.whet.prove;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.whet.opt.local.AlgebraRuleSet;
import dev.whet.rules.Rule;
import dev.whet.rules.generate.Generator;
import dev.whet.rules.generate.RuleSet;
import dev.whet.source.Diagnostics;
import dev.whet.source.Sources;
import dev.whet.target.x64.peephole.PeepholeRuleSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/// Proves every built-in rule at every width, but for the floating-point ones in the table of `docs/testing.md`.
/// `-Dwhet.effort=N` tries those as well, and prints how far each gets.
class BuiltInRulesTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| ([0-9, ]+) bits \\| (.*) \\|$");
    private static final Integer EFFORT = Integer.getInteger("whet.effort");

    private static final BundledZ3 Z3 = new BundledZ3();

    @TestFactory
    @Execution(ExecutionMode.CONCURRENT)
    List<DynamicTest> everyRuleIsProved() throws IOException {
        Map<String, Set<Integer>> exceptions = documentedExceptions();
        List<DynamicTest> tests = new ArrayList<>();
        for (RuleSet set : List.of(new AlgebraRuleSet(), new PeepholeRuleSet())) {
            List<Rule> rules = Generator.read(set, new Diagnostics(new Sources(), System.err::print));
            for (List<Rule> cases : Prover.byName(rules)) {
                String name = cases.getFirst().name();
                Set<Integer> skipped = Objects.requireNonNullElse(exceptions.remove(name), Set.of());
                tests.add(dynamicTest(name, () -> prove(set, cases, skipped)));
            }
        }
        assertEquals(Set.of(), exceptions.keySet(), "the table names rules that do not exist");
        return tests;
    }

    private void prove(RuleSet set, List<Rule> cases, Set<Integer> skipped) throws IOException {
        String name = cases.getFirst().name();
        Verdict verdict = new Prover(Z3, 1).prove(set, cases, skipped);
        assertTrue(isComplete(verdict, skipped), name + ": " + verdict);
        if (EFFORT != null && !skipped.isEmpty()) {
            Verdict whole = new Prover(Z3, EFFORT).prove(set, cases, Set.of());
            assertFalse(whole instanceof Verdict.Wrong, name + ": " + whole);
            System.out.println(name + ": " + (whole instanceof Verdict.Undecided rest ? rest.describe() : "proved"));
        }
    }

    private static boolean isComplete(Verdict verdict, Set<Integer> skipped) {
        return verdict instanceof Verdict.Undecided undecided
                ? undecided.openWidths().equals(skipped)
                : verdict instanceof Verdict.Proved && skipped.isEmpty();
    }

    private static Map<String, Set<Integer>> documentedExceptions() throws IOException {
        Map<String, Set<Integer>> exceptions = new HashMap<>();
        for (Matcher row = ROW.matcher(Files.readString(Path.of("docs/testing.md"))); row.find(); ) {
            Set<Integer> widths =
                    Stream.of(row.group(1).split(", ")).map(Integer::valueOf).collect(Collectors.toSet());
            for (String name : row.group(2).replace("`", "").split(", ")) exceptions.put(name, widths);
        }
        return exceptions;
    }
}
