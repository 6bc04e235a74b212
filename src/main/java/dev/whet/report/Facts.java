package dev.whet.report;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.BlockOrder;
import dev.whet.analysis.Dominators;
import dev.whet.analysis.EvaluationCosts;
import dev.whet.analysis.Liveness;
import dev.whet.analysis.dataflow.Dataflow;
import dev.whet.analysis.dataflow.Dataflow.Solution;
import dev.whet.analysis.dataflow.Expression;
import dev.whet.analysis.dataflow.ExpressionFlow;
import dev.whet.analysis.dataflow.Expressions;
import dev.whet.analysis.dataflow.FlowGraph;
import dev.whet.analysis.dataflow.RegisterFlow;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.pipeline.Language;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Runs analyses on one function, and puts what they find into words.
final class Facts {
    /// For each reachable block in text order, named sets such as `in` and `out`.
    record Sheet(Map<Block, Map<String, List<String>>> rows) {}

    /// @param steps the solver's first guess and each iteration, if they were asked for
    record Finding(Analysis analysis, List<Sheet> steps, Sheet result) {}

    /// The solver's progress on up to 64 facts, and further sets that follow from its answer.
    private record Batch(List<String> names, List<Solution> steps, Map<String, IntToLongFunction> derived) {}

    private final Function function;
    private final Notation notation;
    private final EvaluationCosts costs;
    private final boolean withSteps;
    private final FlowGraph graph;
    private final BlockOrder order;
    private final List<Block> blocks;

    Facts(Function function, Notation notation, EvaluationCosts costs, boolean withSteps) {
        this.function = function;
        this.notation = notation;
        this.costs = costs;
        this.withSteps = withSteps;
        graph = FlowGraph.of(function);
        order = BlockOrder.of(function);
        blocks = function.blocks().stream()
                .filter(block -> order.position(block) >= 0)
                .toList();
    }

    /// The costs that say which operations of a language are expressions.
    static EvaluationCosts costsOf(Language language) {
        return language == Language.TAC ? EvaluationCosts.TAC : EvaluationCosts.MIL;
    }

    Finding find(Analysis analysis) {
        return switch (analysis) {
            case CFG -> new Finding(analysis, List.of(), sheet(this::neighbours));
            case DOMINATORS -> new Finding(analysis, List.of(), dominators());
            case LIVE -> merge(analysis, live());
            case REACHING -> merge(analysis, reaching());
            default -> merge(analysis, aboutExpressions(analysis));
        };
    }

    private Sheet sheet(java.util.function.Function<Block, Map<String, List<String>>> row) {
        Map<Block, Map<String, List<String>>> rows = new LinkedHashMap<>();
        blocks.forEach(block -> rows.put(block, row.apply(block)));
        return new Sheet(rows);
    }

    private Map<String, List<String>> neighbours(Block block) {
        Map<String, List<String>> row = new LinkedHashMap<>();
        row.put("predecessors", names(block.predecessorCount(), block::predecessor));
        row.put("successors", names(block.successorCount(), block::successor));
        return row;
    }

    private List<String> names(int count, IntFunction<Block> neighbour) {
        return IntStream.range(0, count)
                .mapToObj(neighbour)
                .filter(block -> order.position(block) >= 0)
                .distinct()
                .sorted(Comparator.comparingInt(Block::id))
                .map(notation::of)
                .toList();
    }

    private Sheet dominators() {
        Dominators tree = Dominators.of(function);
        Map<Block, List<Block>> children = blocks.stream().skip(1).collect(Collectors.groupingBy(tree::parent));
        return sheet(block -> {
            Map<String, List<String>> row = new LinkedHashMap<>();
            row.put("parent", block.id() == 0 ? List.of() : List.of(notation.of(tree.parent(block))));
            row.put(
                    "children",
                    children.getOrDefault(block, List.of()).stream()
                            .map(notation::of)
                            .toList());
            return row;
        });
    }

    private static <T> List<List<T>> inBatches(List<T> facts) {
        List<List<T>> batches = new ArrayList<>();
        for (int from = 0; from == 0 || from < facts.size(); from += Dataflow.BATCH) {
            batches.add(facts.subList(from, Math.min(facts.size(), from + Dataflow.BATCH)));
        }
        return batches;
    }

    private Batch solve(Dataflow problem, List<String> names, Map<String, IntToLongFunction> derived) {
        return new Batch(names, withSteps ? problem.steps(graph) : List.of(problem.solve(graph)), derived);
    }

