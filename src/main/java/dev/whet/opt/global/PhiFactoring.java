package dev.whet.opt.global;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.BlockOrder;
import dev.whet.analysis.CostModel;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.List;

/// Turns a choice between results of one operation into that operation on a choice of operands, so that it can sink.
///
///     if c: s = a + x else: s = a + y; use s     =>     if c: t = x else: t = y; use a + t
final class PhiFactoring {
    private PhiFactoring() {}

    /// Whether each operand is the same operation, is computed only for the phi, and runs whenever its edge does.
    static boolean isPossible(Instruction phi, BlockOrder order, CostModel costs) {
        Instruction first = phi.operand(0).definition();
        if (first == null || !first.op().isPure() || first.op().mayTrap()) {
            return false;
        }
        for (int i = 0; i < phi.operandCount(); i++) {
            Instruction each = phi.operand(i).definedBy(first.op());
            if (each == null
                    || !each.result().hasOneUse()
                    || order.retreats(phi.block().inEdge(i))
                    || !order.runsAtMostOncePer(phi.block().predecessor(i), each.block())) {
                return false;
            }
            for (Value operand : each.operands()) {
                if (operand.type() != phi.type()
                        || (operand instanceof Constant constant && !costs.hasConstant(constant))) {
                    return false;
                }
            }
        }
        return true;
    }

    static void factor(Instruction phi, Instruction place) {
        List<Instruction> arms = new ArrayList<>();
        for (Value operand : phi.operands()) {
            arms.add(requireNonNull(operand.definition()));
        }
        Instruction first = arms.getFirst();
        Value[] operands = first.operands();
        for (int i = 0; i < operands.length; i++) {
            Instruction choice = phi.block().addPhi(phi.block().function().newRegister(phi.type()));
            boolean varies = false;
            for (Instruction arm : arms) {
                choice.addOperand(arm.operand(i));
                varies |= !arm.operand(i).equals(operands[i]);
            }
            if (varies) {
                operands[i] = choice.result();
            } else {
                choice.remove();
            }
        }
        Register result = phi.result();
        phi.remove();
        Instruction factored = first.copy(result, operands);
        factored.moveBefore(place);
        for (Instruction arm : arms) {
            factored.intersectFlags(arm);
            arm.remove();
        }
    }
}
