package dev.whet.pipeline;

import dev.whet.codegen.Target;
import dev.whet.opt.count.LeaveSsa;
import dev.whet.opt.lower.LowerHighLevel;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns options into the list of stages to run.
final class Schedule {
    static final String LOWER_CHECKS = "lower-checks";

    /// The stages that are neither passes, nor a target's, nor particular to one language's tree.
    static final List<String> OWN_STAGES = List.of(
            "tokens", "tree", "ir", StageList.LEAVE_SSA, "instrument", LOWER_CHECKS, Optimizer.CONVENTION, "assembly");

    private static final Stage LEAVE_SSA = Stage.function(
            StageList.LEAVE_SSA, "replace phis by copies, under the user's names", Stage.Form.SSA, new LeaveSsa());

    private final Options options;
    private final FrontEnd frontEnd;
    private final Stages changes;
    private final StageList list;
    private final int treeStageCount;

    /// Starts with the tree stages.
    private Schedule(Options options, FrontEnd frontEnd, Stages changes, @Nullable String target) {
        this.options = options;
        this.frontEnd = frontEnd;
        this.changes = changes;
        List<String> byHand = options.passes == null ? List.of() : options.passes;
        this.list = new StageList(changes, byHand);
        if (frontEnd instanceof TreeFrontEnd<?> trees) {
            list.passed(CFrontEnd.TREE);
            for (Stage stage : trees.treeStages(target)) list.add(stage);
            for (String name : byHand) {
                if (isUsersTreeStage(name)) list.add(name);
            }
            list.addUsual();
        }
        list.startIr();
        this.treeStageCount = list.stages().size();
    }

    /// The stages between the checked tree and the IR.
    ///
    /// @param target the stage that `--target` asks for
    static List<Stage> onTree(Options options, FrontEnd frontEnd, Stages changes, @Nullable String target) {
        return new Schedule(options, frontEnd, changes, target).list.stages();
    }

    /// The optimizer alone: its result suits any target.
    ///
    /// @param forWriting whether the result will be written in the source language
    static List<Stage> toIr(Options options, FrontEnd frontEnd, Stages changes, boolean forWriting) {
        var schedule = new Schedule(options, frontEnd, changes, null);
        schedule.optimize(forWriting);
        return schedule.irStages();
    }

    /// The optimizer and the back end. A teaching language is optimized in its own terms, and once lowered, again.
    static List<Stage> toMachineCode(Options options, FrontEnd frontEnd, Stages changes, Target target) {
        return new Schedule(options, frontEnd, changes, null).generate(target).irStages();
    }

    /// All the stages from the tree to machine code.
    static StageList whole(Options options, FrontEnd frontEnd, Stages changes, Target target) {
        return new Schedule(options, frontEnd, changes, null).generate(target).list;
    }

    private List<Stage> irStages() {
        return list.stages().subList(treeStageCount, list.stages().size());
    }

    private Schedule generate(Target target) {
        boolean twice = frontEnd instanceof TeachingFrontEnd || options.instrument;
        if (twice) optimize(false);
        else list.passed(Compilation.IR.name());
        for (Stage stage : frontEnd.lowering()) list.add(stage);
        if (twice || !frontEnd.lowering().isEmpty()) list.forgetSsa();
        Stage convention = Stage.of(target.callingConvention(), Stage.Form.ANY);
        addPasses(twice && options.passes != null ? Optimizer.forSpeed(Level.O0) : passNames(false), convention);
        if (!list.has(convention.name())) list.add(convention);
        for (Target.Stage stage : target.stages()) {
            list.add(Stage.of(stage, Stage.Form.BACK_END));
        }
        list.addAt(Stages.Place.BEFORE, Compilation.ASSEMBLY.name());
        return this;
    }

    static Stage lowering(Sources sources, boolean limitsCalls) {
        return Stage.module(
                LOWER_CHECKS,
                "turn checked operations, input and output into plain IR",
                Stage.Form.ANY,
                (module, _) -> LowerHighLevel.run(module, sources, limitsCalls));
    }

    private void optimize(boolean forWriting) {
        TeachingFrontEnd teaching = frontEnd instanceof TeachingFrontEnd counted ? counted : null;
        list.countAs(teaching);
        list.passed(Compilation.IR.name());
        List<String> names = new ArrayList<>();
        for (String name : passNames(teaching != null)) {
            if (teaching == null || !Passes.has(name) || Passes.FOR_TEACHING.contains(name)) names.add(name);
        }
        addPasses(names, null);
        while (teaching != null && list.isInSsa()) list.add(LEAVE_SSA);
        list.countAs(null);
        if (options.instrument) {
            list.add(Stage.module(
                    "instrument",
                    "count evaluations, and print the total last",
                    Stage.Form.ANY,
                    (module, _) -> frontEnd.instrument(module, forWriting)));
        }
    }

    private List<String> passNames(boolean counted) {
        List<String> chosen = options.passes;
        if (chosen == null) {
            List<String> names = new ArrayList<>(
                    counted ? Optimizer.forFewestEvaluations(options.level) : Optimizer.forSpeed(options.level));
            if (!options.libraryBuiltins) names.removeAll(Passes.USING_LIBRARY);
            names.removeAll(options.omittedPasses);
            return names;
        }
        if (chosen.contains(Optimizer.CONVENTION)) throw Passes.unknown(Optimizer.CONVENTION, changes.userStages());
        List<String> onIr = new ArrayList<>();
        for (String name : chosen) {
            if (!frontEnd.ownPasses().contains(name) && !isUsersTreeStage(name)) onIr.add(name);
        }
        return onIr;
    }

    private boolean isUsersTreeStage(String name) {
        UserStage own = changes.named(name);
        return own != null && own.stage().isOnTree();
    }

    /// Users' stages with no place of their own go just before the calling convention, or else last.
    private void addPasses(List<String> names, @Nullable Stage convention) {
        for (String name : names) {
            if (name.equals(Optimizer.CONVENTION)) {
                list.addUsual();
                if (convention != null) list.add(convention);
            } else {
                list.add(name);
            }
        }
        list.addUsual();
    }
}
