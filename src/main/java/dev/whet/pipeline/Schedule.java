package dev.whet.pipeline;

import dev.whet.codegen.Target;
import dev.whet.opt.count.LeaveSsa;
import dev.whet.opt.lower.LowerHighLevel;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Turns options into the list of stages to run. The second run of a pass is named like `dce.2`, so names are unique.
final class Schedule {
    private static final String BUILD_SSA = "ssa";
    private static final Stage LEAVE_SSA = Stage.function(
            "leave-ssa", "replace phis by copies, under the user's names", Stage.Form.SSA, new LeaveSsa());

    private final List<Stage> stages = new ArrayList<>();
    private final Map<String, Integer> runs = new HashMap<>();

    private final Options options;
    private final FrontEnd frontEnd;
    private boolean inSsa;

    private Schedule(Options options, FrontEnd frontEnd) {
        this.options = options;
        this.frontEnd = frontEnd;
    }

    /// The optimizer alone: its result suits any target.
    ///
    /// @param forWriting whether the result will be written in the source language
    static List<Stage> toIr(Options options, FrontEnd frontEnd, boolean forWriting) {
        var schedule = new Schedule(options, frontEnd);
        schedule.optimize(forWriting);
        return schedule.stages;
    }

    /// The optimizer and the back end. A teaching language is optimized in its own terms, and once lowered, again.
    static List<Stage> toMachineCode(Options options, FrontEnd frontEnd, Target target) {
        var schedule = new Schedule(options, frontEnd);
        boolean twice = frontEnd instanceof TeachingFrontEnd || options.instrument;
        if (twice) schedule.optimize(false);
        frontEnd.lowering().forEach(schedule::add);
        schedule.inSsa = false;
        Stage convention = Stage.of(target.callingConvention(), Stage.Form.ANY);
        for (String name :
                twice && options.passes != null ? Optimizer.order(Level.O0, false) : schedule.passNames(false)) {
            schedule.add(name.equals(Optimizer.CONVENTION) ? convention : pass(name));
        }
        if (!schedule.runs.containsKey(convention.name())) schedule.add(convention);
        for (Target.Stage stage : target.stages()) {
            schedule.add(Stage.of(stage, Stage.Form.BACK_END));
        }
        return schedule.stages;
    }

    static Stage lowering(Sources sources, boolean limitsCalls) {
        return Stage.module(
                "lower-checks",
                "turn checked operations, input and output into plain IR",
                Stage.Form.ANY,
                (module, _) -> LowerHighLevel.run(module, sources, limitsCalls));
    }

    private void optimize(boolean forWriting) {
        if (frontEnd instanceof TeachingFrontEnd teaching) {
            for (String name : passNames(true)) {
                if (name.equals(Optimizer.CONVENTION)) continue;
                Stage stage = pass(name);
                if (Optimizer.FOR_TEACHING.contains(name)) add(teaching.counting(stage));
            }
            if (inSsa) add(teaching.counting(LEAVE_SSA));
        } else {
            for (String name : passNames(false)) {
                if (!name.equals(Optimizer.CONVENTION)) add(pass(name));
            }
        }
        if (options.instrument) {
            add(Stage.module(
                    "instrument",
                    "count evaluations, and print the total last",
                    Stage.Form.ANY,
                    (module, _) -> frontEnd.instrument(module, forWriting)));
        }
    }

    private List<String> passNames(boolean exact) {
        List<String> chosen = options.passes;
        if (chosen == null) {
            List<String> names = new ArrayList<>(Optimizer.order(options.level, exact));
            if (!options.libraryBuiltins) names.removeAll(Optimizer.USING_LIBRARY);
            return names;
        }
        if (chosen.contains(Optimizer.CONVENTION)) throw unknownPass(Optimizer.CONVENTION);
        List<String> onIr = new ArrayList<>(chosen);
        onIr.removeAll(frontEnd.ownPasses());
        return onIr;
    }

    private static Stage pass(String name) {
        for (Stage stage : Optimizer.PASSES) {
            if (stage.name().equals(name)) return stage;
        }
        throw unknownPass(name);
    }

    private static UsageException unknownPass(String name) {
        return UsageException.unknown(
                "pass", name, Optimizer.PASSES.stream().map(Stage::name).toList());
    }

    private void add(Stage stage) {
        if (stage.input() != Stage.Form.ANY && !inSsa) add(pass(BUILD_SSA));
        inSsa |= stage.name().equals(BUILD_SSA);
        int run = runs.getOrDefault(stage.name(), 0) + 1;
        runs.put(stage.name(), run);
        stages.add(run == 1 ? stage : stage.renamed(stage.name() + "." + run));
    }
}
