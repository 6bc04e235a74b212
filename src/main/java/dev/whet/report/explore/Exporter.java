package dev.whet.report.explore;

import dev.whet.pipeline.Observer;
import dev.whet.report.explore.Snapshot.Node;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Turns one function's [History] under one pipeline into [PageData], in which each row, set and drawing appears once.
final class Exporter {
    /// Numbers things in the order that they are first seen.
    private static final class Numbering<T> {
        private final Map<T, Integer> numbers = new LinkedHashMap<>();

        int of(T thing) {
            return numbers.computeIfAbsent(thing, _ -> numbers.size());
        }

        Stream<T> all() {
            return numbers.keySet().stream();
        }
    }

    private final Trace trace;
    private final String function;
    private final History history;
    private final Excerpts excerpts;
    private final Numbering<Row> rows = new Numbering<>();
    private final Numbering<List<String>> sets = new Numbering<>();
    private final Numbering<GraphLayout.Shape> shapes = new Numbering<>();
    private @Nullable Snapshot previous;
    /// By block, in the snapshot that was exported last.
    private Map<String, Long> counts = Map.of();

    Exporter(Trace trace, String function, History history, Excerpts excerpts) {
        this.trace = trace;
        this.function = function;
        this.history = history;
        this.excerpts = excerpts;
    }

    /// Asks for the source lines that any stage refers to.
    void includeSource() {
        boolean own = true;
        for (Snapshot snapshot : history.snapshots) {
            for (int position :
                    snapshot.rows().mapToInt(Row::position).distinct().toArray()) {
                excerpts.include(trace.sources, position, own);
            }
            own &= snapshot.form() == Snapshot.Form.TREE;
        }
    }

    PageData.Trace export(GraphLayout layout) {
        List<PageData.Snapshot> snapshots = new ArrayList<>();
        for (Snapshot snapshot : history.snapshots) {
            snapshots.add(export(snapshot));
            previous = snapshot;
        }
        RegisterChart chart = history.chart;
        PageData.Chart bars = chart == null
                ? null
                : new PageData.Chart(chart.steps().stream().map(rows::of).toList(), chart.bars());
        return new PageData.Trace(
                rows.all().map(this::export).toList(),
                snapshots,
                shapes.all().map(layout::draw).toList(),
                sets.all().toList(),
                remarks(),
                bars,
                history.removedBy == null ? -1 : trace.indexOf(history.removedBy),
                trace.heirsOf(history));
    }

    private PageData.Snapshot export(Snapshot snapshot) {
        List<Node> nodes = snapshot.blocks();
        Map<String, Integer> places = new HashMap<>();
        for (Node node : nodes) places.put(node.name(), places.size());
        counts = countsOf(snapshot);
        List<Diff.Line> lines = Diff.between(previous, snapshot);
        var marks = new StringBuilder();
        lines.forEach(line -> marks.append(line.mark()));
        boolean drawn = !nodes.isEmpty() && nodes.size() <= GraphLayout.MAX_BLOCKS;
        return new PageData.Snapshot(
                trace.indexOf(snapshot.stage()),
                snapshot.form().name().toLowerCase(Locale.ROOT),
                lines.stream().map(line -> rows.of(line.row())).toList(),
                marks.toString(),
                lines.stream()
                        .map(line -> places.getOrDefault(line.block(), -1))
                        .toList(),
                nodes.stream().map(this::export).toList(),
                drawn ? shapes.of(GraphLayout.Shape.of(nodes)) : -1);
    }

    private Map<String, Long> countsOf(Snapshot snapshot) {
        List<Long> entries = trace.entries(snapshot.stage(), function);
        if (entries != null) {
            return IntStream.range(0, entries.size())
                    .boxed()
                    .collect(Collectors.toMap(i -> snapshot.blocks().get(i).name(), entries::get));
        }
        // Without native code, the stages between a teaching language's passes and the back end are not counted.
        if (previous == null || !trace.isCountedThroughout()) return Map.of();
        return BackEndCounts.carry(previous.blocks(), counts, snapshot.blocks());
    }

    private PageData.Block export(Node node) {
        Map<String, Integer> facts = new LinkedHashMap<>();
        node.facts().forEach((name, members) -> facts.put(name, sets.of(members)));
        return new PageData.Block(node.name(), node.depth(), node.loop(), counts.get(node.name()), facts);
    }

    private PageData.Row export(Row row) {
        Sources sources = trace.sources;
        int column = sources.contains(row.position())
                ? sources.locate(row.position()).column()
                : 0;
        return new PageData.Row(
                row.text(), excerpts.indexOf(sources, row.position()), column, row.values(), row.defines());
    }

    /// A remark of a stage that works on the whole module belongs to each function that has code from its line.
    private List<PageData.Remark> remarks() {
        Stream<PageData.Remark> general = trace.recorder.generalRemarks().stream()
                .filter(remark -> excerpts.includes(trace.sources, remark.position()))
                .map(this::export);
        return Stream.concat(history.remarks.stream().map(this::export), general)
                .distinct()
                .sorted(Comparator.comparingInt(PageData.Remark::stage))
                .toList();
    }

    private PageData.Remark export(Observer.Remark remark) {
        return new PageData.Remark(
                trace.indexOf(remark.stage()),
                excerpts.indexOf(trace.sources, remark.position()),
                remark.applied(),
                remark.text());
    }
}
