package dev.whet.report.explore;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.BlockOrder;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.codegen.Allocation;
import dev.whet.codegen.Placements;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Observer;
import dev.whet.report.Analysis;
import dev.whet.report.BlockFacts;
import dev.whet.report.explore.Snapshot.Form;
import dev.whet.report.explore.Snapshot.Node;
import dev.whet.report.explore.Snapshot.Section;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What became of one function: a snapshot for each stage that changed it. One thread at a time may add to it.
final class History {
    /// Most sets grow with blocks times instructions. Past this product, only liveness and dominators are kept.
    private static final int MAX_FACTS = 100_000;

    final List<Snapshot> snapshots = new ArrayList<>();
    final List<Observer.Remark> remarks = new ArrayList<>();

    @Nullable
    RegisterChart chart;
    /// The stage that deleted the function.
    @Nullable
    String removedBy;

    private final Language language;
    private final Lister lister = new Lister();

    History(Language language) {
        this.language = language;
    }

    void addTree(String stage, List<Observer.Line> lines) {
        List<Section> sections = List.of(new Section(
                "",
                lines.stream()
                        .map(line -> Row.plain(line.text(), line.position()))
                        .toList()));
        if (isNew(sections)) snapshots.add(new Snapshot(stage, Form.TREE, sections, List.of()));
    }

    void add(String stage, Function function) {
        Placements placements = function.attachment(Placements.class);
        if (placements != null && chart == null) {
            chart = RegisterChart.of(placements, Allocation.of(function), lister);
            new SpillMoves(placements, Allocation.of(function)).explain(function, lister);
        }
        List<Section> sections = lister.list(function);
        if (isNew(sections)) {
            snapshots.add(new Snapshot(stage, chart == null ? Form.IR : Form.ALLOCATED, sections, graphOf(function)));
        }
    }

    void addAssembly(String stage, Function function, List<Observer.Line> lines) {
        List<Section> sections = new ArrayList<>();
        List<Row> rows = new ArrayList<>(List.of(Row.plain(function.name() + ":", function.position())));
        for (Observer.Line line : lines) {
            String text = line.text().replace("\t", "  ");
            Row origin = lister.rowOf(line.origin());
            if (origin == null || text.endsWith(":") || text.startsWith("  .")) {
                rows.add(Row.plain(text, Sources.NONE));
                continue;
            }
            rows.add(origin.withText(text));
            // Labels and directives go with the instruction that follows them.
            sections.add(new Section(lister.of(((Instruction) requireNonNull(line.origin())).block()), rows));
            rows = new ArrayList<>();
        }
        sections.add(new Section("", rows));
        snapshots.add(
                new Snapshot(stage, Form.ASSEMBLY, sections, snapshots.getLast().blocks()));
    }

    Snapshot firstIr() {
        return snapshots.stream()
                .filter(snapshot -> snapshot.form() != Form.TREE)
                .findFirst()
                .orElseThrow();
    }

    private boolean isNew(List<Section> sections) {
        return snapshots.isEmpty() || !snapshots.getLast().readsAs(sections);
    }

    private List<Node> graphOf(Function function) {
        Loops loops = Loops.of(function);
        BlockOrder order = BlockOrder.of(function);
        Map<Block, Map<String, List<String>>> facts = BlockFacts.of(function, lister, language, analysesFor(function));
        List<Node> nodes = new ArrayList<>();
        for (Block block : function.blocks()) {
            Loop loop = loops.innermostAround(block);
            List<Integer> successors = IntStream.range(0, block.successorCount())
                    .mapToObj(i -> block.successor(i).id())
                    .toList();
            nodes.add(new Node(
                    lister.of(block),
                    successors,
                    order.position(block),
                    loops.depth(block),
                    loop == null ? -1 : loop.header().id(),
                    facts.getOrDefault(block, Map.of())));
        }
        return nodes;
    }

    /// The analyses that say something about code in its present form.
    private List<Analysis> analysesFor(Function function) {
        if (chart != null) return List.of(Analysis.DOMINATORS);
        if ((long) function.blockCount() * function.countInstructions() > MAX_FACTS) {
            return List.of(Analysis.LIVE, Analysis.DOMINATORS);
        }
        if (function.isSsa()) return List.of(Analysis.LIVE, Analysis.AVAILABLE, Analysis.DOMINATORS);
        return List.of(
                Analysis.LIVE,
                Analysis.REACHING,
                Analysis.AVAILABLE,
                Analysis.DOWN_SAFE,
                Analysis.EARLIEST,
                Analysis.LATEST,
                Analysis.DOMINATORS);
    }
}
