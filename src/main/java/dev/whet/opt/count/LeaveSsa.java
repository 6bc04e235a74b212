package dev.whet.opt.count;

import dev.whet.analysis.CostModel;
import dev.whet.analysis.Loops;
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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
        layOut(function);
        for (Block block : function.blocks()) {
            tidy(block, context.costs());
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
        List<Register> joined = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
                joined.add(replaceByCopies(phi));
            }
        }
        function.setSsa(false);
        new NameCoalescer(function, List.copyOf(pinned.values()), joined).run();
    }

    /// Reverse postorder, with each loop in one piece and, failing that, the fall-through successor first.
    private static void layOut(Function function) {
        Loops loops = Loops.of(function);
        List<Block> postorder = new ArrayList<>();
        int[] visits = new int[function.blockCount()];
        ArrayDeque<Block> path = new ArrayDeque<>(List.of(function.entry()));
        while (!path.isEmpty()) {
            Block block = path.getFirst();
            int turn = visits[block.id()]++;
            int count = block.successorCount();
            if (turn == count) {
                postorder.add(path.pop());
                continue;
            }
            boolean exitIsSecond = count == 2 && loops.depth(block.successor(0)) > loops.depth(block.successor(1));
            Block successor = block.successor(exitIsSecond ? 1 - turn : turn);
            if (visits[successor.id()] == 0) {
                path.push(successor);
            }
        }
        function.reorderBlocks(postorder.reversed());
    }

    /// Spells things as people do, and puts a branch's own comparison just before it.
    private static void tidy(Block block, CostModel costs) {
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
        if (block.successor(0).id() == block.id() + 1) {
            own.setOpcode(own.op().negated());
            block.swapSuccessors();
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
            boolean fused = end.op() == Op.BRANCH
                    && test != null
                    && test.op().isComparison()
                    && test.result().equals(end.operand(0))
                    && test.result().hasOneUse();
            Builder.before(test != null && fused ? test : end).assign(joined, phi.operand(i));
        }
        phi.become(Op.COPY, joined);
        return joined;
    }
}
