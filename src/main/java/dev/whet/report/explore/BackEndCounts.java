package dev.whet.report.explore;

import dev.whet.report.explore.Snapshot.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/// Carries the counts of blocks through the back end, whose code is not run again.
final class BackEndCounts {
    private BackEndCounts() {}

    /// A block keeps its count unless it has lost a predecessor, as when layout repeats it. Any other has a count only
    /// if
    /// all the blocks before it have one, and lead nowhere else.
    static Map<String, Long> carry(List<Node> before, Map<String, Long> counts, List<Node> after) {
        Map<String, List<Node>> oldSources = predecessors(before);
        Map<String, List<Node>> newSources = predecessors(after);
        Map<String, Long> carried = new HashMap<>();
        for (Node node :
                after.stream().sorted(Comparator.comparingInt(Node::rank)).toList()) {
            List<Node> sources = newSources.getOrDefault(node.name(), List.of());
            Long count = counts.get(node.name());
            if (count != null
                    && sources.size()
                            >= oldSources.getOrDefault(node.name(), List.of()).size()) {
                carried.put(node.name(), count);
            } else if (!sources.isEmpty()
                    && sources.stream()
                            .allMatch(
                                    source -> source.successors().size() == 1 && carried.containsKey(source.name()))) {
                carried.put(
                        node.name(),
                        sources.stream()
                                .mapToLong(source -> carried.getOrDefault(source.name(), 0L))
                                .sum());
            }
        }
        return carried;
    }

    private static Map<String, List<Node>> predecessors(List<Node> nodes) {
        Map<String, List<Node>> sources = new HashMap<>();
        for (Node node : nodes) {
            for (int successor : new LinkedHashSet<>(node.successors())) {
                sources.computeIfAbsent(nodes.get(successor).name(), _ -> new ArrayList<>())
                        .add(node);
            }
        }
        return sources;
    }
}
