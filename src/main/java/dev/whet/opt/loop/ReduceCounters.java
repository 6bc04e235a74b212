package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Dominators;
import dev.whet.analysis.InductionVariable;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.analysis.Relation;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Scalars;
import dev.whet.opt.PassContext;
import dev.whet.opt.Remarks;
import dev.whet.opt.local.Simplifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Strength reduction and test replacement where operations are counted, not timed (Allen, Cocke and Kennedy,
/// "Reduction of Operator Strength", 1981).
///
///     k = 0; do use k * n + j; k += 1 while k < m     =>     p = j; c = m; do use p; c -= 1 while c (p += n)
///
/// A chain of operations on a counter becomes a counter of its own, which steps on the back edge; and a counter that
/// only counts runs down to zero, where a branch needs no comparison. Each change is made only if the first iteration
/// is sure to save what setting up costs.
final class ReduceCounters {
    private static final int MAX_GUARD_DISTANCE = 12;

    private final Loop loop;
    private final Dominators dominators;
    private final PassContext context;
    private final Simplifier simplifier;
    private final List<Edge> exits;
    private final Instruction setUp;
    private final Edge back;

    private ReduceCounters(Loop loop, Edge back, Dominators dominators, PassContext context) {
        this.loop = loop;
        this.back = back;
        this.dominators = dominators;
        this.context = context;
        simplifier = new Simplifier(loop.header().function(), new PassContext(context.costs(), Remarks.NONE));
        exits = loop.exits();
        setUp = LoopEdits.endOfPreheader(loop);
    }

    static void run(Function function, PassContext context) {
        for (Loop loop : Loops.of(function).innermostFirst()) {
            Edge back = loop.backEdge();
            if (back != null && back.isCritical()) {
                back.split();
            }
        }
        Loops loops = LoopEdits.addPreheaders(function);
        for (Loop loop : loops.innermostFirst()) {
            Edge back = loop.backEdge();
            if (back != null) {
                new ReduceCounters(loop, back, Dominators.of(function), context).reduce();
            }
        }
    }

    private void reduce() {
        for (InductionVariable counter : InductionVariable.allOf(loop)) {
            ExitCondition test = countedTest(counter);
            List<List<Instruction>> chains = chainsFrom(counter);
            // A chain of one saves nothing, unless it leaves the counter free to run down.
            boolean frees = test != null && onlyCounts(counter, chains.size());
            for (List<Instruction> chain : chains) {
                if (chain.size() > 1 || frees) {
                    replaceChain(counter, chain);
                }
            }
            if (test != null) {
                replaceTest(counter, test);
            }
        }
    }

    private List<List<Instruction>> chainsFrom(InductionVariable counter) {
        List<List<Instruction>> chains = new ArrayList<>();
        for (Use use : counter.current().uses()) {
            if (!use.user().equals(counter.increment()) && isLinear(use) && runsInEveryIteration(use.block())) {
                List<Instruction> chain = new ArrayList<>(List.of(use.user()));
                for (Use next = onlyUse(use.user());
                        next != null && isLinear(next) && runsInEveryIteration(next.block());
                        next = onlyUse(next.user())) {
                    chain.add(next.user());
                }
                chains.add(chain);
            }
        }
        return chains;
    }

    private static @Nullable Use onlyUse(Instruction instruction) {
        return instruction.result().hasOneUse() ? instruction.result().firstUse() : null;
    }

    private boolean isLinear(Use use) {
        Op op = use.user().op();
        return (op == Op.ADD || op == Op.SUB || op == Op.MUL)
                && !loop.defines(use.user().operand(1 - use.index()));
    }

    private boolean runsInEveryIteration(Block block) {
        for (Edge exit : exits) {
            if (!dominators.dominates(block, exit.source())) {
                return false;
            }
        }
        return loop.contains(block) && dominators.dominates(block, back.source());
    }

    private void replaceChain(InductionVariable counter, List<Instruction> chain) {
        Instruction before = setUp.previous();
        Value link = counter.current();
        Value start = counter.start();
        Value step = counter.step();
        for (Instruction each : chain) {
            boolean onLeft = each.operand(0).equals(link);
            Value other = each.operand(onLeft ? 1 : 0);
            start = onLeft ? prepare(each.op(), start, other) : prepare(each.op(), other, start);
            if (each.op() == Op.MUL) {
                step = prepare(Op.MUL, step, other);
            } else if (each.op() == Op.SUB && !onLeft) {
                step = prepare(Op.SUB, Constant.zero(step.type()), step);
            }
            link = each.result();
        }
        if (keepSetUp(before, chain.size())) {
            context.remarks().applied(chain.getLast(), "replaced this by a counter of its own");
            chain.getLast()
                    .result()
                    .replaceUsesWith(LoopEdits.addVariable(
                                    loop, start, step, back.source().terminator())
                            .current());
            chain.forEach(Instruction::remove);
        }
    }

    /// Computes something in the preheader, for nothing if the rules allow.
    private Value prepare(Op op, Value left, Value right) {
        Instruction made = Builder.before(setUp).emit(op, left.type(), left, right);
        Value simpler = simplifier.simplify(made);
        if (simpler == null) {
            return made.result();
        }
        made.remove();
        return simpler;
    }

    /// Undoes what was prepared after `before`, unless the language can write it within the allowance.
    private boolean keepSetUp(@Nullable Instruction before, int allowance) {
        List<Instruction> made = new ArrayList<>();
        boolean writable = true;
        for (Instruction each = setUp.previous(); each != null && !each.equals(before); each = each.previous()) {
            made.add(each);
            for (Value operand : each.operands()) {
                writable &= !(operand instanceof Constant constant)
                        || context.costs().hasConstant(constant);
            }
        }
        if (writable && made.size() <= allowance) {
            return true;
        }
        made.forEach(Instruction::remove);
        return false;
    }

    /// The loop's last test, if it ends the loop just when the counter's next value, stepping by one, meets the bound.
    private @Nullable ExitCondition countedTest(InductionVariable counter) {
        ExitCondition test = strict(ExitCondition.of(loop));
        if (test == null
                || context.costs().cost(Op.BRANCH, Type.VOID) > 0
                || !(counter.step() instanceof Constant step)) {
            return null;
        }
        Relation stays = test.stays();
        Instruction comparison = test.exit().source().terminator().operand(0).definition();
        boolean approaches = (step.is(1) && stays.op() == Op.SLT) || (step.is(-1) && stays.op() == Op.SGT);
        boolean counted = comparison != null
                && comparison.op().isComparison()
                && stays.left().equals(counter.next())
                && !loop.defines(stays.right())
                && ((approaches && holdsOnEntry(stays.op(), counter.start(), stays.right()))
                        || (stays.op() == Op.NE && (step.is(1) || step.is(-1))));
        return counted ? test : null;
    }

    /// `i >= 1` as `i > 0`.
    private static @Nullable ExitCondition strict(@Nullable ExitCondition test) {
        if (test == null || !(test.stays().right() instanceof Constant bound)) {
            return test;
        }
        Op op = test.stays().op();
        long beyond = bound.low() + (op == Op.SLE ? 1 : -1);
        if ((op != Op.SLE && op != Op.SGE) || beyond != (int) beyond) {
            return test;
        }
        return new ExitCondition(
                new Relation(op == Op.SLE ? Op.SLT : Op.SGT, test.stays().left(), Constant.of(bound.type(), beyond)),
                test.exit());
    }

    private boolean holdsOnEntry(Op op, Value start, Value bound) {
        if (start instanceof Constant first && bound instanceof Constant last) {
            return Scalars.compare(op, first.low(), last.low());
        }
        Block block = setUp.block();
        for (int distance = 0; distance < MAX_GUARD_DISTANCE && block.predecessorCount() > 0; distance++) {
            Relation known = block.predecessorCount() == 1 ? Relation.on(block.inEdge(0)) : null;
            Constant answer = known == null
                    ? null
                    : start instanceof Constant
                            ? known.decide(op.swapped(), bound, start)
                            : known.decide(op, start, bound);
            if (answer != null) {
                return !answer.isZero();
            }
            block = dominators.parent(block);
        }
        return false;
    }

    /// Whether the counter has no uses but its own step, the test, and so many others.
    private boolean onlyCounts(InductionVariable counter, int others) {
        for (Use use : counter.next().uses()) {
            if (use.user().op().isComparison() && !use.user().result().hasOneUse()) {
                return false;
            }
        }
        return counter.current().uses().size() == others + 1
                && counter.next().uses().size() == 2;
    }

    private void replaceTest(InductionVariable counter, ExitCondition test) {
        Block tester = test.exit().source();
        Value remaining = remaining(counter, test.stays().right(), tester);
        if (remaining != null) {
            context.remarks().applied(tester.terminator(), "made the loop end when a counter reaches zero");
            Instruction comparison =
                    requireNonNull(tester.terminator().operand(0).definition());
            tester.terminator().setOperand(0, remaining);
            if (!comparison.result().isUsed()) {
                comparison.remove();
            }
            if (counter.next().hasOneUse() && counter.current().hasOneUse()) {
                requireNonNull(counter.current().definition()).remove();
                counter.increment().remove();
            }
            if (tester.outEdge(0).equals(test.exit())) {
                tester.swapSuccessors();
            }
        }
    }

    /// A value that is zero just when the loop ends.
    private @Nullable Value remaining(InductionVariable counter, Value bound, Block tester) {
        if (bound.equals(Constant.zero(bound.type()))) {
            return counter.next();
        }
        if (bound.equals(counter.step())) {
            return counter.current();
        }
        if (!onlyCounts(counter, 0)) {
            return null;
        }
        Instruction before = setUp.previous();
        Value trips = counter.step() instanceof Constant step && step.is(1)
                ? prepare(Op.SUB, bound, counter.start())
                : prepare(Op.SUB, counter.start(), bound);
        return (!(trips instanceof Constant known) || context.costs().hasConstant(known))
                        && keepSetUp(before, runsInEveryIteration(tester) ? 1 : 0)
                ? LoopEdits.addVariable(loop, trips, Constant.of(trips.type(), -1), tester.terminator())
                        .next()
                : null;
    }
}
