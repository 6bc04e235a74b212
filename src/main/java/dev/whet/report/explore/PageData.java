package dev.whet.report.explore;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What the page's script reads, as JSON. A number that stands for a stage, row, line, block, drawing or set is its
/// place in the list of those, and -1 is none.
public final class PageData {
    private PageData() {}

    /// What the page needs at once.
    record Index(String file, List<Pipeline> pipelines, List<Entry> functions) {}

    record Pipeline(String name, List<Stage> stages) {}

    record Stage(String name, String summary, @Nullable Long evaluations) {}

    /// @param size the rows of its first listing of IR
    record Entry(String name, int size) {}

    /// What the page unpacks when a function is chosen.
    ///
    /// @param traces one for each pipeline, with no snapshots if that never had the function
    record Subject(List<SourceLine> source, List<Trace> traces) {}

    record SourceLine(String file, int number, String text) {}

    /// @param heirs if it was removed, the functions that its code was inlined into
    record Trace(
            List<Row> rows,
            List<Snapshot> snapshots,
            List<Drawing> drawings,
            List<List<String>> sets,
            List<Remark> remarks,
            @Nullable Chart chart,
            int removedBy,
            List<String> heirs) {}

    record Row(String text, int line, int column, List<String> values, boolean defines) {}

    /// @param rows this listing, with the rows that the stage removed in their old places
    /// @param marks for each row: `+` if the stage added it, `-` if it removed it, and else a space
    /// @param owners for each row, its block
    record Snapshot(
            int stage,
            String form,
            List<Integer> rows,
            String marks,
            List<Integer> owners,
            List<Block> blocks,
            int drawing) {}

    /// @param loop the header of the innermost loop around it
    /// @param facts sets, under names such as `live in`
    record Block(String name, int depth, int loop, @Nullable Long count, Map<String, Integer> facts) {}

    /// A control-flow graph, with a box for each block.
    public record Drawing(int width, int height, List<Box> boxes, List<Arrow> arrows) {}

    public record Box(int x, int y, int width, int height) {}

    /// An edge.
    ///
    /// @param choice which of its block's successors it leads to, if there are exactly two
    /// @param points each an x and a y
    public record Arrow(int from, int to, boolean back, int choice, List<List<Integer>> points) {}

    record Remark(int stage, int line, boolean applied, String text) {}

    record Chart(List<Integer> steps, List<RegisterChart.Bar> bars) {}
}
