package dev.whet.pipeline;

import dev.whet.codegen.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Turns options into the list of stages to run. The second run of a pass is named like `dce.2`, so names are unique.
final class Schedule {
    private static final String BUILD_SSA = "ssa";

    private final List<Stage> stages = new ArrayList<>();
    private final Map<String, Integer> runs = new HashMap<>();

    private Schedule() {}

    /// The optimizer alone: its result suits any target, and the interpreter.
    static List<Stage> toIr(Options options) {
        var schedule = new Schedule();
        for (String name : passNames(options)) {
            if (!name.equals(Optimizer.CONVENTION)) schedule.add(pass(name));
        }
        return schedule.stages;
    }

    /// The optimizer and the back end.
    static List<Stage> toMachineCode(Options options, Target target) {
        var schedule = new Schedule();
        Stage convention = Stage.of(target.callingConvention(), Stage.Form.ANY);
        for (String name : passNames(options)) {
            schedule.add(name.equals(Optimizer.CONVENTION) ? convention : pass(name));
        }
        if (!schedule.runs.containsKey(convention.name())) schedule.add(convention);
        for (Target.Stage stage : target.stages()) {
            schedule.add(Stage.of(stage, Stage.Form.BACK_END));
        }
        return schedule.stages;
    }

    private static List<String> passNames(Options options) {
        List<String> chosen = options.passes;
        if (chosen == null) {
            List<String> names = new ArrayList<>(Optimizer.order(options.level));
            if (!options.libraryBuiltins) names.removeAll(Optimizer.USING_LIBRARY);
            return names;
        }
        if (chosen.contains(Optimizer.CONVENTION)) throw unknownPass(Optimizer.CONVENTION);
        return chosen;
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
        if (stage.input() != Stage.Form.ANY && !runs.containsKey(BUILD_SSA)) add(pass(BUILD_SSA));
        int run = runs.getOrDefault(stage.name(), 0) + 1;
        runs.put(stage.name(), run);
        stages.add(run == 1 ? stage : stage.renamed(stage.name() + "." + run));
    }
}
