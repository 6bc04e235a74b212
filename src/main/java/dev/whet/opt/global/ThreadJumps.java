package dev.whet.opt.global;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Frequencies;
import dev.whet.analysis.Heat;
import dev.whet.analysis.Loops;
import dev.whet.analysis.Relation;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Slot;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Evaluator;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.RegionCopier;
import dev.whet.opt.SsaRepair;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Lets an edge skip a test whose outcome it already determines (Mueller and Whalley, "Avoiding Conditional Branches
/// by Code Replication", 1995).
///
///     if a: ok = 0 else: ok = g(); if ok: f()     =>     if a: skip else: if g(): f()
///
/// The edge gets its own copy of the small block that holds the test, ending in a jump. Loop headers are left alone,
/// since threading through one could give the loop a second entry.
public final class ThreadJumps implements Pass {
    private static final int MAX_COPIED = 6;
    private static final int MAX_ROUNDS = 3;
    private static final int MAX_DEPTH = 3;

    private static final float LEAST_SHARE_LEFT = 0.02f;

    /// In one round. Threading a whole chain of tests makes a ladder, whose dominance frontiers are quadratic.
    private static final int MAX_ROUTES = 1_000;

    /// Edges into `block` that are all bound for the same out-edge.
    private record Route(Block block, int successor, List<Edge> entries) {}

    @Override
    public void run(Function function, PassContext context) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            List<Route> routes = findRoutes(function);
            if (routes.isEmpty()) {
                return;
            }
            if (Heat.isMeasured(function)) {
                discount(routes, Frequencies.of(function));
            }
            for (Route route : routes) {
                Block block = route.block();
                context.remarks().applied(block.terminator(), "skipped this test on a path that decides it");
                requireNonNull(RegionCopier.copy(List.of(block), route.entries())
                                .get(block))
                        .keepOnlySuccessor(route.successor());
            }
            SsaRepair.run(function);
            SimplifyControlFlow.simplify(function);
        }
    }

    /// Takes the flow that will bypass each test out of the weights of its edges.
    private static void discount(List<Route> routes, Frequencies frequencies) {
        float[] bypassing = new float[routes.size()];
        for (int i = 0; i < bypassing.length; i++) {
            Block block = routes.get(i).block();
            for (Edge entry : routes.get(i).entries()) {
                bypassing[i] += frequencies.of(entry) / frequencies.of(block);
            }
        }
        for (int i = 0; i < bypassing.length; i++) {
            Edge edge = routes.get(i).block().outEdge(routes.get(i).successor());
            if (edge.weight() > 0) {
                // Flows are only estimates once a function has been inlined, so the edge is never ruled out.
                float left = edge.weight() - bypassing[i] * edge.weight() / frequencies.probability(edge);
                edge.setWeight(Math.max(left, LEAST_SHARE_LEFT * edge.weight()));
            }
        }
    }

    /// Later blocks come first, so that a copy inherits the edges already threaded out of its original.
    private static List<Route> findRoutes(Function function) {
        List<Route> routes = new ArrayList<>();
        Loops loops = Loops.of(function);
        for (Block block : function.reversePostorder().reversed()) {
            if (routes.size() < MAX_ROUTES
                    && block.predecessorCount() > 1
                    && block.terminator().isConditional()
                    && !loops.isHeader(block)
                    && RegionCopier.size(block) <= MAX_COPIED
                    && RegionCopier.canCopy(block)) {
                addRoutes(block, routes);
            }
        }
        return routes;
    }

    private static void addRoutes(Block block, List<Route> routes) {
        Map<Integer, Route> bySuccessor = new TreeMap<>();
        for (int i = 0; i < block.predecessorCount(); i++) {
            Constant condition = conditionOn(block.inEdge(i));
            if (condition != null) {
                int successor = SimplifyControlFlow.successorFor(block.terminator(), condition);
                bySuccessor
                        .computeIfAbsent(successor, _ -> new Route(block, successor, new ArrayList<>()))
                        .entries()
                        .add(block.inEdge(i));
            }
        }
        routes.addAll(bySuccessor.values());
    }

    private static @Nullable Constant conditionOn(Edge edge) {
        Instruction terminator = edge.target().terminator();
        Constant value = evaluate(terminator.operand(0), edge, 0);
        if (value != null || terminator.op() != Op.BRANCH) {
            return value;
        }
        Relation query = Relation.of(terminator.operand(0), true);
        if (isComputedIn(query.left(), edge.target()) || isComputedIn(query.right(), edge.target())) {
            return null;
        }
        Value left = edge.carry(query.left());
        Value right = edge.carry(query.right());
        if (left instanceof Slot && right instanceof Constant constant && constant.isZero()) {
            return new Relation(Op.NE, left, right).decide(query.op(), left, right);
        }
        return decideFromPath(edge, query.op(), left, right);
    }

    private static boolean isComputedIn(Value value, Block block) {
        Instruction definition = value.definition();
        return definition != null && !definition.isPhi() && definition.block().equals(block);
    }

    /// Asks the branches on the only path that leads to the edge.
    private static @Nullable Constant decideFromPath(Edge last, Op op, Value left, Value right) {
        Edge edge = last;
        for (int depth = 0; depth <= MAX_DEPTH; depth++) {
            Relation known = Relation.on(edge);
            Constant answer = known == null ? null : known.decide(op, left, right);
            if (answer != null || edge.source().predecessorCount() != 1) {
                return answer;
            }
            edge = edge.source().inEdge(0);
        }
        return null;
    }

    /// The constant that a value of the edge's target has when control arrives along the edge.
    private static @Nullable Constant evaluate(Value value, Edge edge, int depth) {
        if (!isComputedIn(value, edge.target())) {
            return edge.carry(value) instanceof Constant constant ? constant : null;
        }
        Instruction definition = requireNonNull(value.definition());
        if (!definition.op().isPure() || depth == MAX_DEPTH) {
            return null;
        }
        Constant[] operands = new Constant[definition.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            Constant operand = evaluate(definition.operand(i), edge, depth + 1);
            if (operand == null) {
                return null;
            }
            operands[i] = operand;
        }
        return Evaluator.evaluate(definition, operands);
    }
}
