package dev.whet.opt.global;

import dev.whet.analysis.CostModel;
import dev.whet.analysis.Heat;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.global.Diamond.Twins;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// If-conversion: replaces a short two-way choice between values by `select`s (Allen and others, "Conversion of
/// Control Dependence to Data Dependence", 1983).
///
///     if c: x = a + 1 else: x = b     =>     t = a + 1; x = select c, t, b
///
/// Both arms then always run, so they must be pure and unable to trap, and cheaper than the cost model's price of a
/// branch. Where each arm has one access through the same pointer, a single access does what the chosen one would have.
/// A branch that is known to be lopsided stays, since it predicts well, unless it may be all that keeps a loop from
/// being vectorized.
public final class ConvertBranches implements Pass {
    private static final int TOO_DEAR = 1 << 20;
    private static final int MAX_ARM_LENGTH = 16;
    private static final int MAX_SEARCH = 6;
    private static final float LOPSIDED = 0.03f;

    @Override
    public void run(Function function, PassContext context) {
        boolean changed = false;
        BitSet inArrayLoops = Heat.isMeasured(function) ? blocksOfArrayLoops(function) : new BitSet();
        // Inner choices go first, so that nested ones collapse from the inside.
        for (Block block : function.reversePostorder().reversed()) {
            Diamond diamond = Diamond.at(block);
            changed |= diamond != null
                    && (inArrayLoops.get(block.id()) || !isLopsided(block))
                    && convert(diamond, context);
        }
        if (changed) {
            SimplifyControlFlow.simplify(function);
        }
    }

    /// The blocks of the innermost loops that store, call nothing and have one way out.
    private static BitSet blocksOfArrayLoops(Function function) {
        BitSet ids = new BitSet();
        for (Loop loop : Loops.of(function).innermostFirst()) {
            if (loop.isInnermost() && isArrayLoop(loop)) {
                loop.blocks().forEach(block -> ids.set(block.id()));
            }
        }
        return ids;
    }

