package dev.whet.opt.vector;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.CostModel;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Value;
import dev.whet.opt.vector.Pack.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Grows packs upward from stored values, for as long as the lanes are computed alike.
final class Packer {
    private static final int MAX_DEPTH = 10;
    /// How far an access may move, and how far back a store can still be on its way to memory.
    static final int MAX_DISTANCE = 64;

    private final BlockOrder order;
    private final AliasOracle oracle;
    private final CostModel costs;
    private final Map<List<Value>, Pack> packs = new LinkedHashMap<>();

    Packer(BlockOrder order, AliasOracle oracle, CostModel costs) {
        this.order = order;
        this.oracle = oracle;
        this.costs = costs;
    }

    Collection<Pack> all() {
        return packs.values();
    }

    Pack pack(List<Value> lanes, int depth) {
        Pack pack = packs.get(lanes);
        if (pack == null) {
            pack = choose(lanes, depth);
            packs.put(lanes, pack);
        }
        return pack;
    }

    private Pack choose(List<Value> lanes, int depth) {
        List<Instruction> definitions = new ArrayList<>();
        for (Value lane : lanes) {
            if (order.contains(lane.definition()) && !definitions.contains(lane.definition())) {
                definitions.add(requireNonNull(lane.definition()));
            }
        }
        if (definitions.size() == lanes.size() && depth < MAX_DEPTH) {
            if (areAdjacentLoads(definitions)) {
                return new Pack(Kind.LOAD, lanes, List.of());
            }
            if (areAlike(definitions)) {
                List<Pack> operands = new ArrayList<>();
                for (List<Value> operand : operandsOf(definitions)) {
                    operands.add(pack(operand, depth + 1));
                }
                return new Pack(Kind.OPERATION, lanes, operands);
            }
        }
        return new Pack(Kind.GATHER, lanes, List.of());
    }

    private boolean areAdjacentLoads(List<Instruction> loads) {
        if (!loads.stream().allMatch(load -> load.op() == Op.LOAD && !load.isOrdered())) {
            return false;
        }
        List<Instruction> sorted = new ArrayList<>(loads);
        sorted.sort(Comparator.comparingLong(load -> MemoryLocation.of(load).offset()));
        MemoryLocation lowest = MemoryLocation.of(sorted.getFirst());
        Instruction last = order.last(loads);
        for (int i = 0; i < sorted.size(); i++) {
            MemoryLocation location = MemoryLocation.of(sorted.get(i));
            List<Instruction> passed = order.between(sorted.get(i), last);
            if (!location.root().equals(lowest.root())
                    || location.offset() != lowest.offset() + i * lowest.size()
                    || passed.size() > MAX_DISTANCE
                    || passed.stream().anyMatch(other -> oracle.mayWrite(other, location.untyped()))) {
                return false;
            }
        }
        // Only lanes of 32 bits or more can be put in order cheaply. A wide load must wait for narrow stores to the
        // same bytes to finish, and a local variable has usually just had some.
        return (lowest.size() >= Integer.BYTES || sorted.equals(loads))
                && lowest.origin() != MemoryLocation.Origin.SLOT;
    }

    private boolean areAlike(List<Instruction> operations) {
        Instruction first = operations.getFirst();
        Op op = first.op();
        if (!op.isPure() || op.isConversion() || op.isComparison() || op.isForVectors() || op.mayTrap()) {
            return false;
        }
        boolean isShift = op == Op.SHL || op == Op.LSHR || op == Op.ASHR;
        for (Instruction other : operations) {
            boolean alternates = operations.size() == 2 && addsOrSubtracts(first) && addsOrSubtracts(other);
            if ((other.op() != op && !alternates) || (isShift && !isSameCount(first, other))) {
                return false;
            }
        }
        return op != Op.SELECT && costs.supports(op, VectorBuilder.vectorOf(first.type()));
    }

    private static boolean addsOrSubtracts(Instruction operation) {
        return operation.op() == Op.FADD || operation.op() == Op.FSUB;
    }

    private static boolean isSameCount(Instruction shift, Instruction other) {
        return shift.operand(1) instanceof Constant count && count.equals(other.operand(1));
    }

    /// The lanes of each operand. A lane that commutes is turned round if it then looks more like the first.
    private static List<List<Value>> operandsOf(List<Instruction> operations) {
        Instruction model = operations.getFirst();
        List<List<Value>> operands = new ArrayList<>();
        for (int i = 0; i < model.operandCount(); i++) {
            operands.add(new ArrayList<>());
        }
        for (Instruction operation : operations) {
            boolean turn = operation.op().isCommutative()
                    && likeness(model, operation, 1, 2) > likeness(model, operation, 0, 2);
            for (int i = 0; i < operands.size(); i++) {
                operands.get(i).add(operation.operand(turn ? 1 - i : i));
            }
        }
        return operands;
    }

    /// @param first which operand of `operation` to set beside the model's first
    private static int likeness(Instruction model, Instruction operation, int first, int depth) {
        return likeness(model.operand(0), operation.operand(first), depth)
                + likeness(model.operand(1), operation.operand(1 - first), depth);
    }

    private static int likeness(Value one, Value other, int depth) {
        Instruction first = one.definition();
        Instruction second = other.definition();
        if (one.equals(other) || (one instanceof Constant && other instanceof Constant)) {
            return 3;
        }
        if (first == null || second == null || first.op() != second.op()) {
            return 0;
        }
        if (first.op() == Op.LOAD) {
            return first.operand(0).equals(second.operand(0)) ? (first.immediate() < second.immediate() ? 4 : 2) : 1;
        }
        return depth == 0 || first.op().arity() != 2
                ? 1
                : 1 + Math.max(likeness(first, second, 0, depth - 1), likeness(first, second, 1, depth - 1));
    }
}
