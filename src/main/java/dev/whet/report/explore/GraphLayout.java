package dev.whet.report.explore;

import java.util.ArrayList;
import java.util.List;

/// Finds where to draw the blocks and edges of a control-flow graph.
public interface GraphLayout {
    /// A larger graph takes seconds for each stage, and is too dense to read.
    int MAX_BLOCKS = 300;

    /// All that a drawing depends on, so that stages which change no edge share one.
    record Shape(int blocks, List<Link> links) {
        static Shape of(List<Snapshot.Node> nodes) {
            List<Link> links = new ArrayList<>();
            for (int from = 0; from < nodes.size(); from++) {
                List<Integer> targets =
                        nodes.get(from).successors().stream().distinct().toList();
                for (int to : targets) {
                    boolean back = nodes.get(to).rank() <= nodes.get(from).rank();
                    links.add(new Link(from, to, back, targets.size() == 2 ? targets.indexOf(to) : -1));
                }
            }
            return new Shape(nodes.size(), links);
        }
    }

    record Link(int from, int to, boolean back, int choice) {}

    PageData.Drawing draw(Shape shape);
}
