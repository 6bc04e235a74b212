package dev.whet.opt.local;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.whet.analysis.CostModel;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.text.IrPrinter;
import dev.whet.opt.PassContext;
import dev.whet.opt.Remarks;
import dev.whet.rules.Orientations;
import dev.whet.rules.Rule;
import dev.whet.rules.RuleInterpreter;
import dev.whet.rules.generate.Generator;
import dev.whet.source.Diagnostics;
import dev.whet.source.Sources;
import dev.whet.target.x64.X64Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/// Read at run time, the built-in rules do exactly what the code generated from them does.
class InterpretedAlgebraTest {
    private static final int SPECIMENS = 20;
    private static final int ATTEMPTS = 100_000;

    private final AlgebraRuleSet set = new AlgebraRuleSet();
    private final Set<String> fired = new TreeSet<>();

    @Test
    void theSameRuleFiresAndMakesTheSameCode() throws IOException {
        List<Rule> rules = Generator.read(set, new Diagnostics(new Sources(), System.err::print));
        var interpreter = new RuleInterpreter<Instruction, Value, Op, Type>(set, rules);
        CostModel costs = new X64Target().costs();
        long seed = 0;
        for (Rule written : rules) {
            for (Rule rule : new Orientations(set).of(written)) {
                int made = 0;
                for (int i = 0; i < ATTEMPTS && (made < SPECIMENS || !fired.contains(rule.name())); i++) {
                    String generated = outcome(rule, ++seed, AlgebraRules::new);
                    if (generated == null) continue;
                    made++;
                    assertEquals(
                            generated,
                            outcome(
                                    rule,
                                    seed,
                                    (function, remarks) -> new InterpretedAlgebra(
                                            function, new PassContext(costs, remarks), interpreter)),
                            rule.name());
                }
            }
        }
        assertEquals(rules.stream().map(Rule::name).collect(Collectors.toCollection(TreeSet::new)), fired);
    }

    /// The rule that fires on a random instance of the pattern, and the code afterwards; null if there is no instance.
    private @Nullable String outcome(Rule rule, long seed, BiFunction<Function, Remarks, IrRewriter> rewriters) {
        Specimen specimen = Specimen.of(rule.patterns().getFirst(), new SplittableRandom(seed));
        if (specimen == null) return null;
        List<String> names = new ArrayList<>();
        IrRewriter rewriter =
                rewriters.apply(specimen.function, (_, _, _, arguments) -> names.add((String) arguments[0]));
        Instruction root = requireNonNull(specimen.exit().operand(0).definition());
        Value replacement = rewriter.rewrite(root);
        if (replacement != null) root.replaceWith(replacement);
        fired.addAll(names);
        return names + IrPrinter.print(specimen.function.module());
    }
}
