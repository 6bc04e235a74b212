package dev.whet.opt.global;

import dev.whet.analysis.Dominators;
import dev.whet.analysis.Range;
import dev.whet.analysis.Relation;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import org.jspecify.annotations.Nullable;

/// The range of each integer register, worked out in one preorder walk of the dominator tree.
///
/// A value that comes round a loop is unknown at first, unless it is a counter that only moves one way. A second walk
/// can start from what the first found.
final class ValueRanges {
    private BranchFacts facts;
    private final Dominators dominators;
    private final @Nullable Range[] ranges;

    ValueRanges(Function function) {
        facts = new BranchFacts(function);
        dominators = Dominators.of(function);
        ranges = new Range[function.registerCount()];
    }

    static boolean isTracked(Type type) {
        return type.isInteger() && type != Type.I128;
    }

    void enter(Block block) {
        if (block.predecessorCount() == 0) {
            facts = new BranchFacts(block.function());
        }
        facts.enter(block);
    }

    /// The value's range in the block that the walk is in.
    Range at(Value value, Block block) {
        Range range = anywhere(value);
        for (Relation relation : facts.about(value, block)) {
            range = range.where(relation.op(), anywhere(relation.right()));
        }
        return range;
    }

    private Range anywhere(Value value) {
        if (value instanceof Constant constant) {
            return new Range(constant.low(), constant.low());
        }
        int id = ((Register) value).id();
        Range known = id < ranges.length ? ranges[id] : null;
        return known == null ? Range.full(value.type()) : known;
    }

    /// Records the range of the instruction's result, which must be of a tracked type.
    void define(Instruction instruction) {
        int id = instruction.result().id();
        if (id < ranges.length) {
            ranges[id] = instruction.isPhi() ? ofPhi(instruction) : compute(instruction);
        }
    }

    /// The true results of an `add`, `sub`, `mul` or `shl` by a constant; null for anything else.
    @Nullable
    Range exact(Instruction instruction) {
        Op op = instruction.op();
        if (op == Op.ADD || op == Op.SUB || op == Op.MUL) {
            return operand(instruction, 0).exact(op, operand(instruction, 1));
        }
        int count = op == Op.SHL ? shiftCount(instruction) : -1;
        return count < 0 ? null : operand(instruction, 0).exact(Op.MUL, new Range(1L << count, 1L << count));
    }

    Range operand(Instruction instruction, int index) {
        return at(instruction.operand(index), instruction.block());
    }

    private static int shiftCount(Instruction shift) {
        return shift.operand(1) instanceof Constant count
                        && count.low() >= 0
                        && count.low() < shift.type().bits() - 1
                ? (int) count.low()
                : -1;
    }

    private @Nullable Range compute(Instruction instruction) {
        Type type = instruction.type();
        Range exact = exact(instruction);
        if (exact != null) {
            boolean holds = instruction.has(Flag.NO_SIGNED_WRAP) || exact.fits(type);
            return holds ? Range.full(type).intersect(exact.low(), exact.high()) : null;
        }
        return switch (instruction.op()) {
            case SEXT -> operand(instruction, 0);
            case ZEXT -> {
                Range source = operand(instruction, 0);
                yield source.isNonNegative()
                        ? source
                        : new Range(0, instruction.operand(0).type().mask());
            }
            case TRUNC -> {
                Range source = isTracked(instruction.operand(0).type()) ? operand(instruction, 0) : null;
                yield source != null && source.isWithin(Range.full(type)) ? source : null;
            }
            case SELECT -> ofArm(instruction, 1).union(ofArm(instruction, 2));
            case CLZ, CTZ, POPCOUNT -> new Range(0, type.bits());
            case AND, OR, XOR, LSHR, ASHR, SDIV, UDIV, SREM, UREM ->
                ofBinary(instruction, operand(instruction, 0), operand(instruction, 1));
            default -> instruction.op().isComparison() ? new Range(0, 1) : null;
        };
    }

    private static @Nullable Range ofBinary(Instruction instruction, Range left, Range right) {
        Op op = instruction.op();
        boolean bothNonNegative = left.isNonNegative() && right.isNonNegative();
        if (op == Op.LSHR || op == Op.ASHR) {
            int count = Math.max(0, shiftCount(instruction));
            if (left.isNonNegative() || op == Op.ASHR) {
                return new Range(Math.min(0, left.low() >> count), Math.max(0, left.high() >> count));
            }
            return count > 0 ? new Range(0, instruction.type().mask() >>> count) : null;
        }
        return switch (op) {
            case AND -> {
                Range mask = right.isNonNegative() ? right : left;
                yield mask.isNonNegative() ? new Range(0, mask.high()) : null;
            }
            case OR, XOR ->
                bothNonNegative
                        ? new Range(0, -1L >>> Long.numberOfLeadingZeros(left.high() | right.high() | 1))
                        : null;
            case SDIV, UDIV -> bothNonNegative ? new Range(0, left.high() / Math.max(1, right.low())) : null;
            default -> {
                long greatest = Math.max(0, right.high() - 1);
                boolean signFree = left.isNonNegative() || op == Op.UREM;
                yield right.isNonNegative() ? new Range(signFree ? 0 : -greatest, greatest) : null;
            }
        };
    }

    private Range ofArm(Instruction select, int index) {
        return given(Relation.of(select.operand(0), index == 1), select.operand(index), operand(select, index));
    }

    private Range given(@Nullable Relation relation, Value value, Range range) {
        if (relation == null) {
            return range;
        }
        Relation oriented = relation.left().equals(value) ? relation : relation.swapped();
        return oriented.left().equals(value) ? range.where(oriented.op(), anywhere(oriented.right())) : range;
    }

    private @Nullable Range ofPhi(Instruction phi) {
        Block block = phi.block();
        Range entering = null;
        Edge back = null;
        for (int i = 0; i < phi.operandCount(); i++) {
            Edge edge = block.inEdge(i);
            if (dominators.preorderIndex(edge.source()) < dominators.preorderIndex(block)) {
                Range range = along(edge, phi.operand(i), at(phi.operand(i), block));
                entering = entering == null ? range : entering.union(range);
            } else if (back == null) {
                back = edge;
            } else {
                return null;
            }
        }
        return back == null || entering == null ? entering : ofCounter(phi, entering, back);
    }

    /// Narrows a value's range by the branch that the edge comes from, directly or through one block.
    private Range along(Edge edge, Value value, Range range) {
        boolean passesThrough =
                edge.source().successorCount() == 1 && edge.source().predecessorCount() == 1;
        return given(Relation.on(passesThrough ? edge.source().inEdge(0) : edge), value, range);
    }

    private Range ofCounter(Instruction phi, Range start, Edge back) {
        Value next = phi.operand(back.index());
        Range all = Range.full(phi.type());
        Range bounded = start.union(along(back, next, anywhere(next)));
        Instruction add = next.definedBy(Op.ADD);
        if (add == null
                || !(add.operand(0).equals(phi.result()) || add.operand(1).equals(phi.result()))) {
            return bounded;
        }
        Range step = at(add.operand(add.operand(0).equals(phi.result()) ? 1 : 0), phi.block());
        Range reach = bounded.exact(Op.ADD, step);
        boolean noWrap = add.has(Flag.NO_SIGNED_WRAP);
        if (step.isNonNegative() && (noWrap || new Range(0, reach.high()).fits(phi.type()))) {
            return bounded.intersect(start.low(), all.high());
        }
        if (step.high() <= 0 && (noWrap || new Range(reach.low(), 0).fits(phi.type()))) {
            return bounded.intersect(all.low(), start.high());
        }
        return bounded;
    }
}
