package dev.whet.opt.local;

import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.Verifier;
import dev.whet.opt.Remarks;
import dev.whet.rules.Orientations;
import dev.whet.rules.Rule;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Tries rules on specimens of their own patterns, and notes those that change a result, never settle or never fire.
final class RuleChecker {
    private static final int SPECIMENS = Integer.getInteger("whet.specimens", 60);
    private static final int ATTEMPTS = 2_000 * SPECIMENS;
    private static final int INPUTS = 24;
    private static final int STEP_LIMIT = 60;

    private final BiFunction<Function, Remarks, IrRewriter> rewriters;
    private final SplittableRandom random = new SplittableRandom(Long.getLong("whet.seed", 1));
    private final Map<String, String> faults = new TreeMap<>();
    private final Set<String> fired = new HashSet<>();
    private final Set<String> triedExhaustively = new HashSet<>();
    private String lastRule = "";

    RuleChecker(BiFunction<Function, Remarks, IrRewriter> rewriters) {
        this.rewriters = rewriters;
    }

    /// What is wrong, by the name of the rule.
    Map<String, String> check(List<Rule> rules) {
        Orientations orientations = new Orientations(new AlgebraRuleSet());
        rules.forEach(rule -> orientations.of(rule).forEach(this::exercise));
        for (Rule rule : rules) {
            if (!fired.contains(rule.name())) {
                faults.putIfAbsent(rule.name(), "never fires");
            }
        }
        return faults;
    }

    private void exercise(Rule rule) {
        int made = 0;
        for (int attempt = 0; attempt < ATTEMPTS && (made < SPECIMENS || !fired.contains(rule.name())); attempt++) {
            Specimen specimen = Specimen.of(rule.patterns().getFirst(), random);
            if (specimen != null) {
                made++;
                tryOn(specimen);
            }
        }
    }

    private void tryOn(Specimen specimen) {
        IrRewriter rewriter = rewriters.apply(specimen.function, (_, _, _, names) -> lastRule = (String) names[0]);
        Instruction root = specimen.exit().operand(0).definition();
        Formula before = Formula.of(root.result());
        Value replacement = rewriter.rewrite(root);
        if (replacement == null) {
            return;
        }
        fired.add(lastRule);
        root.replaceWith(replacement);
        compare(specimen, before);
        if (!faults.containsKey(lastRule)) {
            settle(specimen, rewriter);
        }
    }

    /// Goes on rewriting, which must end, and checks each step: later ones reach rules by other paths.
    private void settle(Specimen specimen, IrRewriter rewriter) {
        for (int step = 0; step < STEP_LIMIT; step++) {
            Formula before = Formula.of(specimen.exit().operand(0));
            if (!rewriteAny(specimen, rewriter)) {
                return;
            }
            compare(specimen, before);
        }
        faults.putIfAbsent(
                lastRule, "never settles: " + Formula.of(specimen.exit().operand(0)));
    }

    private static boolean rewriteAny(Specimen specimen, IrRewriter rewriter) {
        for (Instruction at = specimen.exit().previous(); at != null; at = at.previous()) {
            if (!at.result().isUsed()) {
                at.remove();
            }
        }
        for (Instruction at = specimen.function.entry().first(); !at.isTerminator(); at = at.next()) {
            Simplifier.moveConstantRight(at);
            Value folded = Folding.fold(at, specimen.function.module());
            Value replacement = folded == null ? rewriter.rewrite(at) : folded;
            if (replacement != null) {
                at.replaceWith(replacement);
                return true;
            }
        }
        return false;
    }

    private void compare(Specimen specimen, Formula before) {
        Verifier.verify(specimen.function);
        Formula after = Formula.of(specimen.exit().operand(0));
        List<Register> parameters = specimen.function.parameters();
        Constant[] arguments = new Constant[specimen.function.registerCount()];
        boolean exhaustive = parameters.size() <= 2
                && parameters.stream().allMatch(parameter -> parameter.type() == Type.I8)
                && (parameters.size() < 2 || triedExhaustively.add(lastRule));
        for (int input = 0; input < (exhaustive ? 1 << 8 * parameters.size() : INPUTS); input++) {
            for (int i = 0; i < parameters.size(); i++) {
                Type type = parameters.get(i).type();
                arguments[parameters.get(i).id()] =
                        exhaustive ? Constant.of(type, input >> 8 * i) : specimen.sample(type);
            }
            Constant expected = before.evaluate(arguments);
            if (expected != null && !agree(expected, after.evaluate(arguments))) {
                List<Constant> shown =
                        parameters.stream().map(p -> arguments[p.id()]).toList();
                faults.putIfAbsent(lastRule, before + " => " + after + " is wrong for " + shown);
                return;
            }
        }
    }

    private static boolean agree(Constant expected, @Nullable Constant actual) {
        if (actual == null || actual.type() != expected.type()) {
            return false;
        }
        return expected.equals(actual)
                || (expected.type().isFloat() && Double.isNaN(expected.toDouble()) && Double.isNaN(actual.toDouble()));
    }
}
