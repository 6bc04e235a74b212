package dev.whet.report.explore;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// A function as one stage left it.
///
/// @param sections the rows above the first block, and then those of each block
/// @param blocks empty for a tree
record Snapshot(String stage, Form form, List<Section> sections, List<Node> blocks) {
    enum Form {
        TREE,
        IR,
        ALLOCATED,
        ASSEMBLY
    }

    /// @param block the name of the block that the rows belong to, or empty
    record Section(String block, List<Row> rows) {
        List<String> texts() {
            return rows.stream().map(Row::text).toList();
        }
    }

    /// A block. Others are referred to by their places in the list.
    ///
    /// @param loop the header of the innermost loop around it, or -1
    /// @param rank its place in reverse postorder, or -1 if it is unreachable
    record Node(
            String name, List<Integer> successors, int rank, int depth, int loop, Map<String, List<String>> facts) {}

    Stream<Row> rows() {
        return sections.stream().flatMap(section -> section.rows.stream());
    }

    boolean readsAs(List<Section> others) {
        return sections.stream()
                .map(Section::texts)
                .toList()
                .equals(others.stream().map(Section::texts).toList());
    }
}
