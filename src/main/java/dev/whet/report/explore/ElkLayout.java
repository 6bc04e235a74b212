package dev.whet.report.explore;

import dev.whet.report.explore.GraphLayout.Shape;
import dev.whet.report.explore.PageData.Arrow;
import dev.whet.report.explore.PageData.Box;
import dev.whet.report.explore.PageData.Drawing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkBendPoint;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/// Lays out a control-flow graph from top to bottom, with the Eclipse Layout Kernel's layered algorithm.
/// [LayoutLibrary] loads it, so it can use only what is public in its package.
public final class ElkLayout implements GraphLayout {
    private static final double BOX_WIDTH = 104;
    private static final double BOX_HEIGHT = 38;

    @Override
    public Drawing draw(Shape shape) {
        ElkNode graph = newGraph();
        List<ElkNode> nodes = new ArrayList<>();
        for (int i = 0; i < shape.blocks(); i++) {
            nodes.add(ElkGraphUtil.createNode(graph));
            nodes.getLast().setDimensions(BOX_WIDTH, BOX_HEIGHT);
        }
        // Back edges go in reversed, so that a loop's header is always drawn above its body.
        List<ElkEdge> edges = new ArrayList<>();
        for (Link link : shape.links()) {
            edges.add(ElkGraphUtil.createSimpleEdge(
                    nodes.get(link.back() ? link.to() : link.from()),
                    nodes.get(link.back() ? link.from() : link.to())));
        }
        new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());

        List<Box> boxes = nodes.stream()
                .map(node -> new Box(
                        round(node.getX()), round(node.getY()), round(node.getWidth()), round(node.getHeight())))
                .toList();
        List<Arrow> arrows = IntStream.range(0, edges.size())
                .mapToObj(i -> arrow(shape.links().get(i), edges.get(i)))
                .toList();
        return new Drawing(round(graph.getWidth()), round(graph.getHeight()), boxes, arrows);
    }

    private static ElkNode newGraph() {
        // This registers the types of the options' default values.
        LayoutMetaDataService.getInstance(ElkLayout.class.getClassLoader());
        ElkNode graph = ElkGraphUtil.createGraph();
        graph.setProperty(LayeredOptions.DIRECTION, Direction.DOWN);
        graph.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.BRANDES_KOEPF);
        graph.setProperty(LayeredOptions.THOROUGHNESS, 3);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 22.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 12.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 6.0);
        graph.setProperty(LayeredOptions.SPACING_NODE_SELF_LOOP, 14.0);
        return graph;
    }

    private static Arrow arrow(Link link, ElkEdge edge) {
        ElkEdgeSection route = edge.getSections().getFirst();
        List<List<Integer>> points = new ArrayList<>(List.of(point(route.getStartX(), route.getStartY())));
        for (ElkBendPoint bend : route.getBendPoints()) points.add(point(bend.getX(), bend.getY()));
        points.add(point(route.getEndX(), route.getEndY()));
        return new Arrow(link.from(), link.to(), link.back(), link.choice(), link.back() ? points.reversed() : points);
    }

    private static List<Integer> point(double x, double y) {
        return List.of(round(x), round(y));
    }

    private static int round(double coordinate) {
        return (int) Math.round(coordinate);
    }
}
