package dev.whet.opt.global;

import dev.whet.analysis.Dominators;
import dev.whet.analysis.Loops;
import dev.whet.analysis.Range;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;

/// Uses the ranges that integers are known to lie in (Harrison, "Compiler Analysis of the Value Ranges for Variables",
/// 1977): settles comparisons, makes divisions unsigned or narrower, and marks arithmetic that cannot overflow.
///
///     for i from 0 while i < n: i / 8     =>     an unsigned division, which is one shift
///
/// Each new instruction equals the old one on every value in the ranges, and its uses are all where those ranges hold.
public final class ApplyRanges implements Pass {
    private static final Range UNSIGNED_INT = new Range(0, Type.I32.mask());

    @Override
    public void run(Function function, PassContext context) {
        ValueRanges ranges = new ValueRanges(function);
        if (walk(function, ranges) && !Loops.of(function).innermostFirst().isEmpty()) {
            walk(function, ranges);
        }
    }

    /// Says whether a signed division is left, which is worth another try.
    private static boolean walk(Function function, ValueRanges ranges) {
        boolean divides = false;
        for (Block block : Dominators.of(function).preorder()) {
            ranges.enter(block);
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (ValueRanges.isTracked(instruction.type())) {
                    ranges.define(instruction);
                    improve(instruction, ranges);
                    divides |= instruction.op() == Op.SDIV || instruction.op() == Op.SREM;
                }
            }
        }
        return divides;
    }

    private static void improve(Instruction instruction, ValueRanges ranges) {
        switch (instruction.op()) {
            case ADD, SUB, MUL, SHL -> {
                Range exact = instruction.has(Flag.NO_SIGNED_WRAP) ? null : ranges.exact(instruction);
                if (exact != null && exact.fits(instruction.type())) {
                    instruction.set(Flag.NO_SIGNED_WRAP, true);
                }
            }
            case SDIV, SREM, UDIV, UREM ->
                improveDivision(instruction, ranges.operand(instruction, 0), ranges.operand(instruction, 1));
            default -> {
                if (instruction.op().isIntegerComparison()
                        && ValueRanges.isTracked(instruction.operand(0).type())) {
                    settle(instruction, ranges.operand(instruction, 0), ranges.operand(instruction, 1));
                }
            }
        }
    }

    private static void settle(Instruction comparison, Range left, Range right) {
        if (left.always(comparison.op(), right)) {
            comparison.replaceWith(Constant.i32(1));
        } else if (left.always(comparison.op().negated(), right)) {
            comparison.replaceWith(Constant.i32(0));
        }
    }

    /// A small dividend needs no wide product: `x / d` is `x * m >> s` if `m` is `2^s / d` rounded up and the error
    /// stays below one part in `d` (Granlund and Montgomery, "Division by Invariant Integers using
    /// Multiplication", 1994).
    private static void multiplyInstead(Instruction division, long divisor, long greatest) {
        for (int shift = 1; shift < Integer.SIZE && Long.bitCount(divisor) > 1; shift++) {
            long multiplier = Math.ceilDiv(1L << shift, divisor);
            if (greatest * multiplier <= UNSIGNED_INT.high()
                    && (multiplier * divisor - (1L << shift)) * greatest < 1L << shift) {
                Value product = Builder.before(division).binary(Op.MUL, division.operand(0), multiplier);
                division.become(Op.LSHR, product, Constant.i32(shift));
                return;
            }
        }
    }

    private static void improveDivision(Instruction division, Range dividend, Range divisor) {
        if (!dividend.isNonNegative() || !divisor.isNonNegative()) {
            return;
        }
        Op unsigned = division.op() == Op.SDIV || division.op() == Op.UDIV ? Op.UDIV : Op.UREM;
        division.setOpcode(unsigned);
        if (unsigned == Op.UDIV && division.type() == Type.I32 && division.operand(1) instanceof Constant constant) {
            multiplyInstead(division, constant.low(), dividend.high());
        }
        if (division.type() == Type.I64
                && !(division.operand(1) instanceof Constant)
                && dividend.isWithin(UNSIGNED_INT)
                && divisor.isWithin(UNSIGNED_INT)) {
            Builder builder = Builder.before(division);
            Value left = builder.resize(division.operand(0), Type.I32, false);
            Value right = builder.resize(division.operand(1), Type.I32, false);
            division.become(Op.ZEXT, builder.binary(unsigned, left, right));
        }
    }
}
