package dev.whet.opt.vector;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.CostModel;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Access;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Shuffles;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Lanes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Scalars that become the lanes of one vector, and how that vector is made.
final class Pack {
    enum Kind {
        /// Built from the scalars themselves: constants, one value everywhere, or lane by lane.
        GATHER,
        /// One load, and a shuffle if the lanes are out of order.
        LOAD,
        /// The lanes' common operation on the operand packs. Two lanes may add and subtract.
        OPERATION
    }

    final Kind kind;
    final List<Value> lanes;
    final List<Pack> operands;

    private @Nullable Value vector;

    Pack(Kind kind, List<Value> lanes, List<Pack> operands) {
        this.kind = kind;
        this.lanes = lanes;
        this.operands = operands;
    }

    Type type() {
        return VectorBuilder.vectorOf(lanes.getFirst().type());
    }

    Instruction definition(int lane) {
        return requireNonNull(lanes.get(lane).definition());
    }

    int cost(CostModel costs) {
        return switch (kind) {
            case GATHER -> gatherCost(costs);
            case LOAD -> isInOrder() ? 1 : 2;
            case OPERATION -> alternates() ? 3 : instructionCount(definition(0).op(), type(), costs);
        };
    }

    /// An operation's cost is its latency; this is its share of the processor.
    static int instructionCount(Op op, Type type, CostModel costs) {
        return op == Op.LOAD || op == Op.STORE ? 1 : (costs.cost(op, type) + 2) / 3;
    }

    private int gatherCost(CostModel costs) {
        if (lanes.stream().allMatch(Constant.class::isInstance)) {
            return 0;
        }
        return isUniform() ? 1 : 1 + (lanes.size() - 1) * (lanes.size() == 2 ? 1 : costs.cost(Op.INSERT_LANE, type()));
    }

    private boolean isUniform() {
        return Collections.frequency(lanes, lanes.getFirst()) == lanes.size();
    }

    private boolean alternates() {
        return definition(0).op() != definition(1).op();
    }

    private Instruction lowestLoad() {
        Instruction lowest = definition(0);
        for (int lane = 1; lane < lanes.size(); lane++) {
            if (offsetOf(definition(lane)) < offsetOf(lowest)) {
                lowest = definition(lane);
            }
        }
        return lowest;
    }

    private static long offsetOf(Instruction load) {
        return MemoryLocation.of(load).offset();
    }

    private int elementFor(int lane) {
        return (int) (offsetOf(definition(lane)) - offsetOf(lowestLoad()))
                / type().lane().bytes();
    }

    private boolean isInOrder() {
        return IntStream.range(0, lanes.size()).allMatch(lane -> elementFor(lane) == lane);
    }

    /// The vector, for use at `user`. An operation or load is emitted once, after the last of its scalars.
    Value emit(Instruction user, BlockOrder order) {
        if (kind == Kind.GATHER) {
            return gather(Builder.before(user));
        }
        if (vector == null) {
            Instruction last = order.lastOf(lanes);
            vector = kind == Kind.LOAD ? load(Builder.before(last)) : operate(last, order);
        }
        return vector;
    }

    private Value gather(Builder builder) {
        if (lanes.stream().allMatch(Constant.class::isInstance)) {
            Constant all = Constant.zero(type());
            for (int lane = 0; lane < lanes.size(); lane++) {
                all = Lanes.with(all, lane, (Constant) lanes.get(lane));
            }
            return all;
        }
        Value all = builder.convert(Op.SPLAT, type(), lanes.getFirst());
        for (int lane = 1; lane < lanes.size() && !isUniform(); lane++) {
            Instruction insert = builder.emit(Op.INSERT_LANE, type(), all, lanes.get(lane));
            insert.setImmediate(lane);
            all = insert.result();
        }
        return all;
    }

    private Value load(Builder builder) {
        Instruction lowest = lowestLoad();
        Access access = lowest.access();
        for (int lane = 0; lane < lanes.size(); lane++) {
            access = access.merge(definition(lane).access());
        }
        Value all = builder.load(type(), lowest.operand(0), lowest.immediate(), access)
                .result();
        return isInOrder() ? all : shuffle(builder, all, all, this::elementFor);
    }

    /// Goes just before the last scalar, since that one's operands are the last to be ready.
    private Value operate(Instruction last, BlockOrder order) {
        Value[] inputs = new Value[operands.size()];
        Arrays.setAll(inputs, i -> operands.get(i).emit(last, order));
        Builder builder = Builder.before(last);
        Value result = builder.emit(definition(0).op(), type(), inputs).result();
        if (!alternates()) {
            return result;
        }
        return shuffle(
                builder,
                result,
                builder.emit(definition(1).op(), type(), inputs).result(),
                lane -> 3 * lane);
    }

    private Value shuffle(Builder builder, Value first, Value second, IntUnaryOperator source) {
        return builder.emit(
                        Op.SHUFFLE,
                        type(),
                        first,
                        second,
                        Shuffles.of(type().lane().bytes(), source))
                .result();
    }
}
