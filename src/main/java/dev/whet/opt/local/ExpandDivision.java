package dev.whet.opt.local;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.CostModel;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Replaces division and remainder by a constant with multiplication.
///
///     q = udiv x, 10     =>     q = trunc (lshr (mul (zext x), 0xCCCCCCCD), 35)
///
/// [ConstantDivision] says why that is exact. The pass runs late, since its output hides what it computes.
public final class ExpandDivision implements Pass {
    /// What a division must cost to be worth several other operations.
    private static final int LEAST_COST = 6;

    @Override
    public void run(Function function, PassContext context) {
        CostModel costs = context.costs();
        for (Instruction division : divisions(function)) {
            if (division.operand(1) instanceof Constant divisor
                    && !divisor.isZero()
                    && costs.cost(division.op(), division.type()) >= LEAST_COST
                    && costs.supports(Op.UMULH, Type.I64)) {
                context.remarks().applied(division, "divides by %d without a division", divisor.low());
                expand(division, divisor);
            }
        }
    }

    private static List<Instruction> divisions(Function function) {
        List<Instruction> divisions = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                Op op = instruction.op();
                if ((op == Op.SDIV || op == Op.UDIV || isRemainder(op))
                        && instruction.type().bits() <= Long.SIZE) {
                    divisions.add(instruction);
                }
            }
        }
        return divisions;
    }

    private static void expand(Instruction instruction, Constant divisor) {
        Op op = instruction.op();
        Builder builder = Builder.before(instruction);
        Value dividend = instruction.operand(0);
        var division = new ConstantDivision(builder, dividend, divisor, op == Op.SDIV || op == Op.SREM);
        if (!isRemainder(op)) {
            instruction.replaceWith(instruction.has(Flag.EXACT) ? division.exactQuotient() : division.quotient());
            return;
        }
        Instruction test = onlyTestForZero(instruction.result());
        if (test == null) {
            instruction.replaceWith(remainder(builder, instruction, division.quotient()));
        } else {
            test.replaceWith(division.divisibility(test.op() == Op.EQ));
            instruction.remove();
        }
    }

    private static @Nullable Instruction onlyTestForZero(Register remainder) {
        if (!remainder.hasOneUse()) {
            return null;
        }
        Instruction user = requireNonNull(remainder.firstUse()).user();
        return (user.op() == Op.EQ || user.op() == Op.NE) && user.operand(1) instanceof Constant zero && zero.isZero()
                ? user
                : null;
    }

    private static Value remainder(Builder builder, Instruction division, Value quotient) {
        return builder.binary(Op.SUB, division.operand(0), builder.binary(Op.MUL, quotient, division.operand(1)));
    }

    private static boolean isRemainder(Op op) {
        return op == Op.SREM || op == Op.UREM;
    }
}
