package dev.whet.pipeline;

import dev.whet.codegen.Target;
import dev.whet.lang.c.rewrite.CVocabulary;
import dev.whet.lang.diesel.DieselVocabulary;
import dev.whet.opt.Pass;
import dev.whet.opt.local.AlgebraRuleSet;
import dev.whet.opt.local.ApplyRules;
import dev.whet.pipeline.Stages.Edit;
import dev.whet.pipeline.Stages.Place;
import dev.whet.rules.Rule;
import dev.whet.rules.RuleParser;
import dev.whet.rules.TreeRewriter;
import dev.whet.rules.TreeVocabulary;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import dev.whet.target.x64.peephole.ApplyPeepholes;
import dev.whet.target.x64.peephole.PeepholeRuleSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/// Turns a compilation's rule files and plug-ins into changes to its pipeline, and checks that they make sense.
final class Extensions {
    private static final String PEEPHOLE = "peephole";

    /// Besides the optimizer's passes and the users' own stages, those that a right result does not need.
    private static final Set<String> DISPENSABLE = Set.of(PEEPHOLE, DieselFrontEnd.FOLD_TREE, DieselFrontEnd.FOLD_ALL);

    private Extensions() {}

    static void apply(Options options, FrontEnd frontEnd, Target target, Stages stages, Diagnostics diagnostics) {
        if (!options.ruleFiles.isEmpty()) addRules(options.ruleFiles, stages, diagnostics);
        for (Plugin plugin : options.plugins) {
            PluginGuard.run("the plug-in " + plugin.getClass().getName() + " failed", () -> plugin.extend(stages));
        }
        checkNames(stages, target);
        warnOfUnplaced(Schedule.whole(options, frontEnd, stages, target), diagnostics);
    }

    /// Whether a right result can do without the stage that is listed as `name`.
    static boolean isOptional(String name, Stages stages) {
        String plain = withoutNumber(name);
        return stages.named(plain) != null
                || DISPENSABLE.contains(plain)
                || (Passes.has(plain) && !plain.equals(StageList.BUILD_SSA));
    }

    private static void addRules(List<SourceFile> files, Stages stages, Diagnostics diagnostics) {
        var ir = new AlgebraRuleSet();
        var c = new CVocabulary();
        var diesel = new DieselVocabulary();
        var machine = new PeepholeRuleSet();
        var parser = new RuleParser(Whet.vocabularies(), diagnostics);
        files.forEach(parser::parse);
        addTreeRules(c, parser.rulesFor(c), stages);
        addTreeRules(diesel, parser.rulesFor(diesel), stages);
        addIrRules(parser.rulesFor(ir), stages);
        List<Rule> peepholes = parser.rulesFor(machine);
        if (!peepholes.isEmpty()) {
            Pass pass = ApplyPeepholes.interpreting(peepholes);
            stages.addAfter(PEEPHOLE, UserStage.onFunctions("machine-rules", "apply the peepholes of --rules", pass));
        }
    }

    private static <N> void addTreeRules(TreeVocabulary<N, ?> language, List<Rule> rules, Stages stages) {
        if (rules.isEmpty()) return;
        TreePass<N> pass = (tree, context) -> TreeRewriter.rewrite(language, rules, tree, context.listener());
        stages.addAfter(
                CFrontEnd.TREE,
                UserStage.onTree("tree-rules", "apply the tree rules of --rules", language.treeShape(), pass));
    }

    /// The rules see the code as it was written, and then again once the optimizer has had its turn.
    private static void addIrRules(List<Rule> rules, Stages stages) {
        if (rules.isEmpty()) return;
        UserStage stage = UserStage.onFunctions("rules", "apply the IR rules of --rules", new ApplyRules(rules));
        stages.edit(Place.AFTER, Compilation.IR.name(), stage, true);
        stages.edit(Place.BEFORE, "expand-division", stage, true);
    }

    private static void checkNames(Stages stages, Target target) {
        Set<String> dispensable = new TreeSet<>(DISPENSABLE);
        Passes.ALL.forEach(pass -> dispensable.add(pass.name()));
        Set<String> known = new TreeSet<>(dispensable);
        dispensable.remove(StageList.BUILD_SSA);
        known.addAll(Schedule.OWN_STAGES);
        target.stages().forEach(stage -> known.add(stage.name()));
        for (UserStage stage : stages.userStages()) {
            if (!known.add(stage.name()))
                throw new UsageException("Whet already has a stage named '" + stage.name() + "'");
            dispensable.add(stage.name());
        }
        known.addAll(stages.inapplicable());
        dispensable.addAll(stages.inapplicable());
        for (UserStage stage : stages.userStages()) {
            stage.dependencies().forEach(name -> requireKnown(name, known));
        }
        for (Edit edit : stages.edits()) {
            String name = requireKnown(edit.anchor(), known);
            if (edit.place() == Place.INSTEAD && !dispensable.contains(name)) {
                throw new UsageException("stage '" + name + "' cannot be removed or replaced: the result needs it");
            }
            if (isOutsidePipeline(edit)) {
                throw new UsageException("a stage can go only between 'tree' and 'assembly', not at '" + name + "'");
            }
        }
    }

    /// As `gvn` is of `gvn.2`.
    private static String withoutNumber(String name) {
        return name.replaceFirst("\\.[0-9]+$", "");
    }

    /// Returns the name without its number.
    private static String requireKnown(String name, Set<String> known) {
        String plain = withoutNumber(name);
        if (!known.contains(plain)) throw UsageException.unknown("stage", name, List.copyOf(known));
        return plain;
    }

    private static boolean isOutsidePipeline(Edit edit) {
        return edit.anchor().equals(CFrontEnd.TOKENS)
                || edit.anchor().equals(edit.place() == Place.BEFORE ? CFrontEnd.TREE : Compilation.ASSEMBLY.name());
    }

    private static void warnOfUnplaced(StageList list, Diagnostics diagnostics) {
        for (Edit edit : list.unapplied()) {
            UserStage stage = edit.stage();
            if (stage == null || edit.optional() || edit.place() == Place.INSTEAD || list.has(stage.name())) continue;
            diagnostics
                    .warning(
                            Sources.NONE,
                            "stage '%s' does not run, since this pipeline has no '%s'",
                            stage.name(),
                            edit.anchor())
                    .report();
        }
    }
}
