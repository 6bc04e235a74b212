package dev.whet.opt.motion;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.BlockOrder;
import dev.whet.analysis.dataflow.Dataflow;
import dev.whet.analysis.dataflow.Dataflow.Direction;
import dev.whet.analysis.dataflow.Dataflow.Meet;
import dev.whet.analysis.dataflow.Dataflow.Solution;
import dev.whet.analysis.dataflow.Expression;
import dev.whet.analysis.dataflow.Expression.Run;
import dev.whet.analysis.dataflow.ExpressionFlow;
import dev.whet.analysis.dataflow.ExpressionFlow.Site;
import dev.whet.analysis.dataflow.Expressions;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.opt.Remarks;
import dev.whet.opt.SsaRepair;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Collects a pass's decisions about expressions, and then carries them out. Each expression gets one temporary: added
/// evaluations write it, redundant ones become copies of it, and the others write it only if it will be read.
final class Rewrite {
    /// How far past its assignment a temporary's reads are looked for.
    private static final int MAX_TEMPORARY_SPAN = 16;

    /// An evaluation to add on `edge`, or else at the end of `block`.
    private record Insertion(Block block, @Nullable Edge edge) {}

    private final Function function;
    private final Expressions expressions;
    private final List<Expression> all;
    private final BlockOrder order;
    private final Remarks remarks;
    private final boolean guarded;
    private final Set<Run> redundant = new HashSet<>();
    private final Set<Run> saved = new HashSet<>();
    private final IdentityHashMap<Expression, List<Insertion>> insertions = new IdentityHashMap<>();
    private final Map<Edge, Block> splits = new HashMap<>();
    /// The divisions that stay behind only to fail.
    private final Set<Instruction> failures = new HashSet<>();
    private final Layout layout;

    /// @param guarded whether divisions have been moved with no regard for their errors
    Rewrite(Function function, Expressions expressions, Remarks remarks, boolean guarded) {
        this.function = function;
        this.expressions = expressions;
        this.remarks = remarks;
        this.guarded = guarded;
        all = expressions.all();
        order = BlockOrder.of(function);
        layout = new Layout(function);
    }

    /// Whether a value might reach an evaluation from another block, or from an earlier run of the same one.
    boolean mayBeRedundant(Expression expression) {
        boolean wanted = false;
        boolean offered = false;
        for (Run run : expression.runs()) {
            wanted |= run.isUpwardExposed();
            offered |= run.isDownwardExposed();
        }
        return wanted
                && offered
                && (expression.runs().size() > 1
                        || order.mayRepeat(expression.model().block()));
    }

    List<List<Expression>> batches(Predicate<Expression> chosen) {
        List<List<Expression>> batches = new ArrayList<>();
        for (Expression expression : all) {
            if (chosen.test(expression)) {
                if (batches.isEmpty() || batches.getLast().size() == Dataflow.BATCH) {
                    batches.add(new ArrayList<>());
                }
                batches.getLast().add(expression);
            }
        }
        return batches;
    }

    void insert(List<Expression> batch, long bits, Block block, @Nullable Edge edge) {
        for (long rest = bits; rest != 0 && Long.numberOfTrailingZeros(rest) < batch.size(); rest &= rest - 1) {
            insertions
                    .computeIfAbsent(batch.get(Long.numberOfTrailingZeros(rest)), _ -> new ArrayList<>())
                    .add(new Insertion(block, edge));
        }
    }

    /// Decides which evaluations go, and from the temporaries' liveness, which must leave their value behind.
    ///
    /// @param held by node, the temporaries that will be valid at the start of the block
    /// @param fresh by node, the temporaries that will be written between its end and any read
    void reuse(ExpressionFlow flow, IntToLongFunction held, IntToLongFunction fresh) {
        long[] read = new long[flow.graph().size()];
        for (Site site : flow.sites()) {
            if (site.run().isUpwardExposed() && (held.applyAsLong(site.node()) & site.bit()) != 0) {
                redundant.add(site.run());
                read[site.node()] |= site.bit();
            }
        }
        Solution live = new Dataflow(
                        Direction.BACKWARD,
                        Meet.UNION,
                        Dataflow.NONE,
                        (node, out) -> read[node] | (out & flow.untouched(node) & ~fresh.applyAsLong(node)))
                .solve(flow.graph());
        for (Site site : flow.sites()) {
            if (site.run().isDownwardExposed() && (live.out(site.node()) & site.bit()) != 0) {
                saved.add(site.run());
            }
        }
    }

    void apply() {
        // Temporaries are chosen first, while the code is still as it was analysed.
        List<Expression> changed = new ArrayList<>();
        List<Register> temporaries = new ArrayList<>();
        for (Expression expression : all) {
            if (hasRedundancy(expression)) {
                changed.add(expression);
                temporaries.add(temporaryFor(expression));
            }
        }
        List<Instruction> toGuard = new ArrayList<>();
        for (int i = 0; i < changed.size(); i++) {
            addEvaluations(changed.get(i), temporaries.get(i), toGuard);
        }
        for (int i = 0; i < changed.size(); i++) {
            for (Run run : changed.get(i).runs()) {
                rewrite(run, temporaries.get(i), toGuard);
            }
        }
        toGuard.forEach(this::guard);
        layout.apply();
        if (function.isSsa() && !changed.isEmpty()) {
            SsaRepair.run(function);
        }
    }