    private static boolean isArrayLoop(Loop loop) {
        int exits = 0;
        boolean stores = false;
        for (Block block : loop.blocks()) {
            for (int i = 0; i < block.successorCount(); i++) {
                exits += loop.contains(block.successor(i)) ? 0 : 1;
            }
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.op() == Op.CALL || instruction.op() == Op.SWITCH) {
                    return false;
                }
                stores |= instruction.op() == Op.STORE;
            }
        }
        return stores && exits == 1;
    }

    private static boolean isLopsided(Block head) {
        Edge first = head.outEdge(0);
        Edge second = head.outEdge(1);
        return first.isUnlikely()
                || second.isUnlikely()
                || Math.min(first.weight(), second.weight()) < LOPSIDED * (first.weight() + second.weight());
    }

    private static boolean convert(Diamond diamond, PassContext context) {
        List<Instruction> first = diamond.arm(diamond.ifTrue(), MAX_ARM_LENGTH);
        List<Instruction> second = diamond.arm(diamond.ifFalse(), MAX_ARM_LENGTH);
        if (first == null || second == null) {
            return false;
        }
        CostModel costs = context.costs();
        Twins twins = Diamond.twins(first, second);
        int cost = armCost(first, twins, costs) + armCost(second, twins, costs) + phiCost(diamond, costs);
        if (twins != null && twins.first().op() == Op.STORE) {
            cost += selectCost(diamond, twins.first().operand(1), twins.second().operand(1), costs);
        }
        if (cost > costs.speculationBudget()) {
            return false;
        }
        Instruction branch = diamond.head().terminator();
        context.remarks().applied(branch, "replaced a branch by a select");
        hoistArms(branch, first, second, twins);
        selectPhis(diamond, branch);
        bypassArms(diamond);
        return true;
    }

    private static int armCost(List<Instruction> arm, @Nullable Twins twins, CostModel costs) {
        int cost = 0;
        for (Instruction instruction : arm) {
            if (twins != null && (instruction.equals(twins.first()) || instruction.equals(twins.second()))) {
                continue;
            }
            if (!instruction.op().isPure()
                    || instruction.mayTrap()
                    || !costs.supports(instruction.op(), instruction.type())) {
                return TOO_DEAR;
            }
            cost += costs.cost(instruction.op(), instruction.type());
        }
        return cost;
    }

    private static int phiCost(Diamond diamond, CostModel costs) {
        int cost = 0;
        for (Instruction phi = diamond.join().first();
                phi != null && phi.isPhi() && cost < TOO_DEAR;
                phi = phi.next()) {
            Value first = diamond.ifTrue().carry(phi.result());
            Value second = diamond.ifFalse().carry(phi.result());
            boolean setsState = (first instanceof Constant || second instanceof Constant) && feedsSwitch(phi, 0);
            cost += setsState ? TOO_DEAR : selectCost(diamond, first, second, costs);
        }
        return cost;
    }

    /// A select would hide the choice from [ThreadStates], and the switch would only have to branch on it again.
    private static boolean feedsSwitch(Instruction phi, int depth) {
        int tried = 0;
        for (Use use = phi.result().firstUse(); use != null && tried++ < MAX_SEARCH; use = use.next()) {
            Instruction user = use.user();
            if (user.op() == Op.SWITCH || (user.isPhi() && depth < MAX_SEARCH / 2 && feedsSwitch(user, depth + 1))) {
                return true;
            }
        }
        return false;
    }

    private static int selectCost(Diamond diamond, Value first, Value second, CostModel costs) {
        if (first.equals(second)) {
            return 0;
        }
        Instruction test = diamond.head().terminator().operand(0).definition();
        // A comparison of the same type gives a mask, or a minimum or maximum, even where there is no general select.
        boolean masks = test != null
                && test.op().isComparison()
                && test.operand(0).type() == first.type()
                && costs.selectsByMask(first.type());
        return masks || costs.supports(Op.SELECT, first.type()) ? costs.cost(Op.SELECT, first.type()) : TOO_DEAR;
    }

    /// Moves up what precedes the twins in both arms, then one access for the two, then the rest.
    private static void hoistArms(
            Instruction branch, List<Instruction> first, List<Instruction> second, @Nullable Twins twins) {
        int firstSplit = twins == null ? 0 : first.indexOf(twins.first());
        int secondSplit = twins == null ? 0 : second.indexOf(twins.second());
        hoist(first.subList(0, firstSplit), branch);
        hoist(second.subList(0, secondSplit), branch);
        if (twins != null) {
            unite(twins.first(), twins.second(), branch);
        }
        hoist(first.subList(firstSplit, first.size()), branch);
        hoist(second.subList(secondSplit, second.size()), branch);
    }

    private static void hoist(List<Instruction> instructions, Instruction branch) {
        for (Instruction instruction : instructions) {
            if (instruction.isInBlock()) {
                instruction.moveBefore(branch);
            }
        }
    }

    /// Makes `kept` do for both accesses.
    private static void unite(Instruction kept, Instruction other, Instruction branch) {
        Builder builder = Builder.before(branch);
        Value condition = branch.operand(0);
        kept.setDetail(kept.access().merge(other.access()));
        if (kept.op() == Op.STORE) {
            kept.setOperand(1, builder.select(condition, kept.operand(1), other.operand(1)));
            other.remove();
            return;
        }
        Value offset = builder.select(condition, Constant.i64(kept.immediate()), Constant.i64(other.immediate()));
        kept.setOperand(0, builder.binary(Op.PTRADD, kept.operand(0), offset));
        kept.setImmediate(0);
        other.replaceWith(kept.result());
    }

    /// Gives each phi an operand for the edge that [#bypassArms] adds.
    private static void selectPhis(Diamond diamond, Instruction branch) {
        Builder builder = Builder.before(branch);
        for (Instruction phi = diamond.join().first(); phi != null && phi.isPhi(); phi = phi.next()) {
            Value first = diamond.ifTrue().carry(phi.result());
            Value second = diamond.ifFalse().carry(phi.result());
            phi.addOperand(first.equals(second) ? first : builder.select(branch.operand(0), first, second));
        }
    }

    private static void bypassArms(Diamond diamond) {
        Block head = diamond.head();
        head.addSuccessor(diamond.join());
        head.keepOnlySuccessor(2);
        for (Block arm : List.of(diamond.ifTrue().source(), diamond.ifFalse().source())) {
            if (!arm.equals(head)) {
                arm.removeSuccessors();
                arm.terminator().become(Op.UNREACHABLE);
            }
        }
        SimplifyControlFlow.absorbSuccessors(head, 2 * MAX_ARM_LENGTH);
    }
}
