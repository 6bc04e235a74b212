package dev.whet.opt.global;

import dev.whet.analysis.Heat;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Cases;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns a chain of branches that test one integer against constants, and share a target, into a single branch.
///
///     c >= '0' && c <= '9'     =>     c - '0' < 10, unsigned
///     c == ' ' || c == '\t' || c == '\n'     =>     a switch, which the back end makes a bit test
///
/// The later blocks hold nothing but their tests, and the edges to the shared target give its phis the same values.
public final class MergeTests implements Pass {
    private static final int SHORTEST_BIT_TEST = 3;

    /// A block's test, the edge to the shared target that it takes when the test holds, and its other edge.
    private record Link(ValueTest test, Edge shared, Edge onward) {}

    @Override
    public void run(Function function, PassContext context) {
        if (!context.costs().supports(Op.ULT, Type.I32) || !context.costs().supports(Op.SWITCH, Type.I32)) {
            return;
        }
        boolean changed = false;
        // Ranges go first, so that `a && b || c && d` has become a chain by the time that sets are looked for.
        for (Block block : function.reversePostorder()) {
            while (mergeRange(block, 0) || mergeRange(block, 1)) {
                context.remarks().applied(block.terminator(), "merged two tests into one range check");
                changed = true;
            }
        }
        for (Block block : function.reversePostorder()) {
            if (mergeSet(block, 0) || mergeSet(block, 1)) {
                context.remarks().applied(block.terminator(), "merged a chain of tests into a switch");
                changed = true;
            }
        }
        if (changed) {
            SimplifyControlFlow.simplify(function);
        }
    }

    private static boolean mergeRange(Block head, int side) {
        Link first = link(head, side);
        Link second = first == null ? null : following(first);
        if (first == null || second == null) {
            return false;
        }
        ValueTest either = first.test().or(second.test());
        if (either == null) {
            return false;
        }
        Instruction branch = head.terminator();
        branch.setOperand(0, (side == 0 ? either : either.negated()).emit(Builder.before(branch)));
        bypass(List.of(first, second));
        return true;
    }

    private static boolean mergeSet(Block head, int side) {
        List<Link> chain = new ArrayList<>();
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (Link link = link(head, side); link != null && isShort(link.test()); link = following(link)) {
            least = Math.min(least, link.test().first());
            greatest = Math.max(greatest, link.test().first() + link.test().span());
            if (Long.compareUnsigned(greatest - least, Long.SIZE) >= 0) {
                break;
            }
            chain.add(link);
        }
        if (chain.size() < SHORTEST_BIT_TEST) {
            return false;
        }
        if (side == 0) {
            head.swapSuccessors();
        }
        Instruction branch = head.terminator();
        Value value = chain.getFirst().test().value();
        branch.become(
                Op.SWITCH, Builder.before(branch).resize(value, value.type() == Type.I64 ? Type.I64 : Type.I32, true));
        branch.setDetail(cases(chain));
        bypass(chain);
        return true;
    }

    /// Whether the range is short, and does not wrap when it is read as signed.
    private static boolean isShort(ValueTest test) {
        return Long.compareUnsigned(test.span(), Long.SIZE) < 0
                && test.first() <= (test.value().type().mask() >>> 1) - test.span();
    }

    private static Cases cases(List<Link> chain) {
        List<Link> sorted = new ArrayList<>(chain);
        sorted.sort(Comparator.comparingLong(link -> link.test().first()));
        List<Cases.Case> cases = new ArrayList<>();
        for (Link link : sorted) {
            long low = link.test().first();
            long high = low + link.test().span();
            if (!cases.isEmpty() && cases.getLast().high() >= low) {
                Cases.Case overlapped = cases.removeLast();
                low = overlapped.low();
                high = Math.max(high, overlapped.high());
            }
            cases.add(new Cases.Case(low, high, 1));
        }
        return new Cases(cases);
    }

    private static @Nullable Link link(Block block, int side) {
        ValueTest test = ValueTest.of(block.terminator(), side);
        if (test == null || block.outEdge(0).isUnlikely() || block.outEdge(1).isUnlikely()) {
            return null;
        }
        return new Link(test, block.outEdge(side), block.outEdge(1 - side));
    }

    private static @Nullable Link following(Link link) {
        Block block = link.onward().target();
        if (block.predecessorCount() != 1 || block.successorCount() != 2 || !holdsOnlyATest(block)) {
            return null;
        }
        int side = SimplifyControlFlow.areInterchangeable(link.shared(), block.outEdge(0)) ? 0 : 1;
        Link next =
                SimplifyControlFlow.areInterchangeable(link.shared(), block.outEdge(side)) ? link(block, side) : null;
        return next != null && next.test().value().equals(link.test().value()) ? next : null;
    }

    /// Whether all that the block computes is for its own use, and cheap enough to be part of a test.
    private static boolean holdsOnlyATest(Block block) {
        int count = 0;
        for (Instruction at = block.terminator().previous(); at != null; at = at.previous()) {
            Use use = at.op().isPure() ? at.result().firstUse() : null;
            boolean isLocal = use == null || (use.next() == null && use.user().block() == block);
            if (!at.op().isPure() || !isLocal || ++count > 4) {
                return false;
            }
        }
        return true;
    }

    /// Leads the first block's onward edge to where the last one's goes, and cuts off the blocks between.
    private static void bypass(List<Link> chain) {
        reweigh(chain);
        chain.getFirst().onward().redirectLike(chain.getLast().onward());
        for (Link link : chain.subList(1, chain.size())) {
            Block block = link.shared().source();
            block.removeSuccessors();
            block.terminator().become(Op.UNREACHABLE);
        }
    }

    /// The merged branch goes onward only when each of the chain's would have.
    private static void reweigh(List<Link> chain) {
        double shared = 0;
        double onward = 1;
        for (Link link : chain) {
            double total = link.shared().weight() + link.onward().weight();
            if (total == 0) {
                return;
            }
            shared += onward * link.shared().weight() / total;
            onward *= link.onward().weight() / total;
        }
        chain.getFirst().shared().setWeight(Heat.weight(shared));
        chain.getFirst().onward().setWeight(Heat.weight(onward));
    }
}