    private boolean hasRedundancy(Expression expression) {
        for (Run run : expression.runs()) {
            if (run.evaluations().size() > 1 || redundant.contains(run)) {
                return true;
            }
        }
        return false;
    }

    /// One of the program's own temporaries if possible, and else a new one.
    private Register temporaryFor(Expression expression) {
        for (Run run : expression.runs()) {
            Instruction evaluation = run.evaluations().getFirst();
            if (!function.isSsa() && expressions.isAssignedOnce(evaluation.result()) && isReadOnlyAtOnce(evaluation)) {
                return evaluation.result();
            }
        }
        return function.newRegister(expression.model().type());
    }

    /// Whether every read of the result follows in the same block, while the expression still has the same value.
    private static boolean isReadOnlyAtOnce(Instruction evaluation) {
        Register result = evaluation.result();
        Set<Instruction> following = new HashSet<>();
        List<Value> operands = List.of(evaluation.operands());
        Instruction instruction = evaluation.next();
        while (instruction != null && following.size() < MAX_TEMPORARY_SPAN) {
            following.add(instruction);
            instruction =
                    instruction.hasResult() && operands.contains(instruction.result()) ? null : instruction.next();
        }
        for (Use use = result.firstUse(); use != null; use = use.next()) {
            if (!following.contains(use.user())) {
                return false;
            }
        }
        return true;
    }

    private void addEvaluations(Expression expression, Register temporary, List<Instruction> toGuard) {
        Instruction model = expression.model();
        Map<Block, Integer> positions = new HashMap<>();
        for (Run run : model.mayTrap() ? expression.runs() : List.<Run>of()) {
            positions.putIfAbsent(run.block(), run.evaluations().getFirst().position());
        }
        for (Insertion insertion : insertions.getOrDefault(expression, List.of())) {
            Block block = insertion.edge == null || insertion.block.successorCount() == 1
                    ? insertion.block
                    : splits.computeIfAbsent(insertion.edge, layout::split);
            Instruction added = model.copy(temporary, model.operands());
            if (model.mayTrap() && !guarded) {
                added.setPosition(positionOfNext(insertion, positions));
            }
            added.moveBefore(block.terminator());
            remarks.applied(added, "evaluated this earlier, so that a later evaluation can go");
            if (guarded) {
                toGuard.add(added);
            }
        }
    }

    /// The position of an evaluation that the inserted one stands for, since an error there must name its line.
    private static int positionOfNext(Insertion insertion, Map<Block, Integer> positions) {
        Block block = insertion.edge == null ? insertion.block : insertion.edge.target();
        // What may trap is down-safe only if every path meets it before that path ends or repeats.
        while (!positions.containsKey(block)) {
            block = block.successor(0);
        }
        return positions.get(block);
    }

    private void rewrite(Run run, Register temporary, List<Instruction> toGuard) {
        Instruction first = run.evaluations().getFirst();
        if (redundant.contains(run)) {
            if (guarded) {
                Instruction failure = first.copy(temporary, first.operands());
                failure.moveBefore(first);
                failures.add(failure);
                toGuard.add(failure);
            }
            readFrom(temporary, first);
        } else if ((saved.contains(run) || run.evaluations().size() > 1)
                && !first.result().equals(temporary)) {
            Register result = first.result();
            first.setResult(temporary);
            Builder builder = Builder.before(requireNonNull(first.next()));
            builder.setPosition(first.position());
            builder.assign(result, temporary);
        }
        for (int i = 1; i < run.evaluations().size(); i++) {
            readFrom(temporary, run.evaluations().get(i));
        }
    }

    private void readFrom(Register temporary, Instruction evaluation) {
        remarks.applied(evaluation, "reused an earlier evaluation");
        if (evaluation.result().equals(temporary)) {
            evaluation.remove();
        } else {
            evaluation.become(Op.COPY, temporary);
        }
    }

    /// Makes a moved division run only if it cannot fail, and the one left in its place only if it must.
    private void guard(Instruction division) {
        Block head = division.block();
        Block arm = head.splitBefore(division);
        Block rest = arm.splitBefore(requireNonNull(division.next()));
        new Builder(arm).jump(rest);
        Builder builder = new Builder(head);
        builder.setPosition(division.position());
        if (failures.contains(division)) {
            builder.branch(division.operand(1), rest, arm);
            division.setOperand(1, Constant.i32(0));
        } else {
            builder.branch(division.operand(1), arm, rest);
        }
        layout.placeAfter(head, arm);
        layout.placeAfter(arm, rest);
    }
}
