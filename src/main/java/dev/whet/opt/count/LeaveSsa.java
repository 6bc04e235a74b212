package dev.whet.opt.count;

import dev.whet.analysis.BlockOrder;
import dev.whet.analysis.CostModel;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.global.SimplifyControlFlow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Takes a function out of SSA, for writing in a language that has no phis, with the user's names wherever they fit.
///
///     loop: i.2 = phi 0, i.3; i.3 = i.2 + 1     =>     i = 0; loop: i = i + 1
///
/// Each phi gets a register of its own, which its predecessors copy into and its block copies out of; that is right on
/// any graph (Sreedhar and others, "Translating Out of Static Single Assignment Form", 1999). [NameCoalescer] then
/// removes the copies that it can.
///
/// A volatile access to a global such as `register.arg0` stands for a variable that other procedures see. It is made to
/// load or store the one register named `arg0`, so that a writer need print nothing for it.
public final class LeaveSsa implements Pass {
    @Override
    public void run(Function function, PassContext context) {
        if (!function.isSsa()) {
            return;
        }
        function.removeUnreachableBlocks();
        Set<Instruction> fused = new HashSet<>();
        for (Block block : function.blocks()) {
            tidy(block, context.costs(), fused);
        }
        Map<Symbol, Register> pinned = new LinkedHashMap<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.isOrdered() && instruction.operand(0) instanceof Address address) {
                    String name = address.symbol().name();
                    pin(
                            instruction,
                            pinned.computeIfAbsent(
                                    address.symbol(),
                                    _ -> function.newRegister(Type.I32, name.substring(name.indexOf('.') + 1))));
                }
            }
        }
        List<Register> joined = replacePhis(function);
        new NameCoalescer(function, List.copyOf(pinned.values()), joined).run();
        SimplifyControlFlow.simplify(function);
        function.reorderBlocks(BlockOrder.of(function).blocks());
        for (Block block : function.blocks()) {
            fallThroughIfPossible(block, fused);
        }
    }

    /// Replaces each phi by copies, and changes no edge. Returns the registers that it adds.
    public static List<Register> replacePhis(Function function) {
        List<Register> joined = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
                joined.add(replaceByCopies(phi));
            }
        }
        function.setSsa(false);
        return joined;
    }

    /// Negates a comparison that only its branch reads, if that saves a jump.
    private static void fallThroughIfPossible(Block block, Set<Instruction> fused) {
        Instruction test = block.terminator().previous();
        if (block.terminator().op() == Op.BRANCH
                && test != null
                && fused.contains(block.terminator())
                && block.successor(0).id() == block.id() + 1) {
            test.setOpcode(test.op().negated());
            block.swapSuccessors();
        }
    }

    /// Spells things as people do, and puts a branch's own comparison just before it.
    private static void tidy(Block block, CostModel costs, Set<Instruction> fused) {
        for (Instruction each = block.first(); each != null; each = each.next()) {
            if (each.op() == Op.ADD && each.operand(1) instanceof Constant step && step.low() < 0) {
                each.become(Op.SUB, each.operand(0), Constant.of(step.type(), -step.low()));
            } else if (each.op() == Op.MUL && each.operand(1) instanceof Constant factor) {
                each.become(Op.MUL, factor, each.operand(0));
            }
        }
        Instruction end = block.terminator();
        Instruction test = end.op() == Op.BRANCH ? end.operand(0).definition() : null;
        if (end.op() == Op.JUMP) {
            end.setPosition(0);
        } else if (test != null && test.op().isIntegerComparison()) {
            boolean isOwn = test.result().hasOneUse() && test.block().equals(block);
            if (isOwn || costs.cost(test.op(), test.type()) == 0) {
                fuse(test, end);
                fused.add(end);
            }
        }
    }

    private static void fuse(Instruction test, Instruction branch) {
        Block block = branch.block();
        Instruction own =
                test.copy(block.function().newRegister(Type.I32, test.result().name()), test.operands());
        own.moveBefore(branch);
        branch.setOperand(0, own.result());
        if (!test.result().isUsed()) {
            test.remove();
        }
    }

    private static void pin(Instruction access, Register pinned) {
        if (access.hasResult()) {
            Register result = access.result();
            access.setResult(pinned);
            if (result.isUsed()) {
                new Instruction(Op.COPY, result, pinned).moveAfter(access);
            }
        } else {
            Builder.before(access).assign(pinned, access.operand(1));
            access.setOperand(1, pinned);
        }
    }

    private static Register replaceByCopies(Instruction phi) {
        Block block = phi.block();
        Register joined = block.function().newRegister(phi.type(), phi.result().name());
        for (int i = 0; i < phi.operandCount(); i++) {
            Instruction end = block.predecessor(i).terminator();
            Instruction test = end.previous();
            boolean adjacent = end.op() == Op.BRANCH
                    && test != null
                    && test.op().isComparison()
                    && test.result().equals(end.operand(0))
                    && test.result().hasOneUse();
            Builder.before(test != null && adjacent ? test : end).assign(joined, phi.operand(i));
        }
        phi.become(Op.COPY, joined);
        return joined;
    }
}