    /// Only registers that are live somewhere are worth a bit.
    private List<Batch> live() {
        Liveness liveness = Liveness.of(function);
        List<Register> registers = blocks.stream()
                .flatMapToInt(block -> IntStream.concat(
                        IntStream.of(liveness.in(block).toArray()),
                        IntStream.of(liveness.out(block).toArray())))
                .distinct()
                .sorted()
                .mapToObj(liveness::register)
                .toList();
        return inBatches(registers).stream()
                .map(batch -> solve(
                        RegisterFlow.live(graph, batch),
                        batch.stream().map(notation::of).toList(),
                        Map.of()))
                .toList();
    }

    /// A temporary that the source does not name and that one instruction reads is left out.
    private List<Batch> reaching() {
        Map<Instruction, String> definitions = new LinkedHashMap<>();
        for (Block block : blocks) {
            int place = 0;
            for (Instruction each = block.first(); each != null; each = each.next()) {
                boolean hidden = each.hasResult()
                        && each.result().name() == null
                        && each.result().hasOneUse();
                place += hidden || (each.isOrdered() && costs == EvaluationCosts.TAC) ? 0 : 1;
                if (each.hasResult() && !hidden) definitions.put(each, notation.definition(each, place));
            }
        }
        return inBatches(List.copyOf(definitions.keySet())).stream()
                .map(batch -> solve(
                        RegisterFlow.reaching(graph, batch),
                        batch.stream()
                                .map(each -> requireNonNull(definitions.get(each)))
                                .toList(),
                        Map.of()))
                .toList();
    }

    private List<Batch> aboutExpressions(Analysis analysis) {
        Expressions expressions = Expressions.asWritten(function, costs);
        List<Batch> batches = new ArrayList<>();
        for (List<Expression> batch : inBatches(expressions.all())) {
            List<String> names = batch.stream()
                    .map(each -> notation.expression(each.model()))
                    .toList();
            batches.add(aboutExpressions(analysis, expressions.everywhere(batch), names));
        }
        return batches;
    }

    private Batch aboutExpressions(Analysis analysis, ExpressionFlow flow, List<String> names) {
        if (analysis == Analysis.AVAILABLE) return solve(flow.available(), names, Map.of());
        if (analysis == Analysis.DOWN_SAFE) return solve(flow.downSafe(), names, Map.of());
        Solution safe = flow.downSafe().solve(graph);
        Solution earliest = flow.earliest(safe).solve(graph);
        if (analysis == Analysis.EARLIEST) {
            return solve(flow.earliest(safe), names, Map.of("earliest", node -> earliest.in(node) & safe.in(node)));
        }
        Solution delayed = flow.delayed(safe, earliest).solve(graph);
        Map<String, IntToLongFunction> derived = new LinkedHashMap<>();
        derived.put("latest", node -> delayed.in(node) & flow.anticipated(node));
        derived.put(
                "insert",
                node -> IntStream.range(0, graph.block(node).successorCount())
                        .mapToLong(edge -> flow.latestOnEdge(node, edge, safe, delayed))
                        .reduce(0, (first, second) -> first | second));
        derived.put("delete", node -> ~delayed.in(node) & flow.anticipated(node));
        return solve(flow.delayed(safe, earliest), names, derived);
    }

    /// Batches are independent, so one that has reached its fixed point just stays there.
    private Finding merge(Analysis analysis, List<Batch> batches) {
        int count = batches.stream().mapToInt(batch -> batch.steps.size()).max().orElse(1);
        List<Sheet> steps = IntStream.range(0, withSteps ? count : 0)
                .mapToObj(step -> sheet(block -> row(batches, block, step, false)))
                .toList();
        return new Finding(analysis, steps, sheet(block -> row(batches, block, count - 1, true)));
    }

    private Map<String, List<String>> row(List<Batch> batches, Block block, int step, boolean isAnswer) {
        int node = order.position(block);
        Map<String, List<String>> row = new LinkedHashMap<>();
        for (Batch batch : batches) {
            Solution state = batch.steps.get(Math.min(step, batch.steps.size() - 1));
            add(row, "in", state.in(node), batch.names);
            add(row, "out", state.out(node), batch.names);
            if (isAnswer)
                batch.derived.forEach((column, facts) -> add(row, column, facts.applyAsLong(node), batch.names));
        }
        return row;
    }

    private static void add(Map<String, List<String>> row, String column, long facts, List<String> names) {
        List<String> set = row.computeIfAbsent(column, _ -> new ArrayList<>());
        for (int bit = 0; bit < names.size(); bit++) {
            if ((facts >>> bit & 1) != 0) set.add(names.get(bit));
        }
    }
}
