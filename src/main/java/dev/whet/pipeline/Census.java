package dev.whet.pipeline;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.EvaluationCosts;
import dev.whet.interp.count.CountingMachine;
import dev.whet.interp.count.Outcome;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.opt.count.Instrument;
import dev.whet.opt.count.LeaveSsa;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// Counts the runs of each block of a program, as one stage leaves it. No optimization runs after that stage.
///
/// A teaching language runs in the counting interpreter. Anything else gets a counter in each block, and runs natively.
final class Census {
    /// A block as the stage left it.
    private record Site(Block block, String function, int evaluations) {}

    private final List<Stage> schedule;
    private final int length;
    private final Stages changes;
    private final Workload workload;
    private final List<Site> sites = new ArrayList<>();
    private @Nullable Path file;

    Census(List<Stage> schedule, String stage, Stages changes, Workload workload) {
        List<String> names = schedule.stream().map(Stage::name).toList();
        if (!names.contains(stage) && !stage.equals(Compilation.IR.name()))
            throw UsageException.unknown("stage", stage, names);
        this.schedule = schedule;
        this.length = names.indexOf(stage) + 1;
        this.changes = changes;
        this.workload = workload;
    }

    /// The stages up to the one that is asked about.
    List<Stage> stages() {
        return schedule.subList(0, length);
    }

    boolean isInBackEnd() {
        return stages().stream().anyMatch(stage -> stage.input() == Stage.Form.BACK_END);
    }

    boolean precedesLowering() {
        return stages().stream().noneMatch(stage -> stage.name().equals(Schedule.LOWER_CHECKS));
    }

    BlockCounts interpret(Module module, EvaluationCosts costs, StageRunner runner) {
        findSites(module, costs);
        module.definedFunctions().forEach(LeaveSsa::replacePhis);
        var machine =
                new CountingMachine(costs, workload.input(), OutputStream.nullOutputStream(), workload.maxSteps());
        Outcome outcome = runner.step("interpreter", () -> machine.run(module));
        if (outcome.ending() == Outcome.Ending.OUT_OF_STEPS) {
            throw new CompileException(
                    outcome.position(), "the program had not ended after " + workload.maxSteps() + " steps");
        }
        if (outcome.ending() == Outcome.Ending.FAILED) throw new CompileException(outcome.position(), outcome.error());
        return tally(site -> machine.entriesOf(sites.get(site).block), true);
    }

    /// The way to a program that saves its counts as it exits.
    List<Stage> stagesWithCounters() {
        List<Stage> stages = new ArrayList<>(stages());
        stages.add(Stage.module(
                "counters", "count each block's runs", Stage.Form.ANY, (module, _) -> addCounters(module)));
        for (Stage stage : schedule.subList(length, schedule.size())) {
            if (!Extensions.isOptional(stage.name(), changes)) stages.add(stage);
        }
        return stages;
    }

    private void addCounters(Module module) {
        if (!(module.find("main") instanceof Function main && main.isDefined())) {
            throw new CompileException(Sources.NONE, "'" + module.name() + "' has no 'main' to run");
        }
        findSites(module, EvaluationCosts.MIL);
        try {
            file = workload.newFile();
        } catch (IOException failure) {
            throw cannotRun(failure);
        }
        Instrument.countEntries(module, sites.stream().map(Site::block).toList(), file.toString());
    }

    /// Runs the object that [#stagesWithCounters] led to.
    BlockCounts run(byte[] object, boolean withEvaluations) {
        LongBuffer counts;
        try {
            counts = ByteBuffer.wrap(workload.run(object, requireNonNull(file)))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer();
        } catch (IOException failure) {
            throw cannotRun(failure);
        }
        if (counts.remaining() != sites.size()) {
            throw new CompileException(
                    Sources.NONE, "the program saved no counts: it must return from 'main' or call 'exit'");
        }
        return tally(counts::get, withEvaluations);
    }

    private static CompileException cannotRun(IOException failure) {
        return new CompileException(Sources.NONE, "cannot count the program's blocks: " + failure.getMessage());
    }

    private void findSites(Module module, EvaluationCosts costs) {
        for (Function function : module.definedFunctions()) {
            for (Block block : function.blocks()) sites.add(new Site(block, function.name(), costs.of(block)));
        }
    }

    private BlockCounts tally(IntToLongFunction entriesOfSite, boolean withEvaluations) {
        Map<String, List<Long>> entries = new HashMap<>();
        long evaluations = 0;
        for (int i = 0; i < sites.size(); i++) {
            long count = entriesOfSite.applyAsLong(i);
            entries.computeIfAbsent(sites.get(i).function, _ -> new ArrayList<>())
                    .add(count);
            evaluations += count * sites.get(i).evaluations;
        }
        return new BlockCounts(entries, withEvaluations ? OptionalLong.of(evaluations) : OptionalLong.empty());
    }
}
