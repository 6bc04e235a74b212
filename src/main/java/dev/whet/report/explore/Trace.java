package dev.whet.report.explore;

import dev.whet.pipeline.BlockCounts;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.StageInfo;
import dev.whet.pipeline.Whet;
import dev.whet.pipeline.Workload;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One pipeline's compilation of the file, and the runs that count its blocks.
final class Trace {
    final String name;
    final List<StageInfo> stages;
    final Recorder recorder;
    final Sources sources;
    private final boolean countedThroughout;
    /// By stage, for those that changed the program.
    private final Map<String, BlockCounts> counts = new HashMap<>();

    Trace(Explorer.Pipeline pipeline, Explorer.Subject subject, Consumer<String> messages) {
        Workload workload = subject.workload();
        var whet = new Whet(pipeline.options().get(), messages);
        name = pipeline.name();
        countedThroughout = workload != null && workload.runsNativeCode();
        stages = whet.stages(subject.language()).stream()
                .filter(stage -> !stage.name().equals("tokens"))
                .toList();
        recorder = new Recorder(subject.language(), subject.functions(), workload != null);
        sources = whet.open(subject.file(), subject.language()).trace(recorder);
        recorder.checkNames();
        for (StageInfo stage : stages) {
            if (workload == null || !recorder.changedProgram(stage.name())) continue;
            Options quiet =
                    pipeline.options().get().withoutWarnings().remarks(false).statistics(false);
            new Whet(quiet, messages)
                    .open(subject.file(), subject.language())
                    .countBlocksAfter(stage.name(), workload)
                    .ifPresent(found -> counts.put(stage.name(), found));
        }
    }

    /// Whether every stage before the back end was counted.
    boolean isCountedThroughout() {
        return countedThroughout;
    }

    int indexOf(String stage) {
        return stages.stream().map(StageInfo::name).toList().indexOf(stage);
    }

    /// How often each block of a function ran, as a stage left it, if that was counted.
    @Nullable
    List<Long> entries(String stage, String function) {
        BlockCounts found = counts.get(stage);
        return found == null ? null : found.entries().get(function);
    }

    /// The titles of the functions that end up with code of one that was removed.
    List<String> heirsOf(History removed) {
        if (removed.removedBy == null) return List.of();
        Set<Integer> own = positionsOf(removed.firstIr()).collect(Collectors.toSet());
        List<String> heirs = new ArrayList<>();
        recorder.histories().forEach((function, history) -> {
            if (history.removedBy == null
                    && positionsOf(history.snapshots.getLast()).anyMatch(own::contains)) {
                heirs.add(recorder.titleOf(function));
            }
        });
        return List.copyOf(heirs);
    }

    private Stream<Integer> positionsOf(Snapshot snapshot) {
        return snapshot.rows().map(Row::position).filter(sources::contains).map(sources::origin);
    }

    PageData.Pipeline export() {
        List<PageData.Stage> exported = new ArrayList<>();
        for (StageInfo stage : stages) {
            BlockCounts found = counts.get(stage.name());
            OptionalLong evaluations = found == null ? OptionalLong.empty() : found.evaluations();
            exported.add(new PageData.Stage(
                    stage.name(), stage.summary(), evaluations.isPresent() ? evaluations.getAsLong() : null));
        }
        return new PageData.Pipeline(name, exported);
    }
}
